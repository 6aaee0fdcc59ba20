"""Text made comparable, and text kept from becoming markup."""

import re
import unicodedata

from opencc import OpenCC

_SIMPLIFIED = OpenCC("t2s")
_ACCENTS = re.compile("[\u0300-\u036f]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff\ud800-\udfff]"
)
_LOOKALIKES = str.maketrans({"’": "'", "‘": "'", "´": "'", "`": "'", "ʼ": "'", "ʻ": "'", "ı": "i", "œ": "oe"})
_MARKUP = re.compile(r"([\\`*_\[\]<>|~#&$])")


def tidy(text: str) -> str:
    """Drop invisible characters and the spaces around the text."""
    return _INVISIBLE.sub("", text).strip()


def plain(text: str) -> str:
    """Drop accents, full-width forms and traditional characters, but keep letter case."""
    if text.isascii():
        return tidy(text).replace("`", "'")
    decomposed = unicodedata.normalize("NFKD", tidy(text).translate(_LOOKALIKES))
    return str(_SIMPLIFIED.convert(_ACCENTS.sub("", decomposed)))


def fold(text: str) -> str:
    """The form in which names and words are compared."""
    return plain(text).casefold()


def escape(text: str) -> str:
    """Text from a visitor or the web, as one line of Markdown that shows it as written."""
    return _MARKUP.sub(r"\\\1", " ".join(text.split()))
