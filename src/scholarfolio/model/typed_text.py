"""Undoing what word processors do to text that is typed or pasted."""

import re

#: Word's soft line break and page break, and all else but a newline that Python ends a line at.
_BREAKS = "\x0b\x0c\x1c\x1d\x85\u2028\u2029"
_WORDS_HARD_HYPHEN = "\x1e"
_CONTROL = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffc\ufffe\uffff]"
)
#: A terminal's code for a colour, a move of the cursor, a link or a set of characters.
ESCAPE_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-B])")
#: The characters that no XML file may hold.
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
#: The characters that only a particular font gives a meaning, as it does to its icons.
PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
#: Invisible characters, pasted from a web page, that would turn a fence or a comment into text.
_BEFORE_MARKUP = re.compile("(?m)^([ \t>]*+)[\xa0\u200b-\u200f\u2060\ufeff]++(?= *(?::::|```|%))")
_STANDS_FOR = {**dict.fromkeys(_BREAKS, " "), _WORDS_HARD_HYPHEN: "-"}
#: An editor may curl one quote of a pair, or both the same way. An apostrophe closes nothing.
_IN_QUOTES = re.compile(
    r"""(?:[“”„"]([^“”„"]*)[“”"]|[‘‚']((?:[^‘’‚']|(?<=\w)[’'](?=\w))*)[‘’']|«([^«»]*)»)"""
)

# Text in Word's Symbol and Wingdings fonts is pasted as U+F000 plus each character's code.
#: Adobe's Symbol encoding, in runs by their first code. Pieces of tall brackets are left out,
#: and so are braces, which would unbalance a .bib entry.
_SYMBOL_RUNS = {
    0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"
    "αβχδεφγηιϕκλμνοπθρστυϖωξψζ",
    0x7C: "|",
    0x7E: "∼",
    0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
    0xBF: "↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
    0xF1: "⟩∫",
}
#: Wingdings' bullets, ticks and arrows, where Symbol has nothing or a sign that is seldom typed.
_WINGDINGS = {
    0x4A: "☺", 0x76: "❖", 0x9F: "•", 0xA7: "▪", 0xD8: "➢", 0xDF: "←", 0xE0: "→", 0xE7: "←",
    0xE8: "→", 0xF0: "⇨", 0xF3: "⇔", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑",
}  # fmt: skip
_SYMBOL = {n: sign for first, run in _SYMBOL_RUNS.items() for n, sign in enumerate(run, first)}
_MEANINGS = {0xF000 + code: sign for code, sign in (_SYMBOL | _WINGDINGS).items()}
_IN_SYMBOL_FONT = re.compile("[\uf020-\uf0ff]")
#: Word puts a tab after a list's bullet, so there a code means Wingdings' shape and no letter.
_SHAPE_AS_BULLET = re.compile("(?m)^([ \t]*)[\uf06c-\uf075\uf077\uf0a1\uf0a8](?=\t| {2})")


def with_real_symbols(text: str) -> str:
    """Replace each character of Symbol or Wingdings by the one that Word showed."""
    if not _IN_SYMBOL_FONT.search(text):
        return text
    return _SHAPE_AS_BULLET.sub(r"\1•", text).translate(_MEANINGS)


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
