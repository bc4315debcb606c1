"""A build that is killed, interrupted or stuck leaves the last one whole, and nothing running."""

import os
import shutil
import signal
import subprocess
import sys
from signal import SIGHUP, SIGINT, SIGKILL, SIGTERM

import pytest
from mishaps import at, doubling, posix, send, until
from support import pages, snapshot

import quizgen
from quizgen.core import limits

pytestmark = [posix, pytest.mark.xdist_group("faults")]

STAGES = {
    "starting an engine": r"^open .*/1/output\.txt",
    "claiming the folder": r"^os\.mkdir .*/new$",
    "dealing": r"^open .*/1/1\.(tex|typ)$",
    "writing the workbook": r"^open .*/new/responses\.xlsx",
    "splitting": r"^open .*/new/keys/002\.pdf",
    "joining": r"^open .*/new/print/keys\.pdf",
    "writing the manifest": r"^open .*/new/\.quizgen/manifest\.json",
}
STATUSES = {SIGKILL: -SIGKILL, SIGINT: 1, SIGTERM: 128 + SIGTERM, SIGHUP: 128 + SIGHUP}
ENDLESS_TEX = r"$\def\again{\again}\again$"


def rebuilding(course, engine):
    return ["build", course.exam, "--engine", engine, "--seed", 2, "--replace", "-o", course.built]


def is_engine(process):
    return "quizgen-scratch-" in process.cwd()


def assert_whole_and_usable(course, command, before):
    assert course.files("build") == before
    assert command(*course.arguments("build")).finish()[0] == 0
    assert course.files("build") == before
    assert not list(course.built.glob(".quizgen/*.work"))


@pytest.mark.parametrize(
    ("stage", "number", "engine"),
    [
        *((stage, SIGKILL, "latex") for stage in STAGES),
        ("starting an engine", SIGINT, "latex"),
        ("claiming the folder", SIGHUP, "latex"),
        ("dealing", SIGINT, "latex"),
        ("splitting", SIGTERM, "latex"),
        ("starting an engine", SIGTERM, "typst"),
        ("dealing", SIGKILL, "typst"),
        ("splitting", SIGINT, "typst"),
    ],
)
def test_stopped_at_any_stage(course, command, stage, number, engine):
    before = course.files("build")
    status, _ = command(
        *rebuilding(course, engine), prepare=lambda: at(STAGES[stage], lambda: send(number))
    ).finish()
    assert status == STATUSES[number]
    assert_whole_and_usable(course, command, before)


def test_a_first_build_that_is_killed_leaves_nothing_to_print(course, command):
    shutil.rmtree(course.built)
    arguments = rebuilding(course, "latex")
    command(*arguments, prepare=lambda: at(STAGES["joining"], lambda: send(SIGKILL))).finish()
    assert not course.files("build")
    assert command(*arguments).finish()[0] == 0
    assert "Secretly" in " ".join(pages(course.built / "keys" / "001.pdf"))


def test_ctrl_c_is_not_lost_inside_pdfium(course, command):
    """It writes through a callback, where an exception would be dropped, and a page with it."""

    def interrupt(frame, event, _):
        caller = frame.f_back and frame.f_back.f_code
        is_saving = caller and caller.co_name == "save" and "pypdfium2" in caller.co_filename
        if is_saving and frame.f_code.co_name == "__call__":
            sys.settrace(None)
            send(SIGINT)

    before = course.files("build")
    started = command(
        *rebuilding(course, "latex"),
        prepare=lambda: at(STAGES["writing the workbook"], lambda: sys.settrace(interrupt)),
    )
    assert started.finish() == (1, "\nAborted!\n")
    assert course.files("build") == before


@pytest.mark.parametrize(("verb", "number"), [("build", SIGKILL), ("practice", SIGINT)])
def test_tex_in_a_loop_ends_with_the_command(bank, exam, command, tmp_path, verb, number):
    own = bank(doubling(text=ENDLESS_TEX))
    what = exam('[[question]]\nproblem = "own/double"') if verb == "build" else "own"
    started = command(verb, what, "--to", "pdf", "--bank", own, "-o", tmp_path / "out")
    # With its input read and closed, nothing but a signal can end it.
    until(lambda: started.children(lambda one: is_engine(one) and one.cpu_times().user > 0.5))
    os.killpg(started.pid, number)
    assert started.finish()[0] == STATUSES[number]


@pytest.mark.parametrize("engine", ["latex", "typst"])
@pytest.mark.parametrize(
    ("number", "message"), [(signal.SIGSTOP, "had not finished after"), (SIGKILL, "Error: ")]
)
def test_an_engine_that_sticks_or_dies_is_reported(course, command, engine, number, message):
    def prepare():
        limits.TEX_SECONDS = 0
        at(STAGES["dealing"], lambda: send(signal.SIGSTOP))

    before = course.files("build")
    started = command(*rebuilding(course, engine), prepare=prepare)
    started.wait_until_paused()
    for process in started.children(is_engine):
        process.send_signal(number)
    os.kill(started.pid, signal.SIGCONT)
    status, said = started.finish()
    assert status == 1 and message in said
    assert_whole_and_usable(course, command, before)


@pytest.mark.parametrize("number", [SIGKILL, SIGTERM, SIGINT, None])
def test_workers_and_their_command_end_together(course, bank, exam, command, tmp_path, number):
    # The worker hangs in compiled code. The command, which leads its session, waits for that.
    hanging = tmp_path / "hanging"
    hanging.mkdir()
    draw = f"""
        if os.getpid() != os.getsid(0):
            os.mkdir(os.path.join({str(hanging)!r}, str(os.getpid()))); sum(iter(int, 1))
        while not os.listdir({str(hanging)!r}): time.sleep(0.02)"""
    own, before = bank(doubling(draw)), course.files("export")
    started = command(
        *("export", exam('[[question]]\nproblem = "own/double"\ncount = 2'), "--bank", own),
        *("--to", "moodle", "--variants", 100, "--replace", "-o", course.exported),
        prepare=lambda: vars(limits).update(cores=lambda: 2, DRAW_SECONDS=1000),
    )
    [worker] = until(lambda: list(hanging.iterdir()))
    if number:
        (os.killpg if number == SIGINT else os.kill)(started.pid, number)
        assert started.finish()[0] == STATUSES[number]
    else:
        os.kill(int(worker.name), SIGKILL)
        status, said = started.finish()
        assert status == 1 and "A worker process ended before its work was done" in said
    assert course.files("export") == before


def test_the_real_program_says_one_word_at_ctrl_c(bank, exam, tmp_path):
    own = bank(doubling("os.killpg(0, 2)"))
    path = exam('[[question]]\nproblem = "own/double"')
    ended = subprocess.run(
        [sys.executable, "-m", "quizgen", "build", path, "--bank", own, "-o", tmp_path / "out"],
        capture_output=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(SIGINT, signal.SIG_DFL),
    )
    assert (ended.returncode, ended.stderr.strip()) == (1, b"Aborted!")
    assert not snapshot(tmp_path / "out")


def test_scratch_folders_that_a_power_cut_left_are_removed(course, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    old, busy = tmp_path / "quizgen-scratch-old", tmp_path / "quizgen-scratch-busy"
    for folder in (old, busy):
        (folder / "0").mkdir(parents=True)
    os.utime(old, (0, 0))
    quizgen.build(course.exam, copies=1, output=tmp_path / "out")
    assert list(tmp_path.glob("quizgen-scratch-*")) == [busy]
