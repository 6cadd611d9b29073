"""word-ladder-kit: teaches breadth-first search, and grades it."""

from grader.compat import old_names

__version__ = "1.3.0"

old_names.keep_importable(old_names.IN_THE_PACKAGE)
