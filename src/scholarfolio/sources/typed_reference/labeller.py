"""Labelling a reference's words with a conditional random field.

benchmark/references trains the weights with CRFsuite, which has no wheel for some laptops.
"""

import struct
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import repeat
from operator import add
from typing import NamedTuple

from scholarfolio.model.styled_text import StyledText
from scholarfolio.sources.typed_reference.boundaries import Unlikely, unlikely_places
from scholarfolio.sources.typed_reference.features import features_of, word_spans

#: The parts that may come before the title, and those that may come after.
EARLY = ("author", "date", "journal", "book", "numbers", "note")
LATE = ("author", "editor", "journal", "book", "publisher", "place", "date", "numbers", "note")
PARTS = (*(f"<{name}" for name in EARLY), "=title", *(f">{name}" for name in LATE))
#: Each part has a state for its first word, at an even index, and then one for its other words.
STATES = tuple(part + word for part in PARTS for word in ("", "+"))
#: A path that is this far behind the best is dropped. The weights are in hundredths.
_BEAM = 1500
_NEVER = -(1 << 28)  #: the total of a state that no path reaches
_SCORES = struct.Struct(f"<{len(STATES)}i")
_ZERO = sum(1 << (32 * n + 31) for n in range(len(STATES)))
#: Nearly every reference in a CV has a title, so a reading with one is favoured.
_FAVOUR = 350 << 32 * STATES.index("=title")
#: What is taken from the states in which a word is unlikely to be.
_PENALTIES: dict[Unlikely, int] = {
    "start": sum(400 << 32 * n for n in range(0, len(STATES), 2)),
    "title's start": 700 << 32 * STATES.index("=title"),
    "title's rest": 700 << 32 * STATES.index("=title+"),
}


class Part(NamedTuple):
    label: str
    start: int
    end: int


class Model(NamedTuple):
    #: A feature's weights for all states are packed in one number, so that one sum adds them all.
    weights: Mapping[str, int]
    steps: Sequence[Sequence[tuple[int, int]]]  #: the states that may follow each, with weights


def read_model(table: str) -> Model:
    """Read lines of a feature or a state, a tab, and pairs of a state's index and a weight."""
    rows = {}
    for line in table.splitlines():
        name, _, pairs = line.rpartition("\t")
        numbers = list(map(int, pairs.split()))
        rows[name] = dict(zip(numbers[::2], numbers[1::2], strict=True))
    steps = [
        [(to, rows.get(state, {}).get(to, 0)) for to in range(len(STATES)) if _may_follow(at, to)]
        for at, state in enumerate(STATES)
    ]
    packed = {name: sum(w << 32 * n for n, w in row.items()) for name, row in rows.items()}
    return Model(packed, steps)


def _may_follow(at: int, to: int) -> bool:
    """Tell whether a state may follow another, given that a reference has one title at most."""
    if to % 2:
        return at // 2 == to // 2
    return STATES[at][0] == "<" or STATES[to][0] == ">"


@cache
def shipped_model() -> Model:
    return read_model((files(__package__) / "weights.tsv").read_text(encoding="utf-8"))


def label_parts(text: StyledText, owner: str) -> list[Part]:
    """Cut a reference into its parts, in order."""
    spans = word_spans(text.plain)
    parts: list[Part] = []
    model, penalties = shipped_model(), Counter[int]()
    for start, role in unlikely_places(text):
        penalties[start] += _PENALTIES[role]
    scores = [
        sum(map(model.weights.get, features, repeat(0)), _FAVOUR - penalties[start])
        for features, (start, _) in zip(features_of(text, spans, owner), spans, strict=True)
    ]
    states = _best_states(scores, model)
    for state, (start, end) in zip(states, spans, strict=True):
        label = PARTS[state // 2][1:]
        if parts and parts[-1].label == label and (state % 2 or label == "author"):
            start = parts.pop().start
        parts.append(Part(label, start, end))
    return parts


def _best_states(words: Sequence[int], model: Model) -> list[int]:
    """Find the likeliest state of each word from its packed scores, by Viterbi's method."""
    reached = [_NEVER if state % 2 else 0 for state in range(len(STATES))]
    history, totals = [], list[int]()
    for packed in words:
        scores = _SCORES.unpack(((packed + _ZERO) ^ _ZERO).to_bytes(_SCORES.size, "little"))
        totals = list(map(add, reached, scores))
        floor, reached, before = max(totals) - _BEAM, [_NEVER] * len(STATES), [0] * len(STATES)
        for state, total in enumerate(totals):
            if total >= floor:
                for to, weight in model.steps[state]:
                    if total + weight > reached[to]:
                        reached[to], before[to] = total + weight, state
        history.append(before)
    path = [totals.index(max(totals))] if totals else []
    for before in reversed(history[:-1]):
        path.append(before[path[-1]])
    return path[::-1]
