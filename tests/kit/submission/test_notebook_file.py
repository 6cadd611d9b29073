"""Reading a notebook takes little memory, whatever fills it."""

import codecs
import json
import tracemalloc

import pytest

from grader.errors import BadInput
from grader.storage import MEGABYTE
from grader.submission.notebook_file import code_cells

SIZE = 30 * MEGABYTE
FORMAT_4 = b'{"nbformat": 4, "cells": [{"cell_type": "code", "source": ["a\\r\\n", "b"], %s}]}'
FORMAT_3 = (
    b'{"nbformat": 3, "worksheets": [{"cells": [{"cell_type": "code", "input": ["a", "b"], %s}]}]}'
)
CODE = {1: "a\nb"}
OUTPUT = b'{"output_type": "stream", "text": ["1"]},'
# The notebook around a run of %s, what the run repeats, and the cells or the refusal.
SHAPES = {
    "many outputs": (FORMAT_4 % b'"outputs": [%s {}]', OUTPUT, CODE),
    "format 3": (FORMAT_3 % b'"outputs": [%s {}]', OUTPUT, CODE),
    "BOM": (codecs.BOM_UTF8 + FORMAT_4 % b'"outputs": [%s {}]', OUTPUT, CODE),
    "one output": (FORMAT_4 % b'"outputs": [{"text": "%s"}]', "😀\\n".encode(), CODE),
    "metadata": (FORMAT_4 % b'"metadata": {"a": [%s 1]}', b"[],", CODE),
    "markdown": (FORMAT_4 % b'"a": 1}, {"cell_type": "markdown", "source": "%s"', b"x", CODE),
    "many cells": (b'{"nbformat": 4, "cells": [%s]}', b'{"cell_type": "raw"},', "100,000 cells"),
    "many sheets": (b'{"nbformat": 3, "worksheets": [%s]}', b'{"cells": []},', "100,000 cells"),
    "many lines": (FORMAT_4 % b'"source": [%s ""]', b'"ab",', "1 MB of code"),
    "nesting": (FORMAT_4 % b'"metadata": %s', b"[", "not a notebook"),
    "cut short": (FORMAT_4 % b'"outputs": [%s', OUTPUT, "cut short"),
}


@pytest.mark.parametrize(("frame", "filling", "expected"), SHAPES.values(), ids=SHAPES)
def test_memory(frame, filling, expected):
    data = frame % (filling * (SIZE // len(filling)))
    tracemalloc.start()
    try:
        if isinstance(expected, dict):
            assert code_cells("a.ipynb", data) == expected
        else:
            with pytest.raises(BadInput, match=expected):
                code_cells("a.ipynb", data)
        assert tracemalloc.get_traced_memory()[1] < SIZE * 2 / 3
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("value", [float("nan"), float("-inf"), "half an emoji: \ud83d"], ids=ascii)
def test_outputs_that_only_jupyter_takes_for_json(value):
    data = FORMAT_4 % f'"outputs": [{json.dumps(value)}]'.encode()
    assert code_cells("a.ipynb", data) == CODE
