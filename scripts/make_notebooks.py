"""Makes notebooks/ from lessons/ and the stubs. Run it after changing either."""

from grader import storage
from grader.course.loading import load_course
from grader.course.notebooks import notebook_of

if __name__ == "__main__":
    for step in load_course().steps:
        storage.write(step.root / "notebooks" / f"{step.module}.ipynb", notebook_of(step))
