"""A lab's own pages: their headings, the home page's opening, the menu and the footer."""

import re
from itertools import cycle

from scholarfolio.importers.common.new_site import NewPage, NewSite, Prose
from scholarfolio.importers.common.site_frame import follow_menu
from scholarfolio.importers.jekyll.lab_template.content import LabContent
from scholarfolio.importers.jekyll.lab_template.links import typed_link
from scholarfolio.importers.jekyll.lab_template.members import accounts
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old import lab_samples
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.problems import quoted
from scholarfolio.model.slugs import slugify

#: A page's own heading, which only comments and breaks between sections may stand before.
_OPENING = re.compile(
    r"((?:\s|<!--(?:(?!-->).)*-->|\{%\s*include section\.html[^%]*%\})*+)"
    r"#(?!#)((?:\{%(?:(?!%\}).)*%\}|[^\n])*+)",
    re.S,
)
_STOCK_ERROR = re.compile(r"Try \[?searching the whole site.*|The page you're looking for may .*")
_OF_LOGOS = re.compile(r"(?i)fund|sponsor|partner|support|collaborat|affiliat|acknowledg")
#: The longest paragraph that suits a hero.
_LEAD = 300


def take_heading(content: LabContent, document: OldPage) -> str:
    """Take the opening heading out of a page's text, and return its words."""
    if not (found := _OPENING.match(document.body)):
        return ""
    document.body = found[1] + document.body[found.end() :]
    return (
        content.site.markup.inline(found[2], document)
        .strip("# ")
        .removeprefix("**")
        .removesuffix("**")
    )


def add_page(content: LabContent, document: OldPage) -> NewPage | None:
    site, fields = content.site, document.fields
    if document.url == "/404.html":
        document.body = _STOCK_ERROR.sub("", document.body)
        return site.add_free_page(document)
    heading = take_heading(content, document)
    if not (page := site.add_free_page(document)):
        return None
    if heading and slugify(myst.plain(heading)) != slugify(myst.plain(page.title)):
        page.front["title"] = myst.plain(page.title) if fields.peek("nav") else ""
    page.title = heading or page.title
    if picture := content.picture(fields.raw("header"), document):
        page.parts.insert(0, Prose(myst.directive("hero", options={"image": picture}), document))
    fields.ignore("nav", "footer")
    return page


def add_home(content: LabContent, document: OldPage) -> None:
    """Add the home page, with a hero that has the old header's picture and words."""
    site, config = content.site, content.site.config
    heading = take_heading(content, document)
    if re.fullmatch(r"Lab Website Template|Your Lab Slogan|\S+'s Website", heading):
        document.note(Fate.DEMO, quoted(heading), heading)
        heading = ""
    title = site.markup.field(config, "title")
    if title in ("", "Lab Website Template"):
        config.fields.note("title", Fate.DOUBT, "the old site has no name; type it in conf.py")
    site.new.title = title or myst.plain(heading) or "Our Lab"
    page = site.new.add(NewPage("index", "", document, old_urls=document.old_urls))
    page.title = myst.escape(site.new.title)
    document.fields.ignore("title", "nav", "footer")
    text, lead = (
        site.markup.body(document),
        site.markup.inline(config.fields.text("subtitle"), config),
    )
    first, _, rest = text.partition("\n\n")
    if not lead and len(myst.plain(first)) <= _LEAD and re.match(r"[\w*]+[^\w.)]|\[[^!]", first):
        lead, text = first, rest
    description = site.markup.field(document, "description") or site.markup.field(
        config, "description"
    )
    is_said = slugify(description) in slugify(myst.plain(heading))
    page.front["summary"] = description if lead or is_said else ""
    lead = lead or ("" if is_said else myst.escape(description))
    header = document if document.fields.peek("header") else config
    picture = content.picture(header.fields.raw("header"), header)
    headline = "" if myst.plain(heading) == site.new.title else heading
    if headline or picture or lead:
        page.write(myst.directive("hero", headline, {"image": picture}, lead))
    page.write(_with_tints(text))


