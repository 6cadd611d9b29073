"""The course as a static site: a front end, like `cli/`, that shows the learner's actions.

`build.py` writes it. `web/` is its page, and `in_browser/` is what its Python does there.
"""
