"""Replays a recorded call: as a page, as a table of its turns, or as a picture in a terminal."""
