"""Emphasis beside Chinese, Japanese and Korean text, which has no spaces round its punctuation.

CommonMark does not close ``**注意：**本组``, since punctuation must have a space on its far side.
As in the CJK amendment to CommonMark, a mark beside such a character needs none.
"""

import re
from collections.abc import Callable
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis, strikethrough

#: Ideographs, kana, Hangul and Bopomofo, with their punctuation and the full-width forms.
_CJK = re.compile(
    "[\u1100-\u11ff\u2e80-\u9fff\ua960-\ua97f\uac00-\ud7ff\uf900-\ufaff\ufe10-\ufe1f"
    "\ufe30-\ufe6f\uff00-\uffee\U0001b000-\U0001b2ff\U00020000-\U0003ffff\U000e0100-\U000e01ef]"
)


def plugin(md: MarkdownIt) -> None:
    for name, rule in (("emphasis", emphasis), ("strikethrough", strikethrough)):
        md.inline.ruler.at(name, partial(_scan_marks, rule.tokenize))


def _scan_marks(
    rule: Callable[[StateInline, bool], bool], state: StateInline, silent: bool
) -> bool:
    start, known = state.pos, len(state.delimiters)
    if not rule(state, silent):
        return False
    before = state.src[start - 1] if start else " "
    after = state.src[state.pos] if state.pos < state.posMax else " "
    if state.src[start] != "_" and _CJK.search(before + after):  # "_" never splits a word
        for mark in state.delimiters[known:]:
            mark.open, mark.close = not after.isspace(), not before.isspace()
    return True
