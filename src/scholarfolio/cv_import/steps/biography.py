"""Reading what a CV says of its owner in sentences, and its list of research interests."""

import re
from collections.abc import Iterator
from dataclasses import replace

from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.outcome import Biography, Part, ProfileFact, Typed
from scholarfolio.cv_import.steps.as_typed import as_typed, plain
from scholarfolio.cv_import.steps.phrases import trimmed
from scholarfolio.cv_import.steps.private_words import EMAIL, private_fact_in
from scholarfolio.cv_import.steps.proposals import tells_of_proposal
from scholarfolio.model.styled_text import StyledText


def is_prose(block: Block) -> bool:
    """Tell whether a block is sentences, as a biography is."""
    text = block.text.plain
    is_one_text = len(block.cells) == 1 and not re.search(r" [|·•§] ", text)
    return is_one_text and len(re.findall(r"(?<=[ ,])[a-z]{2,}\b", text)) > 7


def read_biography(block: Block) -> Iterator[Part]:
    """Read a paragraph, less any sentence that states a private fact."""
    by_fact: dict[str, list[StyledText]] = {}
    for sentence in block.text.split(r"(?<=[a-z\d)]{2}[.!?]) +(?=[A-Z])"):
        words = EMAIL.sub("", sentence.plain)
        fact = private_fact_in(words) or "pending grant" * tells_of_proposal(words)
        by_fact.setdefault(fact, []).append(sentence)
    for fact, sentences in by_fact.items():
        shown = [replace(block, cells=(Cell(StyledText.joined(sentences, " ")),))]
        yield Part(shown, (Typed if fact else Biography)(as_typed(shown)), fact)


def read_interests(blocks: list[Block]) -> list[Part]:
    """Read the topics of some blocks, if the blocks are no more than a short list of topics."""
    text = StyledText.joined((block.text for block in blocks), "\n")
    is_prose_or_long = len(text) > 2000 or re.search(r":|^(?:I|My) ", text.plain)
    if is_prose_or_long or text.share("url") or text.share("math"):
        return []
    has_bars = re.search(r"[;•·|]", text.plain)
    pieces = text.split(r"[\t\n;•·|]" if has_bars else r"[\t\n,](?![^()]*\))(?: and )?")
    topics = [plain(trimmed(piece)) for piece in pieces if trimmed(piece)]
    are_short = len(topics) < 13 and all(len(topic.split()) < 7 for topic in topics)
    if not are_short or any(private_fact_in(topic, is_title=True) for topic in topics):
        return []
    return [Part(blocks, ProfileFact("interests", topic)) for topic in topics]
