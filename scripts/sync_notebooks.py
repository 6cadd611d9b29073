"""Copies each stub into its lesson's answer cell. Run it after changing a stub."""

import nbformat

from grader import course

if __name__ == "__main__":
    for step in course.steps():
        path = course.LESSONS / f"{step.module}.ipynb"
        lesson = nbformat.read(path, as_version=4)
        for cell in lesson.cells:
            if cell.source.startswith("%%answer"):
                stub = (course.STUBS / step.file).read_text("utf-8")
                cell.source = f"%%answer {step.number}\n{stub.rstrip()}"
        nbformat.write(lesson, path)
