"""The course as a static site. `web/` is its page, and `in_browser/` what its Python does there."""
