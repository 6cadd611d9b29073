"""Runs a step's checks on a submission under pytest, in a worker process, and gives the results."""
