"""What checks are made of: cases, the oracle, the pytest fixtures, and explanations."""
