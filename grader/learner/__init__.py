"""A learner's workspace, and the loop of checking, hinting and trying again."""
