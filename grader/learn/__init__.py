"""The learner's wing: all that a learner can do in a workspace, as actions that return values.

The terminal, the notebook and the site show those values. Start at `actions.py`.
"""
