"""Runs a learner's code in CPython compiled to WebAssembly, and counts its instructions."""
