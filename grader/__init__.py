"""word-ladder-kit: teaches breadth-first search, and grades it."""

__version__ = "1.4.0"
