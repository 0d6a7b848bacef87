"""Reading what Word pastes for text in its Symbol and Wingdings fonts.

A character of such a font arrives as U+F000 plus its code, which no other font can show.
"""

import re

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
_ANY = re.compile("[\uf020-\uf0ff]")
#: Word puts a tab after a list's bullet, so there a code means Wingdings' shape and no letter.
_SHAPE_AS_BULLET = re.compile("(?m)^([ \t]*)[\uf06c-\uf075\uf077\uf0a1\uf0a8](?=\t| {2})")


def with_real_symbols(text: str) -> str:
    """Replace each character of these fonts by the one that Word showed."""
    if not _ANY.search(text):
        return text
    return _SHAPE_AS_BULLET.sub(r"\1•", text).translate(_MEANINGS)
