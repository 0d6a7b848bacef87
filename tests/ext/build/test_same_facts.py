"""For random sites and partial translations, each language states the same facts."""

import json
import os
import random
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

import pytest
from pypdf import PdfReader
from support import CONF, build, differences, write_files

LATER = ("de", "fr")
KINDS = ("education", "position", "award", "grant", "talk", "course")
#: Each entry, paper and heading has a code, which its translations keep among their own words.
CODE = re.compile(r"(?:Entry|Paper|Stray)\d+x")
LISTS = (
    *(f"{{entries}} {kind}" for kind in KINDS[2:5]),
    *("{publications}", "{publications}\n:since: 2012", "{posts}\n:tags: tides", "{paper} p1"),
)
BOXES = ("", "", "", "dropdown", "tabs", "cv", "html", "never", "div", "include", "comment")


@dataclass
class Entry:
    code: str
    kind: str
    year: int
    nested: list = field(default_factory=list)


@dataclass
class Section:
    code: str
    only: str
    blocks: list  #: each a box, with its entries or its list
    below: list


def fence(opening, body="", size=3):
    return f"{':' * size}{opening}\n{body}\n{':' * size}\n"


class Writer:
    """Writes a random site. A careless writer's translations have mistakes."""

    def __init__(self, seed, *, is_careless):
        self.random, self.numbers = random.Random(seed), count(10)
        self.is_careless, self.files, self.pages = is_careless, {}, {}
        self.translated = {language: set() for language in LATER}
        bib = (
            f"@article{{p{n}, author={{Okafor, Ada and Wen, Li}}, title={{Paper{n}x}},"
            f" journal={{Spills}}, year={2010 + n}}}\n"
            for n in range(4)
        )
        self.files |= {
            "conf.py": f"{CONF}scholarfolio_languages = {['en', *LATER]}\n"
            'scholarfolio_labels = {"de": {"tides": "Gezeiten"}}',
            "refs.bib": "".join(bib),
            "posts/a.md": "---\ndate: 2020-01-01\ntags: tides\n---\n# Paper9x",
        }
        names = {"": "Ada Okafor"}
        if self.chance(0.5):
            names = {"people/ada/": "Ada Okafor", "people/li/": "Li Wen"}
            self.files["index.md"] = "# Lab"
        for folder, name in names.items():
            self.files[f"{folder}index.md"] = f"---\nname: {name}\n---\nHello."
            for page in (f"{folder}cv", f"{folder}work"):
                self.pages[page] = self.sections(2, [*LISTS])
                self.files[f"{page}.md"] = "# Page\n\n" + self.original(self.pages[page], 2)
                for language in filter(lambda _: self.chance(0.85), LATER):
                    self.language, self.names = language, self.chance(0.6)
                    text = self.translation(self.pages[page], 2)
                    self.files[f"{page}.{language}.md"] = f"# Seite\n\n{text}"

    def chance(self, share):
        return self.random.random() < share

    def slip(self, share):
        return self.is_careless and self.chance(share)

    def entry(self, *, may_nest=True):
        number = next(self.numbers)
        year = self.random.randint(2001, 2004) if self.is_careless else 1800 + number
        nested = [self.entry(may_nest=False) for _ in range(2) if may_nest and self.chance(0.15)]
        return Entry(f"Entry{number}x", self.random.choice(KINDS), year, nested)

    def block(self, lists, only):
        if lists and self.chance(0.3):
            box = self.random.choice(("", "dropdown", "cv", "html"))
            held = lists.pop(self.random.randrange(len(lists)))
        else:
            box = self.random.choice(BOXES)
            held = [self.entry() for _ in range(self.random.randint(1, 3))]
        return "" if only and box in ("cv", "html", "include") else box, held

    def sections(self, level, lists, only=""):
        made = []
        for _ in range(self.random.randint(2, 3)):
            own = self.random.choice(("cv", "html")) if level == 2 and self.chance(0.15) else ""
            code = f"Head{next(self.numbers)}x"
            blocks = [self.block(lists, only or own) for _ in range(self.random.randint(1, 2))]
            below = self.sections(3, lists, own) if level == 2 and self.chance(0.3) else []
            made.append(Section(code, own, blocks, below))
        return made

    def boxed(self, box, parts):
        text = "\n".join(parts)
        if box == "include":
            self.files[name := f"_part{next(self.numbers)}.md"] = text
            return f"```{{include}} /{name}\n```\n"
        tabs = "\n".join(fence("{tab-item} Tab", each, 5) for each in parts)
        return {
            "": text,
            "dropdown": fence("{dropdown} More", text, 6),
            "tabs": fence("{tab-set}", tabs, 6),
            "div": f"<div hidden>\n\n{text}\n</div>\n",
            "comment": f"<!--\n{text}-->\n",
        }.get(box, fence(f"{{only}} {box}", text, 6))

    def typed(self, entry):
        body = f":when: {entry.year}\n:amount: ${entry.year}\n\nWords.\n\n"
        body += "\n".join(map(self.typed, entry.nested))
        return fence(f"{{{entry.kind}}} {entry.code}", body, 3 + bool(entry.nested))

    def original(self, sections, level):
        texts = []
        for each in sections:
            blocks = (
                self.boxed(
                    box, [fence(held)] if isinstance(held, str) else [*map(self.typed, held)]
                )
                for box, held in each.blocks
            )
            text = "\n".join(
                [f"{'#' * level} {each.code}\n", *blocks, self.original(each.below, 3)]
            )
            texts.append(fence(f"{{only}} {each.only}", text, 7) if each.only else text)
        return "\n".join(texts)

    def retyped(self, entry):
        self.translated[self.language].add(entry.code)
        body = f":when: {entry.year + 50 * self.slip(0.15)}\n" + ":amount: 7 €\n" * self.slip(0.15)
        body += "\nWorte.\n\n" * self.chance(0.5)
        nested = [self.retyped(each) for each in entry.nested if self.chance(0.5)]
        # Only the facts tell a careful writer's entries apart: their titles share no word.
        title = f"{{{entry.kind}}} {entry.code}{' ' * self.is_careless}übersetzt"
        return fence(title, body + "\n" + "\n".join(nested), 3 + bool(nested))

    def translated_block(self, box, held):
        if isinstance(held, str):
            held = held.replace("tides", "Gezeiten") if self.language == "de" else held
            parts = [fence(held + "\n:limit: 1" * ("paper" not in held and self.slip(0.3)))]
        elif box in ("never", "comment") and not self.is_careless:
            parts = []
        else:
            parts = [self.retyped(each) for each in held if self.chance(0.6)]
            self.random.shuffle(parts)
        if self.slip(0.1):
            parts.append(fence("{talk} Stray1x", ":when: 1700"))
        box = box if self.chance(0.5) and box not in ("div", "include") else ""
        return self.boxed(box, parts) if parts else ""

    def translation(self, sections, level, only=""):
        if self.names or self.slip(0.3):
            sections = [each for each in sections if self.chance(0.8)]
            self.random.shuffle(sections)
        texts = []
        for each in sections:
            name = f" {{#{each.code.lower()}{'y' * self.slip(0.1)}}}" * self.names
            blocks = [self.translated_block(*block) for block in each.blocks if self.chance(0.4)]
            prose = ["Ein Satz.\n"] * (not (only or each.only) and self.chance(0.3))
            heading = f"{'#' * level} Titel {each.code}{name}\n"
            texts.append(
                "\n".join([heading, *prose, *blocks, self.translation(each.below, 3, each.only)])
            )
        return "\n".join(texts)


