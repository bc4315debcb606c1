"""The program that a `TypstRun` starts. It imports nothing of quizgen, so that it starts at once.

It prints a line of JSON before each PDF that it makes, and one after.
"""

import json
import re
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

import typst

# Documents in one PDF share their fonts, but take memory together. In bytes of source.
_MOST_A_BATCH = 130_000
# Typst keeps what it has worked out for so many compilations, though no other paper can use it.
_MEMORY = 10
# Typst can only talk through warnings: the preamble's `qg-report` asks for a font of this name.
_REPORT = re.compile(r"quizgen-report (.*)")


def _batches(is_tagged: bool) -> Iterator[list[int]]:
    """A PDF can be cut up only if it has no tags."""
    batch: list[int] = []
    size = 0
    for line in sys.stdin:
        if not line.strip():
            yield from filter(None, [batch])
            return
        batch.append(int(line))
        size += Path(f"{batch[-1]}.typ").stat().st_size
        if is_tagged or size > _MOST_A_BATCH:
            yield batch
            batch, size = [], 0


def _say(**facts: object) -> None:
    print(json.dumps(facts), flush=True)


def _typeset(compiler: typst.Compiler, batch: list[int], is_tagged: bool) -> dict[str, object]:
    bodies = "".join(f"#[\n{Path(f'{n}.typ').read_text('utf-8')}\n]\n" for n in batch)
    preamble = Path("preamble.typ").read_text("utf-8")
    source = f"{preamble}\n{bodies}#qg-report()".encode()
    # Measuring takes as long as setting, so it is done only once something has proved too tall.
    for is_careful in (False, True):
        pdf, warnings = compiler.compile_with_warnings(
            source,
            sys_inputs={"tagged": json.dumps(is_tagged), "careful": json.dumps(is_careful)},
            pdf_tags=is_tagged,
            pdf_standards=["ua-1"] if is_tagged else [],
        )
        [found] = filter(None, (_REPORT.search(warning.message) for warning in warnings))
        report: dict[str, object] = json.loads(found[1])
        if not report["tall"]:
            break
    assert isinstance(pdf, bytes)
    Path(f"{batch[0]}.pdf").write_bytes(pdf)
    return report


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, and quietly.
    is_tagged = "--tagged" in sys.argv
    compiler = typst.Compiler(root=Path.cwd())
    for batch in _batches(is_tagged):
        _say(batch=batch)
        for _ in range(_MEMORY if batch[0] else 0):
            compiler.compile(b"", pdf_tags=False)
        try:
            _say(batch=batch, **_typeset(compiler, batch, is_tagged))
        except typst.TypstError as error:
            _say(batch=batch, error=error.message, diagnostic=error.diagnostic)
            sys.exit(1)


if __name__ == "__main__":
    main()
