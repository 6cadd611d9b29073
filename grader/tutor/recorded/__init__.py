"""Reads a search out of a recording, whatever the style of its code, and finds what went wrong."""
