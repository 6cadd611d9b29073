"""The author's wing: makes a step, verifies it against its catalogue, and works out its limits."""
