"""The built-in course's `rules/` as a package, whatever course is in use.

Old names lead here, and not to `rules`, where an author's files of the same names come first.
"""

from grader.course import BUILT_IN

__path__ = [str(BUILT_IN / "rules")]
