"""The program that cleans up when quizgen is killed. It imports nothing of quizgen's.

It waits for its standard input to close, as it does when its parent is gone. Then it ends the
processes of its `ProcessGroup`, and removes the folders that it was given.
"""

import os
import sys


def _end_processes() -> None:
    if sys.platform == "win32":
        import _winapi

        # While a handle is open, its number cannot pass to another process.
        handles = []
        for line in sys.stdin:
            try:
                handles.append(_winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, int(line)))
            except OSError:
                continue
        for handle in handles:
            if _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT:
                _winapi.TerminateProcess(handle, 1)
    else:
        sys.stdin.read()
        import signal

        # They are in the process group that this program leads.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        os.killpg(os.getpid(), signal.SIGTERM)
        os.killpg(os.getpid(), signal.SIGCONT)  # A stopped one would not hear.


def _remove(folder: str) -> None:
    import shutil
    import time

    for _ in range(50):  # A process may write a last file as it ends.
        shutil.rmtree(folder, ignore_errors=True)
        if not os.path.lexists(folder):
            return
        time.sleep(0.1)


if __name__ == "__main__":
    _end_processes()
    for folder in sys.argv[1:]:
        _remove(folder)
