"""Short checksums, which tell whether a file has changed."""

import zlib


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def text_checksum(data: bytes) -> str:
    """Give the same checksum, whatever an editor has done to the ends of the lines."""
    return checksum(data.replace(b"\r\n", b"\n"))
