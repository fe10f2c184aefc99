"""What is stored in place of a cell's text, so that the same text can be known again without being kept."""

import hashlib
import re

_MARK = re.compile(r"~[0-9a-f]{16}")
_TAG = re.compile(r"~[0-9a-f]{3}")


def is_mark(text: str) -> bool:
    return bool(_MARK.fullmatch(text))


def mark_of(text: str) -> str:
    """No two texts have the same. A mark is its own mark."""
    return text if is_mark(text) else f"~{_digest(text)[:16]}"


def tag_of(text: str) -> str:
    """Enough to tell one layout from another, but shared by so many texts that it cannot even confirm a guess."""
    return text if _TAG.fullmatch(text) else f"~{_digest(text)[:3]}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
