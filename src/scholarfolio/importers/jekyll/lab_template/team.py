"""Who is in which group, and who has left, as the old site's lists of members showed it."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from scholarfolio.importers.common.new_site import NewPage
from scholarfolio.importers.jekyll.lab_template.content import Item, LabContent
from scholarfolio.importers.jekyll.lab_template.listings import Listing, Run
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old.data_files import as_text
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.problems import quoted

ALUMNI = "Alumni"
#: What stands for a key when a member's folder, such as ``_alumni``, says that they have left.
_COLLECTION = "/"
_LEFT = re.compile(
    r"(?i)alum|\b(?:former|past|previous|graduated|inactive|ehemalige?|anciens?|egresados)\b"
    r"|毕业|畢業|校友|졸업|卒業"
)
#: A heading with these words is not only over those who have left.
_STAYED = re.compile(r"(?i)\b(?:current|present)\b|\b(?:team|members|people) (?:and|&) ")
_ONE_GROUP = re.compile(
    r"(?m)(?:^#+ (?P<heading>.*)\n\n)?^:::\{people\}\n:group: (?P<group>.*)\n"
    r"(?::layout: \w+\n)?:::$\n*"
)


@dataclass
class Team:
    content: LabContent
    profiles: dict[Item, NewPage]

    def id_of(self, member: Item) -> str:
        return self.profiles[member].name.split("/")[1]

    def assign_groups(self, runs: list[Run], main: NewPage | None) -> None:
        """Give each member the group of the first list that shows them, on ``main`` if possible."""
        is_complete = runs and not self.content.of_people & self.content.unfiltered
        for each in (listing for run in runs for listing in run.listings):
            each.items = [self.content.doubles.get(member, member) for member in each.items]
        listings = [(run, each) for run in runs for each in run.listings if each.items]
        listings.sort(key=lambda pair: (pair[0].page is not main, not pair[0].page.title))
        for order, (run, listing) in enumerate(listings, 1):
            for member in listing.items:
                front = self.profiles[member].front
                member.page.fields.ignore(*listing.keys)
                if "group" in front or (listing.style == "tiny" and listing.is_chosen):
                    continue
                if _are_alumni(run, listing):
                    front["group"] = ALUMNI
                else:  # a comma would part the names in a list's options
                    front |= {
                        "group": " ".join(run.label.replace(",", " ").split()),
                        "order": order,
                    }
        for member, page in list(self.profiles.items()):
            member.page.fields.ignore("group")
            if "group" in page.front:
                continue
            is_unlisted = is_complete and member not in self.content.named_in_text
            if is_unlisted and not self.content.has_pages(member.source):
                member.leave_out(Fate.HIDDEN, "who had no page and was in no list")
                del self.content.site.new.pages[self.profiles.pop(member).name]
            elif is_unlisted:
                page.front["group"] = "none"
                message = f"no list showed {quoted(member.title)}, who has only a page"
                member.page.note(Fate.DOUBT, message, member.title)
            elif _marks_of_leaving(member):
                page.front["group"] = ALUMNI

    def write(self, run: Run) -> str:
        groups = list(dict.fromkeys(self.profiles[m].front.get("group", "") for m in run.items))
        whole = {m for m, page in self.profiles.items() if page.front.get("group") in groups}
        is_small = all(each.style in ("small", "tiny") for each in run.listings)
        options = {
            "group": "" if "none" in groups or "" in groups else ", ".join(groups),
            "people": "" if whole == set(run.items) else ", ".join(map(self.id_of, run.items)),
            "layout": "" if is_small else "portraits",
        }
        return myst.directive("people", options=options)

    def join_lists(self, page: NewPage) -> None:
        """Make one list of a page's lists of groups, if only their headings stand between them.

        That list also shows whoever joins later, whatever their group.
        """
        everyone = {each.front.get("group") for each in self.profiles.values()} - {"none"}
        for prose in page.prose:
            lists = list(_ONE_GROUP.finditer(prose.text))
            if not lists:
                continue
            groups = [group for found in lists for group in found["group"].split(", ")]
            are_together = all(a.end() == b.start() for a, b in pairwise(lists))
            is_whole = Counter(groups) == Counter(everyone) and ALUMNI not in groups[:-1]
            if not (are_together and is_whole and all(map(_is_headed_alike, lists[1:]))):
                message = "this page lists members by group; give a new member one of those groups"
                page.origin.note(Fate.DOUBT, message, "list.html")
                continue
            first = lists[0]
            is_headed = bool(first["heading"]) and _is_headed_alike(first)
            for profile in self.profiles.values():
                if not is_headed and profile.front.get("group") == groups[0] != ALUMNI:
                    del profile.front["group"]
            start = first.start() if is_headed else first.start() + first[0].index(":::{people}")
            whole = myst.directive("people", options={"layout": "portraits"})
            prose.text = f"{prose.text[:start]}{whole}\n\n{prose.text[lists[-1].end() :]}".strip()


def _is_headed_alike(found: re.Match[str]) -> bool:
    """Tell whether a list's heading is the one that the directory gives its group."""
    return myst.plain(found["heading"] or "").casefold() == found["group"].casefold()


def _are_alumni(run: Run, listing: Listing) -> bool:
    """Tell a list of former members by its heading, or by what its filter chose.

    A member's own values are not enough: a file that is copied from a sample has ``group: alum``.
    """
    for words in reversed([myst.plain(run.page.title), *run.headings]):
        if _STAYED.search(words):
            break
        if _LEFT.search(words):
            return True
    named = {*listing.keys, _COLLECTION}
    return all(_marks_of_leaving(member) & named for member in listing.items)


def _marks_of_leaving(member: Item) -> set[str]:
    """Return the keys by which a member's file says that they have left."""
    keys = {_COLLECTION} if _LEFT.search(member.source) else set()
    for key, value in member.page.fields.values.items():
        text = as_text(value).lower()
        is_word = key not in ("name", "title", "image", "aliases") and len(text.split()) <= 2
        is_flag = _LEFT.search(key) and text in ("true", "yes")
        if (
            is_flag
            or (is_word and _LEFT.search(text))
            or (key in ("active", "current") and text in ("false", "no"))
        ):
            keys.add(key)
    return keys
