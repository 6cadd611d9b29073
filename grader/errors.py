"""The two ways in which a command can fail."""


class BadInput(Exception):
    """A wrong call or an unusable file. The message says what to change. Exit status 2."""


class GraderFault(Exception):
    """A fault of the kit's own, which must never look like a student's zero. Exit status 3."""


class NothingToShow(BadInput):
    """The step's tests make no call that a learner's command could make again, or make larger."""


class Unsupported(BaseException):
    """A test does what cannot mean the same as in plain pytest. No test's `except` can hide it."""
