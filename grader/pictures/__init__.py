"""Views of a recording: a page, a table and a picture for the terminal."""
