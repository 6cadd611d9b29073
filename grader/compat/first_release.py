"""Makes sense of what the first release left in its workspaces."""

import re
from collections.abc import Set
from pathlib import Path

from grader.checksums import text_checksum

# Checksums of its stubs, its public tests, and the cells of its notebooks.
_FIRST_RELEASE = """
b715e041 bfb95b6c c2c95797 6cf38ff4 0ef4ada1 08231199 fde7a28e d6237114 d4c32f9f 5974669f fb8c151b
36e8f47d 81d22ce1 10573efb 5e17cccc e02fe7a3 c9561c32 6ab0308a da897f2d 6217cf57 79bd8b20 5e41baad
0cc2651a bdb706f9 75dda1b0 307998a6 4c6cad90 eff73f4e 9f54d6c8 8f16de6a 30920d5e 4bcc9a42 021371d5
"""
# Stubs of later releases that have been replaced: step 1 of the further course, and steps 1 and 3.
_LATER_STUBS = ["0d3be7ef", "5f0725c9", "7657e574"]


def is_an_earlier_stub(data: bytes) -> bool:
    return is_from_the_first_release(data) or text_checksum(data) in _LATER_STUBS


def is_from_the_first_release(data: bytes) -> bool:
    """Whether it is a file that the first release handed out, unchanged."""
    return text_checksum(data) in _FIRST_RELEASE


def imports_only(file: Path, modules: Set[str]) -> bool:
    """Whether an answer imports no other file beside it. Its progress has no record of imports."""
    code = file.read_bytes().decode(errors="replace")
    named = set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^\s*(?:from|import) .*", code))))
    return named & {path.stem for path in file.parent.glob("*.py")} <= modules
