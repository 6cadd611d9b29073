"""Tools for whoever writes or changes the course."""
