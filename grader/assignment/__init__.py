"""An output folder as an assignment: its settings, its decisions and its graded code."""
