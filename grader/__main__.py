"""Where `ladder` and `python -m grader` begin."""

import atexit
import gc
import signal
import sys


def main() -> None:
    # While the kit loads there is nothing to clear up, so Ctrl-C may end it without a traceback.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.argv[1:2] in (["check"], ["show"], ["walk"], ["try"]):  # Learners wait for these.
        from grader.checking.worker_start import start_early

        start_early()
    atexit.register(gc.freeze)  # Or Python spends its last 25 ms in looking for garbage.
    from grader import cli

    signal.signal(signal.SIGINT, handler)
    cli.main()


if __name__ == "__main__":
    main()
