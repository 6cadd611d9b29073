"""The wrong moves that a recorded search can make. `first.py` picks the earliest."""
