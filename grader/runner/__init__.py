"""Kept for checks that were written against the first release. See `grader.engine`."""
