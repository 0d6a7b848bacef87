"""Fitting the labeller's weights with CRFsuite."""

import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import pycrfsuite

from benchmark.references.labelled import Labelled, text_of
from benchmark.references.material import ITALIC, PHRASES
from benchmark.references.synthetic import Example, Synthesizer
from scholarfolio.model.styled_text import PLAIN, StyledText
from scholarfolio.sources.typed_reference.features import features_of, word_spans
from scholarfolio.sources.typed_reference.labeller import EARLY, STATES
from scholarfolio.sources.typed_reference.links import Links
from scholarfolio.sources.typed_reference.reading import text_to_label
from scholarfolio.sources.typed_reference.remainder import Remainder

SYNTHETIC = 24_000
#: A word is a feature only if so many real references have it, or a stock phrase does.
COMMON = 5
SETTINGS = {"c1": 0.25, "c2": 1.0, "max_iterations": 150, "feature.possible_transitions": True}
_LABELS = {
    "container-title": "book", "location": "place", "volume": "numbers", "pages": "numbers",
    "director": "author", "producer": "author",
    **{name: name for name in ("author", "editor", "title", "journal", "publisher", "date")},
}  # fmt: skip


def train(real: Sequence[Labelled]) -> str:
    """Return the table of weights for real references and synthetic ones."""
    synthesizer = Synthesizer(real, seed=1)
    examples = [(_example(each, is_styled=n % 2 == 1), "") for each in real for n in range(2)]
    examples += [synthesizer.make() for _ in range(SYNTHETIC)]
    words = _common_words(real)
    trainer = pycrfsuite.Trainer(params=SETTINGS, verbose=False)
    for example, owner in examples:
        text = Remainder(StyledText.joined(part for _, part in example))
        Links(text).take_ids_and_buttons()
        seen = text_to_label(text)
        spans = word_spans(seen.plain)
        rows = [
            [name for name in row if name[0] != "w" or name.partition("=")[2] in words]
            for row in features_of(seen, spans, owner)
        ]
        trainer.append(rows, list(_states(example, spans)))
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(file := str(Path(folder, "model")))
        tagger = pycrfsuite.Tagger()
        tagger.open(file)
        fitted = tagger.info()
    table = defaultdict[str, list[str]](list)
    for (name, state), weight in sorted((fitted.transitions | fitted.state_features).items()):
        if abs(weight) >= 0.03:
            table[name].append(f"{STATES.index(state)} {round(100 * weight)}")
    return "".join(f"{name}\t{' '.join(pairs)}\n" for name, pairs in table.items())


def _example(reference: Labelled, *, is_styled: bool) -> Example:
    """Give a real reference our labels, and perhaps the italics that its style would have."""
    labels = [_LABELS.get(label, "note") for label, _ in reference]
    italic = next((label for label in ("journal", "book", "title") if label in labels), "")
    return [
        (label, StyledText.of(f"{words} ", ITALIC if is_styled and label == italic else PLAIN))
        for label, (_, words) in zip(labels, reference, strict=True)
    ]


def _common_words(real: Sequence[Labelled]) -> set[str]:
    counts = Counter(
        word for each in real for word in set(re.findall(r"[^\W\d]+", text_of(each).lower()))
    )
    stock = " ".join(
        way for name, ways in PHRASES.items() if name not in ("system", "species") for way in ways
    )
    return {word for word, count in counts.items() if count >= COMMON} | set(
        re.findall(r"[^\W\d]+|&", stock.lower())
    )


def _states(example: Example, spans: Sequence[tuple[int, int]]) -> Iterator[str]:
    labels = [label for label, _ in example]
    no_title = next(
        (n for n, label in enumerate(labels) if label not in ("author", "editor", "date")),
        len(labels),
    )
    title = labels.index("title") if "title" in labels else no_title - 0.5
    parts = []
    for n, label in enumerate(labels):
        if n < title:
            label = "author" if label == "editor" else label
            parts.append(f"<{label if label in EARLY else 'note'}")
        else:
            parts.append("=title" if n == title else ">note" if label == "title" else f">{label}")
    owners = [n for n, (_, text) in enumerate(example) for _ in text.plain]
    last = -1
    for start, _ in spans:
        own = owners[start]
        goes_on = own == last or (
            last >= 0 and parts[own] == parts[last] and "numbers" in parts[own]
        )
        yield parts[own] + "+" * goes_on
        last = own
