"""What a search did, read from a recorded run: its nodes, its queues and its turns.

The tutor's wrong moves, the replay and the marks for method all start from here.
"""
