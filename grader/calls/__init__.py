"""Calls a submission's function on one case, within limits, and says what happened.

It never says why, and imports nothing of the tutor, so no diagnosis can change what passes.
"""
