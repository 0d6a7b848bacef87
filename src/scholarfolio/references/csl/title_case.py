"""English title case. The engine's own lowers capitals, as in "RGB+Depth", and raises "of"."""

import re

from scholarfolio.references.csl.markers import CASE, CASE_END, STAND_INS

_SMALL = frozenset(
    """a about across after against among an and around as at before between but by down during for
    from in into nor of on onto or over per so than the through till to toward towards under up upon
    versus via vs with within without yet de del la van von""".split()  # noqa: SIM905
)
_CASED = re.compile(f"{CASE}([^{CASE}{CASE_END}]*){CASE_END}")
# A tag or entity; a stop that ends a phrase; or a word, whole with what is joined to it.
_TOKEN = re.compile(
    rf"<[^>]*>|&#?\w+;|(?P<stop>[:?!.—](?=\s)|—)|(?P<word>[\w{STAND_INS}]+(?:['’.@][\w{STAND_INS}]+)*)"
)


def in_title_case(markup: str) -> str:
    """Put the engine's HTML in title case between the markers that ask for it."""
    while _CASED.search(markup):  # One pair may lie within another.
        markup = _CASED.sub(lambda found: _cased(found[1]), markup)
    return markup.replace(CASE, "")  # The engine merges two ends that meet.


def _cased(markup: str) -> str:
    opens_phrase = True

    def change(token: re.Match[str]) -> str:
        nonlocal opens_phrase
        word = token["word"]
        if not word:
            is_abbreviation = markup.endswith(("vs", "e.g", "i.e", "al"), 0, token.start())
            opens_phrase |= bool(token["stop"]) and not (token[0] == "." and is_abbreviation)
            return token[0]
        is_first, opens_phrase = opens_phrase, False
        # Not mRNA, p53, node.js, the k of k-means or a Greek letter.
        is_ordinary = word.islower() and re.fullmatch(r"a|[^\W\d_α-ω]{2,}(['’][a-z]+)?", word)
        return word.capitalize() if is_ordinary and (is_first or word not in _SMALL) else word

    return _TOKEN.sub(change, markup)