def _with_tints(text: str) -> str:
    """Tint every other band, since pictures alone do not part one from the next."""
    tints = cycle(("\n:tone: tint", ""))
    return re.sub(r"(?m)^:{3,}\{band\}.*(\n:image: .*)?", lambda band: band[0] + next(tints), text)


def show_logos(page: NewPage) -> None:
    """Make a row of logos of each gallery whose heading names funders or partners."""

    def name(found: re.Match[str]) -> str:
        headings = re.findall(r"(?m)^#+ (.*)", found.string[: found.start()]) or [page.title]
        return "{logos}" if _OF_LOGOS.search(headings[-1]) else found[0]

    for prose in page.prose:
        prose.text = re.sub(r"(?<=:::)\{gallery\}", name, prose.text)


def drop_stock_headings(page: NewPage) -> None:
    """Drop the template's headings that would stand over nothing, or over a page's only list."""
    for prose in page.prose:
        prose.text = re.sub(r"(?m)^## Highlights\n+(?=:{3,}\{band\} )", "", prose.text)
        if re.findall(r"(?m)^#+ (.*)", prose.text) == ["All"]:
            prose.text = re.sub(r"(?m)^#+ All\n+", "", prose.text)


def rename(new: NewSite, page: NewPage, name: str) -> None:
    """Move a page to the place where the new site looks for its list."""
    if page.name != "index" and new.pages.get(name, page) is page:
        del new.pages[page.name]
        page.name = name
        new.pages[name] = page


def add_menu(content: LabContent, pages: list[NewPage]) -> None:
    new, settings = content.site.new, content.site.config.fields

    def order(page: NewPage) -> float:
        typed = page.origin.fields.child("nav").raw("order")
        page.origin.fields.child("nav").discard()
        return float(typed) if re.fullmatch(r"-?\d+(\.\d+)?", typed) else 0

    listed = sorted(
        (p for p in pages if p.origin.fields.peek("nav") not in (None, "", "false")), key=order
    )
    items = [("", page.origin.url) for page in listed]
    items += [(item.raw("text"), item.raw("link")) for item in settings.each("nav")]
    follow_menu(new, items)
    for page in pages:
        if items and "order" not in page.front and page.name != "people/index":
            page.front["nav"] = False


def add_frame(content: LabContent) -> None:
    """Bring over the site's address, logo and icon, and the links in its footer."""
    new, old, config = content.site.new, content.old, content.site.config
    if not new.address:
        host = (old.text("CNAME") or "").strip() if "CNAME" in old.files else ""
        readme = old.text("README.md") or "" if "README.md" in old.files else ""
        visit = re.search(r"Visit \*\*\[[^\]]*\]\((https?://[^)\s]+)\)\*\*", readme)
        base_path = new.base_path
        new.set_address(f"https://{host}" if host else visit[1] if visit else "")
        new.base_path = new.base_path or base_path
    names = [member.title for member in content.members]
    for fields, key in accounts(config.fields):
        if lab_samples.is_sample_detail(value := fields.text(key), names):
            fields.note(key, Fate.DEMO, f"{key}: {quoted(value)}")
        elif value:
            label, target = typed_link(content.types, key, value)
            words = myst.text_link(label, target) if target else myst.escape(value)
            new.footer.append(Prose(words, config))

    def own(*paths: str) -> str:
        path = old.existing(*paths)
        return path if path in new.files else ""

    named = config.fields.raw("logo").lstrip("/")
    new.logo = own(named, "images/logo.svg", "images/logo.png", "images/logo.jpg")
    if new.logo:
        message = "the logo stood on the header's picture; see that it shows on white and on black"
        old.note(new.logo, Fate.DOUBT, message)
    new.favicon = own("images/icon.png")
    new.copyright = f"%Y {new.title}"
