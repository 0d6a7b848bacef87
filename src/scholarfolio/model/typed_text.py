"""Undoing what word processors do to text that is typed or pasted."""

import re

from scholarfolio.model.symbol_fonts import with_real_symbols

#: Word's soft line break and page break, and all else but a newline that Python ends a line at.
_BREAKS = "\x0b\x0c\x1c\x1d\x85\u2028\u2029"
_WORDS_HARD_HYPHEN = "\x1e"
_CONTROL = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffc\ufffe\uffff]"
)
#: Invisible characters, pasted from a web page, that would turn a fence or a comment into text.
_BEFORE_MARKUP = re.compile("(?m)^([ \t>]*+)[\xa0\u200b-\u200f\u2060\ufeff]++(?= *(?::::|```|%))")
_STANDS_FOR = {**dict.fromkeys(_BREAKS, " "), _WORDS_HARD_HYPHEN: "-"}
#: An editor may curl one quote of a pair, or both the same way. An apostrophe closes nothing.
_IN_QUOTES = re.compile(
    r"""(?:[“”„"]([^“”„"]*)[“”"]|[‘‚']((?:[^‘’‚']|(?<=\w)[’'](?=\w))*)[‘’']|«([^«»]*)»)"""
)


def without_controls(text: str) -> str:
    """Drop control characters, or put a space for one that parts words. Lines stay as they are.

    Word's mark for a lost picture is dropped too, and its symbols become ordinary characters.
    """
    if not text.isascii():
        text = _BEFORE_MARKUP.sub(r"\1", with_real_symbols(text))
    return _CONTROL.sub(lambda found: _STANDS_FOR.get(found[0], ""), text)


def without_quotes(text: str) -> str:
    """Drop a pair of quotation marks of any kind that stands round the whole text."""
    found = _IN_QUOTES.fullmatch(text)
    return "".join(filter(None, found.groups())).strip() if found else text


def without_curly_quotes(text: str) -> str:
    """Drop the quotes round a whole text if an editor has curled them."""
    is_curled = not {text[:1], text[-1:]}.isdisjoint("“”„‘’‚")
    return without_quotes(text) if is_curled else text
