"""Reading JSON as people really save it, within limits."""

import json
import re
from typing import Any

MAX_BYTES = 5_000_000
MAX_DEPTH = 64

# A string may lack its closing quote, which keeps the scan linear on a cut-off file.
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[\[\]{}]")


def read_json(data: bytes) -> Any:
    """Parse a JSON file in any usual encoding, or raise `ValueError` with the cause."""
    if len(data) > MAX_BYTES:
        raise ValueError(f"the file is larger than {MAX_BYTES // 1_000_000} MB")
    text = _decode(data).strip("\ufeff\x1a\x00").strip()
    if not text:
        raise ValueError("the file is empty")
    open_brackets = _measure_depth(text)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = "is cut off or is not valid JSON" if open_brackets else "is not valid JSON"
        detail = error.msg.removesuffix(" at").removesuffix(" starting")
        raise ValueError(f"the file {cause}: line {error.lineno}: {detail}") from None
    except ValueError:
        raise ValueError("the file holds a number with too many digits") from None


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        # An older Windows editor's "ANSI" differs from UTF-8 only in the names.
        return data.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")


def _measure_depth(text: str) -> int:
    depth = 0
    for bracket in _BRACKET.findall(_STRING.sub("", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_DEPTH:
            raise ValueError(f"the file is nested more than {MAX_DEPTH} levels deep")
    return depth
