"""The directives that have a name of ours alone. Landing blocks have a table of their own."""

from scholarfolio.ext.components.lists import LISTS, ListDirective
from scholarfolio.ext.components.paper_card import CardDirective
from scholarfolio.ext.languages.options import EntryDirective
from scholarfolio.ext.read.directives import OwnOptionsDirective
from scholarfolio.model.entry import ENTRY_KINDS

DIRECTIVES: dict[str, type[OwnOptionsDirective]] = {
    **dict.fromkeys(ENTRY_KINDS, EntryDirective),
    **dict.fromkeys(LISTS, ListDirective),
    "paper": CardDirective,
}
