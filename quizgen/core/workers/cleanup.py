"""A program that clears up after one which is killed outright. It imports nothing of quizgen's.

It waits for its standard input to close, as it does when its parent is gone. Then it ends the
processes that work in a scratch folder, and removes the folder.
"""

import os
import sys


def clear_up_after(folder: str) -> None:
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
    _remove(folder)


def _remove(folder: str) -> None:
    import shutil
    import time

    for _ in range(50):  # A process may write a last file as it ends.
        shutil.rmtree(folder, ignore_errors=True)
        if not os.path.lexists(folder):
            return
        time.sleep(0.1)


if __name__ == "__main__":
    clear_up_after(sys.argv[1])
