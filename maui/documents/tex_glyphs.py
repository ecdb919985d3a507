"""Mend the accents and ligatures of PDFs that TeX wrote with its old fonts."""

import re
import unicodedata

_COMBINING = {"¨": "\u0308", "´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "˜": "\u0303"}
_COMBINING |= {"¸": "\u0327", "ˇ": "\u030c", "˘": "\u0306", "˚": "\u030a", "˝": "\u030b"}
# An accent is drawn before its letter. But ` may open a quotation, and ´ be an apostrophe.
# A pattern that starts with a set of characters is found many times sooner.
_ACCENTED = re.compile(rf"([{''.join(_COMBINING)}])(?<!\W`)(?<!^`)(?!(?<=´)[st]\b)([A-Za-zı])")
# Bitmap fonts give a ligature as its code, or by a name that readers take for a dingbat's.
_CODES = ("\x0b\x0c\x0d\x0e\x0f", "\x1b\x1c\x1d\x1e\x1f", "☛☞✌✍✎", "✛✜✢✣✤")
_LIGATURES = {
    code: letters
    for codes in _CODES
    for code, letters in zip(codes, ("ff", "fi", "fl", "ffi", "ffl"), strict=True)
    if code != "\r"
}
_ANY_CODE = f"[{''.join(_LIGATURES)}]"
_LIGATURE = re.compile(rf"{_ANY_CODE}(?:(?=[a-z])|(?<=[A-Za-z].))")


def mended_glyphs(text: str) -> str:
    return _ACCENTED.sub(_accented, _LIGATURE.sub(lambda code: _LIGATURES[code[0]], text))


def _accented(found: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", found[2].replace("ı", "i") + _COMBINING[found[1]])
    return letter if len(letter) == 1 else found[0]
