"""IPython runs this as it starts, so that a lesson still works after its kernel is restarted.

It is installed in `etc/ipython/startup`. Outside a workspace it does nothing.
"""


def _start_the_word_ladder_kit() -> None:
    import contextlib
    from pathlib import Path
    from typing import Any

    from IPython.core.getipython import get_ipython

    here = Path.cwd()
    signs = ("exercises", "notebooks")
    if not any(all((folder / name).is_dir() for name in signs) for folder in (here, here.parent)):
        return  # Most kernels end here, and load nothing of the kit.

    from grader.course.workspace import Workspace
    from grader.errors import BadInput

    with contextlib.suppress(BadInput, OSError):  # Other courses have such folders too.
        Workspace.find()
        shell: Any = get_ipython()
        shell.extension_manager.load_extension("grader.notebook")


_start_the_word_ladder_kit()
del _start_the_word_ladder_kit
