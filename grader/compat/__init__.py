"""All that serves only earlier releases: their import paths, their names and their workspaces.

When a published module moves, or loses a name, add a row to a table in `old_names.py`.
"""
