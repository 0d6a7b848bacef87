"""Landing pages: widgets in files of their own in older sites, blocks in a list in newer ones."""

import re
from dataclasses import dataclass, replace

from scholarfolio.content.reading.site_files.files import is_photo
from scholarfolio.importers.common.cv_data import CvReader
from scholarfolio.importers.common.list_pages import latest_news, place_entries, section
from scholarfolio.importers.common.new_site import NewPage
from scholarfolio.importers.common.site_frame import add_home_link
from scholarfolio.importers.hugoblox.people import contact_details
from scholarfolio.importers.hugoblox.site import Hugo
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old import samples
from scholarfolio.importers.old.data_files import OldFields, OldPage
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.problems import quoted

#: Each of our lists, and the names that its section of content/ has had.
SECTIONS = {
    "publications": ("publication", "publications"),
    "talks": ("talk", "talks", "event", "events"),
    "projects": ("project", "projects"),
    "posts": ("post", "posts", "blog"),
}
#: The blocks that list a section, and the section that each lists unless it names one.
_LISTS = {
    **{name: name for name in SECTIONS},
    **dict.fromkeys(("featured", "publications_selected"), "publications"),
    **dict.fromkeys(("collection", "pages"), "posts"),
    "portfolio": "projects",
}
_BUTTONS = ("cta", "cta_alt", "primary_action", "secondary_action", "button", "link")


@dataclass
class Block:
    """One section of a landing page."""

    kind: str
    anchor: str
    content: OldFields
    document: OldPage
    text: str
    design: OldFields  #: apart from the block's fields, so that the unused rest is not reported
    is_first: bool

    @property
    def title(self) -> str:
        return self.content.raw("title").replace("&shy;", "").replace("\xad", "")

    @property
    def options(self) -> OldFields:
        """The block's settings, which a widget keeps a level down."""
        return self.content.child("content") or self.content

    @property
    def listed(self) -> str:
        """What the block lists: a key of SECTIONS, another folder of content/, or ""."""
        if self.kind not in _LISTS:
            return ""
        named = self.options.child("filters").texts("folders") or self.options.texts("page_type")
        folder = named[0] if named else _LISTS[self.kind]
        return next((name for name, folders in SECTIONS.items() if folder in folders), folder)

    @property
    def is_biography(self) -> bool:
        return re.match(r"(v1/)?about|(resume-)?biography", self.kind) is not None


def read_blocks(site: Hugo, page: OldPage, folder: str) -> list[Block]:
    """Read the blocks in a page's ``sections``, and the widgets in ``folder``."""
    blocks: list[Block] = []
    for item in page.fields.each("sections"):
        kind, content = item.raw("block"), item.child("content")
        if item.flag("demo") or samples.is_advertisement(kind, str(item.values)):
            item.note("block", Fate.DEMO, f"the {kind} block")
            item.discard()
        else:
            text, design = content.raw("text"), OldFields(site.old, page.path, item.peek("design"))
            blocks.append(Block(kind, item.raw("id"), content, page, text, design, not blocks))
    widgets = [d for d in site.documents if d.folder == folder and d.fields.peek("widget")]
    for widget in sorted(widgets, key=lambda widget: widget.fields.number("weight") or 0):
        site.documents.remove(widget)
        widget.url, fields, kind = page.url, widget.fields, widget.fields.raw("widget")
        if samples.is_advertisement(kind, f"{fields.values} {widget.body}"):
            widget.skip(Fate.DEMO, f"the {kind} widget")
        else:
            design = OldFields(site.old, widget.path, fields.peek("design"))
            blocks.append(Block(kind, widget.stem, fields, widget, widget.body, design, not blocks))
    return blocks


def add_block(site: Hugo, block: Block, page: NewPage) -> None:
    shown_on, heading = page.name, ""
    if block.kind in ("hero", "slider", "cta-card"):
        _add_banners(site, block, page)
    else:
        title = site.markup.inline(block.title, block.document)
        words = "\n\n".join([block.content.text("subtitle"), block.text])
        text = site.markup.block(words, block.document, top=3 if title else 2)
        if block.is_biography or block.kind.startswith("resume-"):  # these show the profile
            block.content.ignore("username", "author")
            _add_button(site, block.content.child("button"))
            if not block.is_biography and page.name == "index":
                _report(block, Fate.DOUBT, "is now on the CV page, as far as the profile has it")
        elif block.kind in ("experience", "accomplishments"):
            shown_on, heading = _add_entries(site, block, page, title), title
        else:
            heading = title
            notes = len(site.old.notes)
            text = section(title, myst.join_blocks(text, _details(site, block, page)))
            if not text and block.title and notes == len(site.old.notes):
                _report(block, Fate.LOST, "has nothing left to show")
        page.write(text, block.document)
    if block.anchor:
        site.new.stand_ins.setdefault(f"{block.document.url}#{block.anchor}", (shown_on,))
        page.anchors.setdefault(block.anchor, heading)


def _report(block: Block, fate: Fate, what: str) -> None:
    """Report a block that is not on its page any more."""
    message = f"the section {quoted(block.title or block.kind)} {what}"
    block.document.note(fate, message, block.content.line("title") if block.title else block.kind)


def _add_button(site: Hugo, button: OldFields) -> None:
    if target := button.text("url"):
        is_cv = re.search(r"(?i)\bcv\b|r[eé]sum[eé]", f"{button.raw('text')} {target}")
        add_home_link(site.new, "cv" if is_cv else button.raw("text"), target)


