"""The code that is built into the engine, where Python is 3.14. It never sees a right answer."""
