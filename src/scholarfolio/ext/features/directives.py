"""The directives that have a name of ours alone. Landing blocks have a table of their own."""

from scholarfolio.ext.features.entries.directive import EntryDirective
from scholarfolio.ext.features.lists import LISTS, ListDirective
from scholarfolio.ext.features.own_options import OwnOptionsDirective
from scholarfolio.ext.features.page_break import PageBreakDirective
from scholarfolio.ext.features.papers.paper_card import CardDirective
from scholarfolio.model.entry import ENTRY_KINDS

DIRECTIVES: dict[str, type[OwnOptionsDirective]] = {
    **dict.fromkeys(ENTRY_KINDS, EntryDirective),
    **dict.fromkeys(LISTS, ListDirective),
    "paper": CardDirective,
    "pagebreak": PageBreakDirective,
}
