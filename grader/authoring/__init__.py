"""Tools for whoever writes or changes the course. They need a clone of the kit."""
