"""From a path to bytes, and from bytes to text."""

import gzip
import io
import sys
import zlib
from contextlib import nullcontext
from pathlib import Path

from pipeline.errors import InputError
from pipeline.reading import limits

STDIN = Path("-")


def read_bytes(source: Path) -> bytes:
    """The content of a file or of standard input, unpacked if it is gzip."""
    try:
        with nullcontext(sys.stdin.buffer) if source == STDIN else source.open("rb") as file:
            data = file.read(limits.MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError("no such file. Check the path.") from None
    except OSError as error:
        if source.is_dir():
            raise InputError("this is a folder. Name a file inside it.") from None
        raise InputError(f"{error.strerror}. Check the path and its permissions.") from None
    limits.check_limit(len(data), limits.MAX_BYTES, "bytes")
    return _unpack(data) if data.startswith(b"\x1f\x8b") else data


def _unpack(packed: bytes) -> bytes:
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(limits.MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short. Get a fresh copy.") from None
    limits.check_limit(len(data), limits.MAX_BYTES, "bytes once unpacked")
    return data


def decode(data: bytes, encoding: str) -> str:
    """The text, with every line ending as a newline and no byte-order marks."""
    binary = InputError(
        "this is binary data, not text. Save it as plain text, CSV or .xlsx"
        + (", or give --encoding utf-16 if it is UTF-16." if encoding == "utf-8" else ".")
    )
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(
            f"unknown encoding {encoding!r}. Give --encoding a name such as cp1252 or utf-16."
        ) from None
    except UnicodeError as error:
        if b"\0" in data and encoding == "utf-8":
            raise binary from None
        if "16" in encoding or "32" in encoding:
            raise binary from None
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"line {line} is not {encoding} text. "
            "Name the file's encoding with --encoding, such as cp1252 or utf-16."
        ) from None
    if "\0" in text:
        raise binary
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
