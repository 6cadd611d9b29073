"""Recognises errors that come from the engine's limits, and that ordinary Python may not raise."""

import re

from grader.engine.call import Raised

ENGINE_LIMIT = "a limit of the engine that runs the checks"
_SYSTEM_CALLS = (
    r"fork|pipe2?|kill\w*|exec[lv]\w*|spawn\w+|wait\w*|nice|sched_\w+|getlogin|getloadavg"
    r"|get\w?[ugp]id|get_terminal_size|sysconf|startfile|pause|pthread_\w+|sig\w+|tzset"
)
_REASONS = {
    rf"wasi does not support|module '(os|signal|time)' has no attribute '({_SYSTEM_CALLS})'"
    r"|(No module named '|lacks )_?multiprocessing|can't start new thread|No username set": (
        "it cannot start other programs or processes, or reach the operating system"
    ),
    r"^(FileNotFoundError|ZoneInfoNotFoundError)|determine home directory": (
        "it has none of your files, but for those that come with the step"
    ),
    r"^(PermissionError|gaierror|URLError)": "it has no network",
    r"checks run in WebAssembly": "it lacks a few of the standard modules",
    r"too large to convert to C (ssize_t|long|unsigned long)$|islice.* <= sys\.maxsize"
    r"|'[lLnN]' format requires": "a size or a position there must be below 2**31",
}


def refusal(error: Raised | None) -> str:
    """Why the engine refused, or nothing if the error is the code's own."""
    text = f"{error.type}: {error.text}" if error else ""
    return next((why for pattern, why in _REASONS.items() if re.search(pattern, text)), "")
