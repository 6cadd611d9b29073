"""Checksums and digests, which tell whether files have changed. Stored files hold both kinds."""

import hashlib
import json
import zlib
from collections.abc import Mapping


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def text_checksum(data: bytes) -> str:
    """Give the same checksum, whatever an editor has done to the ends of the lines."""
    return checksum(data.replace(b"\r\n", b"\n"))


def digest_of(files: Mapping[str, bytes]) -> str:
    """Give a digest that is long enough to name these files by."""
    hashes = sorted((name, hashlib.sha256(data).hexdigest()) for name, data in files.items())
    return hashlib.sha256(json.dumps(hashes).encode()).hexdigest()