def _add_banners(site: Hugo, block: Block, page: NewPage) -> None:
    """Add a hero, slider or call-to-action block, as a {hero} and {band}s."""
    slides = block.content.each("slides", "item") or block.content.child("content").each("slides")
    parts = [replace(block, content=each, design=each, text=each.raw("content")) for each in slides]
    opens = block.is_first and block.kind != "cta-card" and not page.shows("{hero}")
    for part in parts or [block]:
        if made := _banner(site, part, opens=opens):
            page.write(made, block.document)
            opens = False


def _banner(site: Hugo, block: Block, *, opens: bool) -> str:
    """Write a {hero} if the banner ``opens`` its page, and else a {band}."""
    fields, design, text, document = block.content, block.design, block.text, block.document
    title = site.markup.inline(fields.raw("title"), document)
    backdrop = _image(design.child("background"), "image", "media") or fields.text("overlay_img")
    beside = _image(fields, "image", "hero_media")
    # A photo can go behind the words, but what stood beside them is as often a logo.
    if beside and not backdrop and (not opens or is_photo(beside)):
        backdrop, beside = beside, ""
    notes = (fields.child("cta_note").text("label"), fields.child("announcement").text("text"))
    words = site.markup.block("\n\n".join([fields.text("subtitle"), text, *notes]), document, top=3)
    buttons = [(b.raw("label", "text"), b.text("url")) for b in map(fields.child, _BUTTONS)]
    buttons.append((fields.raw("cta_label"), fields.text("cta_url")))
    links = (myst.link(site.markup.inline(label, document), to) for label, to in buttons if to)
    picture = f"!{myst.link('', beside)}{{width=240px}}" if beside else ""
    body = myst.join_blocks(picture, words, " ".join(links))
    if not (title or body or backdrop):
        return ""
    options = {"image": backdrop, "tone": "" if opens else "tint"}
    return myst.directive("hero" if opens else "band", title, options, body)


def _image(fields: OldFields, *keys: str) -> str:
    """Read an image's file. Older sites give its name, and newer ones a mapping that holds it."""
    return fields.child(keys[0]).text("filename") or fields.text(*keys)


def _details(site: Hugo, block: Block, page: NewPage) -> str:
    """Write what a block shows below its text."""
    if block.listed in SECTIONS:
        return _listing(site, block)
    if block.listed:  # a section of the owner's own, whose pages stay pages
        pages = [d for d in site.documents if site.steps(d)[:-1] == [block.listed]]
        pages.sort(key=lambda document: str(document.fields.peek("date")), reverse=True)
        return "\n".join(f"- {myst.link(site.title(d), d.url)}" for d in pages)
    if block.kind in ("people", "team-showcase"):
        block.content.discard()
        return myst.directive("people", options={"layout": "portraits"})
    if "contact" in block.kind:
        return contact_details(site, block.options, block.document, page)
    if items := block.content.each("items", "feature"):
        return _features(site, block, items)
    if not block.text and block.kind not in ("markdown", "blank", "custom"):
        message = f"the {block.kind} block {quoted(block.title)} has no equivalent"
        block.content.note("title", Fate.LOST, message)
        block.content.discard()
    return ""


def _add_entries(site: Hugo, block: Block, page: NewPage, title: str) -> str:
    """Add a block's entries, and return the name of the page that holds them.

    Owners also use these blocks for news, grants and degrees, so the heading sets the kind.
    """
    usual = "position" if block.kind == "experience" else "award"
    kind = site.kind_in_block(block.document, block.kind, block.title, usual)
    resume = CvReader(site.new, site.markup, block.document)
    key = next((key for key in ("items", "item", "experience") if block.content.peek(key)), "items")
    if kind != "news":
        home = site.new.page("cv", "CV", block.document) if page.name == "index" else page
        label = site.new.translate("Experience" if block.kind == "experience" else "Awards")
        resume.add_section(block.title or label, block.content, key, home, kind)
        if home is not page and block.anchor and block.anchor not in page.anchors:
            # A redirect cannot see a fragment, so /#experience needs something here to lead to.
            page.write(section(title, myst.directive("entries", kind)), block.document)
        elif home is not page:
            _report(block, Fate.DOUBT, "has moved from the home page to cv.md")
        return home.name
    news = [entry for item in block.content.each(key) for entry in resume.entries(item, kind)]
    place_entries(site.new, news)
    page.write(section(title, latest_news(5)), block.document)
    return page.name


def _listing(site: Hugo, block: Block) -> str:
    filters, count = block.options.child("filters"), block.options.number("count")
    which = {"limit": "" if count == 0 else str(count or 5)}
    tags = {"tags": ", ".join(filters.texts("tags", "tag"))}
    if block.listed == "publications":
        if filters.flag("featured_only") or re.search("featured|selected", block.kind):
            which = {"selected": myst.FLAG}
        return myst.directive("publications", "", {**which, **tags, "group-by": "none"})
    if block.listed == "talks":
        return myst.directive("entries", "talk", which)
    if block.listed == "posts":
        return myst.directive("posts", options=which | tags)
    if site.kind_in_block(block.document, "list", block.title, "entry") == "course":
        return myst.directive("entries", "course")
    return myst.directive("projects", options=tags)


def _features(site: Hugo, block: Block, items: list[OldFields]) -> str:
    if [item.raw("name") for item in items] == ["R", "Statistics", "Photography"]:
        block.content.note("title", Fate.DEMO, "the sample skills")
        block.content.discard()
        return ""
    lines = []
    for item in items:
        words = map(item.text, ("statistic", "name", "title", "description", "text"))
        line = site.markup.inline(": ".join(filter(None, words)), block.document)
        lines.append(f"- {myst.link(line, item.text('url'))}")
    return "\n".join(lines)
