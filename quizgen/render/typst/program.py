"""The program that a `TypstRun` starts. It imports nothing of quizgen, so that it starts at once.

It prints a line of JSON before each PDF that it makes, and one after.
"""

import json
import re
import signal
import sys
from itertools import takewhile
from pathlib import Path

import typst

# Typst reuses a block only if it comes from the same place in the same file. All that `eval` reads
# counts as coming from one place, so a paper reuses whatever it shares with those before it.
_READER = """#import "preamble.typ" as qg
#let qg-read(qg-file) = [{preamble}
#eval(read(qg-file), mode: "markup", scope: dictionary(qg))#qg-report()]"""
# Typst keeps what it has worked out for so many compilations. Empty ones make it forget sooner,
# so that it holds the work of about so many bytes of source.
_COMPILATIONS_KEPT, _BYTES_KEPT = 10, 160_000
# Typst can only talk through warnings: the preamble's `qg-report` asks for a font of this name.
_REPORT = re.compile(r"quizgen-report (.*)")


class _Typesetter:
    def __init__(self, is_tagged: bool) -> None:
        self._is_tagged = is_tagged
        self._inputs = {"tagged": json.dumps(is_tagged)}
        self._compiler = typst.Compiler(root=Path.cwd(), sys_inputs=self._inputs)
        self._preamble = Path("preamble.typ").read_text("utf-8")
        Path("reader.typ").write_bytes(_READER.format(preamble=self._preamble).encode())

    def typeset(self, file: Path) -> dict[str, object]:
        """Writes its PDF beside it, and returns what it reports of itself."""
        target = file.with_suffix(".pdf")
        try:
            return self._fitted(f'#import "reader.typ": qg-read\n#qg-read("{file}")', target)
        except typst.TypstError:
            # `eval` has no line numbers, so the fault is met again without it.
            whole = f"{self._preamble}\n{file.read_text('utf-8')}\n#qg-report()"
            return self._fitted(whole, target)

    def forget(self, size: int) -> None:
        """Keep the work of only as many documents of this size as there is room for."""
        for _ in range(_COMPILATIONS_KEPT // max(_BYTES_KEPT // max(size, 1), 1)):
            self._compiler.compile(b"", pdf_tags=False)

    def _fitted(self, main: str, target: Path) -> dict[str, object]:
        """Measuring takes as long as setting, so it is done only if something proves too large."""
        report = self._compile(main, target)
        if report["tall"] or report["wide"]:
            self._tell(self._inputs | {"careful": "true"})
            report = self._compile(main, target)
            self._tell(self._inputs)
        return report

    def _tell(self, inputs: dict[str, str]) -> None:
        self._compiler.compile(b"", sys_inputs=inputs, pdf_tags=False)

    def _compile(self, main: str, target: Path) -> dict[str, object]:
        pdf, warnings = self._compiler.compile_with_warnings(
            main.encode(), pdf_tags=self._is_tagged, pdf_standards=["ua-1"] * self._is_tagged
        )
        assert isinstance(pdf, bytes)
        target.write_bytes(pdf)
        [found] = filter(None, (_REPORT.search(warning.message) for warning in warnings))
        report: dict[str, object] = json.loads(found[1])
        return report


def _say(**facts: object) -> None:
    print(json.dumps(facts), flush=True)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, and quietly.
    typesetter = _Typesetter("--tagged" in sys.argv)
    for number in map(int, takewhile(str.strip, sys.stdin)):
        _say(document=number)
        file = Path(f"{number}.typ")
        typesetter.forget(file.stat().st_size if number else 0)
        try:
            _say(document=number, **typesetter.typeset(file))
        except typst.TypstError as error:
            _say(document=number, error=error.message, diagnostic=error.diagnostic)
            sys.exit(1)


if __name__ == "__main__":
    main()