def entries_on(site, name):
    """Count a page's entries by code, year and amount. Each keeps the heading that it is under."""
    page, found = site.page(name), Counter()
    for hidden in page.select("article [hidden]"):
        hidden.decompose()
    for entry in page.select("article .sf-entry"):
        facts = (entry.select_one(f".sf-{each}").text for each in ("when", "entry-facts"))
        heading = re.search(
            r"Head\d+x|$", entry.find_parent("section").select_one("h1, h2, h3, h4").text
        )
        found[CODE.search(entry.text)[0], *facts, heading[0]] += 1
    return found, Counter(CODE.findall(page.article.text))


def facts_of(site, writer, folder):
    facts = {}
    for page in writer.pages:
        entries, codes = entries_on(site, f"{folder}{page}.html")
        facts[page] = (
            codes,
            Counter(key[: 3 if writer.is_careless else 4] for key in entries.elements()),
        )
        if page.endswith("cv"):
            sheets = PdfReader(site.out / f"{folder}{page}.pdf").pages
            facts[f"{page}.pdf"] = Counter(CODE.findall(" ".join(s.extract_text() for s in sheets)))
            resume = site.read(f"{folder}{page.removesuffix('cv')}resume.json")
            facts[f"{page} resume"] = Counter(CODE.findall(resume))
    files = json.loads(site.read(f"{folder}_search/index.json"))["recordFiles"]
    records = [r for name in files for r in json.loads(site.read(f"{folder}_search/{name}"))]
    facts["search"] = {(r[0].removeprefix(folder), *CODE.findall(r[1])) for r in records}
    return facts


@pytest.mark.parametrize("seed", range(int(os.environ.get("SCHOLARFOLIO_SEEDS", "2"))))
@pytest.mark.parametrize("is_careless", [False, True])
def test_each_language_holds_the_same_entries_and_papers(tmp_path, seed, is_careless):
    writer = Writer(seed, is_careless=is_careless)
    write_files(tmp_path, writer.files)
    site = build(tmp_path)
    original = facts_of(site, writer, "")
    assert len(original["search"]) > 5
    for language in LATER:
        for name, facts in facts_of(site, writer, f"{language}/").items():
            assert facts == original[name], (language, name)
    if is_careless:
        assert [each for each in site.problems if not re.match(r"\S+\.(de|fr)\.md:\d", each)] == []
        return
    assert site.problems == site.dead_links() == []
    for language, codes in writer.translated.items():
        text = " ".join(site.text(f"{language}/{page}.html") for page in writer.pages)
        assert not codes & {*re.findall(r"(Entry\d+x)(?!übersetzt)", text)}


def test_a_change_of_the_original_reaches_each_language_in_a_rebuild(tmp_path):
    writer = Writer(5, is_careless=False)
    write_files(root := tmp_path / "site", writer.files)
    build(root, out=tmp_path / "warm")
    added = "\n" + fence("{award} Entry999x", ":when: 1999\n:amount: 5")
    changed = [name for name in writer.files if name.startswith("_part") or name.endswith("cv.md")]
    write_files(root, {name: writer.files[name] + added for name in changed})
    warm, cold = build(root, out=tmp_path / "warm"), build(root, out=tmp_path / "cold")
    assert [each for each in differences(warm.out, cold.out) if not each.startswith(".")] == []
    assert facts_of(warm, writer, "de/") == facts_of(warm, writer, "")
