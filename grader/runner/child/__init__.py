"""The code that runs inside the child process. It never sees a right answer."""
