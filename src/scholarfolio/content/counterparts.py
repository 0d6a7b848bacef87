"""Telling which of an original's headings, entries and lists a translation has put into its words.

Each function takes the translation's records and the original's, and pairs them by their numbers.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import product
from typing import Any, NamedTuple

from scholarfolio.content.catalog import grouped
from scholarfolio.i18n.amounts import states_same_amounts
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.facts import Query
from scholarfolio.model.links import Phrase, Ref
from scholarfolio.model.outline import Heading
from scholarfolio.model.problems import Problem, did_you_mean
from scholarfolio.model.slugs import fold, slugify, tag_slug

Pairs = dict[int, int]
Record = Entry | Query | Ref

_DATED = re.compile(r"\{(\w+)\}.*(?:\n *:[\w-]+:.*)*?\n *:when:.*?(\d{4})")
#: The options that choose a list's items, each with its fields of Query. The others set its look.
_CHOOSING = {
    "people": ("people", "everyone"),
    "papers": ("papers",),
    "type": ("types", "entry_types"),
    "status": ("statuses",),
    "tags": ("tags",),
    "group": ("groups",),
    "since/until": ("window",),
    "selected": ("selected", "or_latest"),
    "unless-selected": ("unless_selected",),
    "while-members": ("while_members",),
    "limit": ("limit",),
    "sort": ("sort",),
}


def facts_of(record: Record, labels: Labels) -> dict[str, object]:
    """Return by option what is the same in every language, in a form that can be compared."""

    def plain(value: Any) -> object:
        if not isinstance(value, tuple):
            return value
        return {fold(v.target) if isinstance(v, Ref) else tag_slug(labels.tag(v)) for v in value}

    if isinstance(record, Query):
        return {
            option: [plain(getattr(record, name)) for name in names]
            for option, names in _CHOOSING.items()
        }
    if isinstance(record, Ref):
        return {}
    return {
        "when": record.when.periods,
        "status": record.status,
        **{name: plain(getattr(record, name)) for name in ("people", "papers", "projects", "tags")},
    }


def changed_facts(own: Record, original: Record, labels: Labels) -> list[str]:
    """Name the options in which a translation contradicts its original."""
    theirs = facts_of(original, labels)
    is_list = isinstance(own, Query)  # an entry may leave a fact out
    changed = [n for n, v in facts_of(own, labels).items() if (v or is_list) and v != theirs[n]]
    if isinstance(own, Entry) and isinstance(original, Entry):
        if own.shows_time and "when" not in changed and _times(own) != _times(original):
            changed.append("when")
        for field in ENTRY_KINDS[own.kind].shown_fields:
            text, other = (_words(each.values.get(field.name, ())) for each in (own, original))
            if field.translated or text in ("", other):
                continue
            if not (
                field.is_money
                and states_same_amounts(text, labels.language, other, original.language)
            ):
                changed.append(field.name)
    return changed


def _times(entry: Entry) -> list[object]:
    """List an entry's times without their zones, whose names differ between languages."""
    return [each.hours and (each.hours.start, each.hours.end) for each in entry.when.periods]


def with_original_choice(own: Query, original: Query) -> Query:
    """Make a list that holds the original's items, and looks as the translation asks."""
    return replace(own, **{n: getattr(original, n) for names in _CHOOSING.values() for n in names})


def _words(phrase: Phrase) -> str:
    return "".join(part if isinstance(part, str) else part.target for part in phrase)


class Likeness(NamedTuple):
    score: int
    is_by_date_alone: bool


def hidden_entries(passages: Iterable[str]) -> Counter[tuple[str, int]]:
    """Count by kind and year the entries in passages that were not parsed, such as comments."""
    return Counter((kind, int(year)) for each in passages for kind, year in _DATED.findall(each))


def likenesses(
    own: Sequence[Record], originals: Sequence[Record], labels: Labels
) -> list[dict[int, Likeness]]:
    """Score, for each of a translation's items, the original's items that it could be."""

    def signs(record: Record) -> dict[str, object]:
        found = facts_of(record, labels) | {"place": record.location}
        if isinstance(record, Entry):
            found |= {name: slugify(_words(words)) for name, words in record.values.items()}
            found["depth"] = "nested" if record.parent else "outermost"
            found |= {"start": record.when.start, "links": {link for link, _ in record.links}}
        return {name: value for name, value in found.items() if value}

    weights = {"place": 100, "title": 20, "when": 8, "start": 4}
    theirs, scores = [signs(each) for each in originals], []
    # A word of just one title, such as a conference's name, often survives translation.
    holders = grouped(range(len(theirs)), lambda n: _title_words(theirs[n]))
    for record in own:
        ours, row = signs(record), {}
        echoed = {holders[w][0] for w in _title_words(ours) if len(holders.get(w, ())) == 1}
        for number, other in enumerate(theirs):
            if _is_same_kind(record, originals[number]):
                alike = {name for name, value in ours.items() if other.get(name) == value}
                if "start" not in ours or alike & {"place", "title", "start", "links"}:
                    alike |= {"word"} if number in echoed else set()
                    is_weak = isinstance(record, Entry) and alike <= {"when", "start", "depth"}
                    row[number] = Likeness(sum(weights.get(name, 1) for name in alike), is_weak)
        scores.append(row)
    return scores


def _title_words(signs: Mapping[str, object]) -> set[str]:
    return {word for word in str(signs.get("title", "")).split("-") if len(word) > 3}


