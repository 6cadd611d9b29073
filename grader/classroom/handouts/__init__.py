"""Copies of the kit to hand on: the learners' pack and the Gradescope autograder."""
