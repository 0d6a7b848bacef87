"""Trains the labeller of typed references, or measures it against rules alone.

    python -m benchmark.references train FOLDER
    python -m benchmark.references tune FOLDER [--faults]
    python -m benchmark.references test FOLDER

FOLDER holds core.xml and gold.xml, from res/parser of inukshuk/anystyle at c6f5fb2. Training needs
python-crfsuite. The faults of the test part are never shown, so that nothing is tuned on them.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmark.references.labelled import Labelled, first_part, read_labelled, split_gold, text_of
from benchmark.references.rules import ABOVE, DASHES, read_by_rules
from scholarfolio.bibliography.duplicates import squeezed, words
from scholarfolio.model.styled_text import StyledText
from scholarfolio.sources import typed_reference
from scholarfolio.sources.typed_reference.authors import read_name_list
from scholarfolio.sources.typed_reference.vocabulary import YEAR

Parser = Callable[[str], tuple[str, str, str]]


def read_by_model(text: str) -> tuple[str, str, str]:
    context = typed_reference.ListContext(authors_above=(f"Ada {ABOVE}",))
    reference = typed_reference.read_reference(StyledText.of(text), context)
    if not reference.draft:
        return "", "", ""
    paper = reference.draft.paper
    family = next((each.family for each in (*paper.authors, *paper.editors)), "")
    return paper.title.plain, family, str(paper.year or "")


def judge(reference: Labelled, title: str, family: str, year: str) -> dict[str, bool]:
    """Compare a reading with the labels, which do not split a list into names.

    The first author is right if the family name is the one that is read from the labelled list,
    is more than an initial, and stands before that list's first comma or "and".
    """
    names = first_part(reference, "author") or first_part(reference, "editor")
    names = DASHES.sub(f"{ABOVE}, Ada.", names)
    first_name = " ".join(words(re.split(r"[,;&]| and ", names)[0]))
    is_named = len(squeezed(family)) > 1 and f" {' '.join(words(family))} " in f" {first_name} "
    labelled = [each.family for each in read_name_list(StyledText.of(names)).people]
    is_named &= list(map(squeezed, labelled[:1])) == [squeezed(family)]
    years = re.findall(YEAR, " ".join(typed for label, typed in reference if label == "date"))
    years = years or re.findall(rf"^({YEAR});", first_part(reference, "volume"))  # "2011;17(1):"
    return {
        "title": squeezed(title) == squeezed(first_part(reference, "title")),
        "first author": is_named if names else not family,
        "year": year in years[:1] if years else not year,
    }


def measure(parser: Parser, references: Sequence[Labelled], *, show_faults: bool) -> str:
    start = time.process_time()
    readings = [parser(text_of(reference)) for reference in references]
    each = (time.process_time() - start) / len(references)
    right = Counter[str]()
    for reference, reading in zip(references, readings, strict=True):
        verdicts = judge(reference, *reading)
        right.update({**verdicts, "all three": all(verdicts.values())})
        if show_faults and not all(verdicts.values()):
            print(reading, *(f"<{label}>{typed}" for label, typed in reference), end="\n\n")
    shares = (f"{name} {count / len(references):.1%}" for name, count in right.items())
    return f"{', '.join(shares)}; {1000 * each:.1f} ms each"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("step", choices=("train", "tune", "test"))
    options.add_argument("folder", type=Path)
    options.add_argument("--faults", action="store_true")
    asked = options.parse_args()
    if asked.step == "train":
        from benchmark.references.training import train

        table = train(read_labelled(asked.folder / "core.xml"))
        Path(typed_reference.__file__).with_name("weights.tsv").write_bytes(table.encode())
        return
    references = split_gold(asked.folder)[asked.step]
    print(f"{len(references)} references")
    print("rules:", measure(read_by_rules, references, show_faults=False))
    show_faults = asked.faults and asked.step == "tune"
    print("model:", measure(read_by_model, references, show_faults=show_faults))


if __name__ == "__main__":
    main()