def _is_same_kind(own: Record, other: Record) -> bool:
    if isinstance(own, Entry):
        return isinstance(other, Entry) and own.kind == other.kind
    if isinstance(own, Ref):
        return isinstance(other, Ref) and fold(own.target) == fold(other.target)
    if not isinstance(other, Query) or own.name != other.name:
        return False
    return own.name != "entries" or not {*own.types}.isdisjoint(other.types)


def pair_items(
    scores: Sequence[Mapping[int, Likeness]], is_near: Callable[[int, int], bool], known: Pairs
) -> Pairs:
    """Add to the known pairs the items that are most alike, and leave out each one in doubt.

    Items that nothing tells apart are paired in order, if both pages have as many. Before that,
    ``is_near`` narrows an item's equal choices.
    """
    pairs = dict(known)
    while True:
        taken, rivals = set(pairs.values()), defaultdict(list)
        for own, row in enumerate(scores):
            free = {n: (each.score, is_near(own, n)) for n, each in row.items() if n not in taken}
            if free and own not in pairs:
                best = max(free.values())
                rivals[best, tuple(n for n in free if free[n] == best)].append(own)
        before = len(pairs)
        for (_, choices), choosers in sorted(rivals.items(), reverse=True):
            if len(choices) == len(choosers) and taken.isdisjoint(choices):
                pairs.update(zip(choosers, choices, strict=True))
                taken.update(choices)
        if len(pairs) == before:
            return pairs


def pair_named_headings(
    own: Sequence[Heading], originals: Sequence[Heading]
) -> tuple[Pairs, list[Problem]]:
    """Pair the headings that name their originals, and report each name that cannot be followed."""
    names = {slugify(each.words): n for n, each in reversed([*enumerate(originals)]) if n}
    names |= {fold(name): n for n, each in enumerate(originals) for name in each.anchors}
    pairs, problems, file = {0: 0}, [], originals[0].location.file
    for number, heading in enumerate(own):
        if not (number and heading.named):
            continue
        found = names.get(fold(heading.named), names.get(slugify(heading.named)))
        if found is None:
            offer = ", ".join(f"{{#{each.anchors[0]}}}" for each in originals[1:] if each.anchors)
            advice = did_you_mean(heading.named, names, f"it has {offer or 'none'}")
            message = f'{file} has no heading "{{#{heading.named}}}"; {advice}'
        elif rival := [n for n in pairs if pairs[n] == found]:
            message = (
                f'"{{#{heading.named}}}" is already translated at line '
                f"{own[rival[0]].location.line}; name each heading of {file} once"
            )
        else:
            pairs[number] = found
            continue
        problems.append(Problem(heading.location, message, "page"))
    return pairs, problems


def spelt_alike(own: Sequence[Heading], originals: Sequence[Heading]) -> Iterator[tuple[int, int]]:
    """Yield the headings of one level that are spelt nearly alike, as "Poster" and "Posters"."""
    ours, theirs = (
        [re.sub("[kz]", "c", slugify(each.words)) for each in side] for side in (own, originals)
    )
    for (n, a), (m, b) in product(enumerate(ours), enumerate(theirs)):
        is_level = bool(own[n].parent) == bool(originals[m].parent)
        is_near = a and a[:3] == b[:3] and SequenceMatcher(None, a, b).ratio() > 0.8
        if is_level and is_near and re.findall(r"\d+", a) == re.findall(r"\d+", b):
            yield n, m


def pair_by_sign(pairs: Pairs, candidates: Iterable[tuple[int, int]]) -> None:
    """Add each candidate pair of headings that has no rival on either side."""
    taken = set(pairs.values())
    free = {(own, other) for own, other in candidates if own not in pairs and other not in taken}
    for own, other in free:
        if sum(own == a or other == b for a, b in free) == 1:
            pairs[own] = other


def pair_by_place(
    pairs: Pairs,
    own: Sequence[Heading],
    originals: Sequence[Heading],
    hidden: Collection[int],
    unlike: Container[tuple[int, int]],
) -> None:
    """Pair the remaining headings by their order under parents that are already paired.

    ``hidden`` are the original's headings that this audience lacks. A pair in ``unlike`` shows that
    the order cannot be trusted.
    """
    for parent in range(len(own)):
        if parent in pairs:
            ours = [n for n, each in enumerate(own) if n and each.parent == parent]
            theirs = [n for n, each in enumerate(originals) if n and each.parent == pairs[parent]]
            for choices in (theirs, [n for n in theirs if n not in hidden]):
                found = _in_order(pairs, ours, choices).items()
                pairs |= {} if any(pair in unlike for pair in found) else dict(found)


def _in_order(pairs: Pairs, ours: list[int], theirs: list[int]) -> Pairs:
    """Pair the runs of unpaired siblings that are as long, and follow the same pair."""
    taken = set(pairs.values())
    left = [n for n in ours if n not in pairs], [n for n in theirs if n not in taken]
    if len(left[0]) == len(left[1]) == 1:
        return {left[0][0]: left[1][0]}
    order = [pairs[n] for n in ours if pairs.get(n) in theirs]
    if order != sorted(order):
        return {}
    runs: defaultdict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, (siblings, paired) in enumerate(((ours, pairs), (theirs, {n: n for n in order}))):
        after = 0
        for number in siblings:
            if number in left[side]:
                runs[after][side].append(number)
            elif paired.get(number) in order:
                after = paired[number]
    return {a: b for x, y in runs.values() if len(x) == len(y) for a, b in zip(x, y, strict=True)}
