"""al-folio's owner, lab members and co-authors."""

import re
from collections import defaultdict
from itertools import product

from scholarfolio.bibliography.library import parse_library
from scholarfolio.importers.common.list_pages import latest_news, section
from scholarfolio.importers.common.new_site import NewPage, page_name
from scholarfolio.importers.common.profiles import Contacts, bare_name, owner_name
from scholarfolio.importers.jekyll.site import Jekyll, in_folder
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old.data_files import OldFields, OldPage, read_data, read_document
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.problems import quoted
from scholarfolio.model.slugs import humanize, slugify

#: Keys of an older _config.yml that name one of the owner's accounts.
_ACCOUNT = re.compile(r"email|(?!disqus|giscus|google|bing)\w+_(username|userid|id|url|profile)")


def add_home(site: Jekyll, home: OldPage) -> NewPage:
    settings, fields = site.config.fields, home.fields
    name = " ".join(filter(None, map(settings.raw, ("first_name", "middle_name", "last_name"))))
    title = "" if settings.raw("title") == "blank" else settings.text("title")
    name = owner_name("" if name == "You R. Name" else name or title, site.config)
    site.new.title = title or name
    contacts, profile = _contacts(site), fields.child("profile")
    subtitle = site.markup.inline(fields.text("subtitle"), home)
    has_links = "](" in subtitle
    page = site.new.add(NewPage("index", "", home, old_urls=home.old_urls))
    page.front = {
        "name": name,
        "role": "" if has_links else re.sub(r"\s*[|⎟│]\s*", " · ", myst.plain(subtitle)),
        "photo": in_folder("assets/img", profile.text("image")),
        "email": contacts.email,
        "aliases": _aliases(settings.child("scholar"), name),
        "links": contacts.links,
        "summary": site.markup.field(home, "description")
        or site.markup.field(site.config, "description"),
    }
    fields.ignore("title")
    page.write(subtitle if has_links else "")
    page.write(site.markup.body(home, name))
    _add_lists(site, page)
    note = settings.text("contact_note") if fields.flag("social") else ""
    address = f"{profile.text('more_info', 'address')}\n\n{note}"
    address = re.sub(r"</p>\s*<p>", "<br>", address)
    page.write(section(site.new.translate("Contact"), site.markup.block(address, home, top=3)))
    return page


def _add_lists(site: Jekyll, page: NewPage) -> None:
    fields, settings = page.origin.fields, site.config.fields

    def add(label: str, listing: str) -> None:
        page.write(section(site.new.translate(label), listing))

    news = fields.child("announcements")
    if fields.flag("news") or news.flag("enabled"):
        limit = (news or settings.child("announcements")).number("limit")
        add("News", latest_news(limit or settings.number("news_limit")))
    posts = fields.child("latest_posts")
    if posts.flag("enabled") or fields.flag("latest_posts"):
        limit = (posts or settings.child("latest_posts")).number("limit") or 3
        add("Latest posts", myst.directive("posts", options={"limit": str(limit)}))
    if fields.flag("selected_papers"):
        options = {"selected": myst.FLAG, "group-by": "none"}
        add("Selected publications", myst.directive("publications", "", options))
    news.discard()
    posts.discard()


def _contacts(site: Jekyll) -> Contacts:
    contacts = Contacts()
    for key in filter(_ACCOUNT.fullmatch, site.config.fields):
        contacts.add_account(site.config.fields, key)
    if not (socials := read_data(site.old, "_data/socials.yml")):
        return contacts
    for key in socials.fields:
        if custom := socials.fields.child(key):
            contacts.add(custom.raw("title"), custom.text("url"))
        elif key == "cv_pdf":
            pdf = socials.fields.raw(key)
            contacts.add("cv", "" if "example_pdf" in pdf else in_folder("assets/pdf", pdf))
        elif key != "rss_icon":
            contacts.add_account(socials.fields, key)
    return contacts


def _aliases(scholar: OldFields, name: str) -> list[str]:
    """Return the owner's other spellings, leaving out those that initials would match anyway."""
    if scholar.raw("last_name") == "Einstein" and "Einstein" not in name:
        return []
    pairs = product(scholar.texts("first_name"), scholar.texts("last_name"))
    return _other_spellings([f"{given} {family}" for given, family in pairs], name)


def _other_spellings(spellings: list[str], name: str) -> list[str]:
    family = name.rpartition(" ")[2]
    initials = rf"{re.escape(name[:1])}\.?( ?\w\.)* {re.escape(family)}"
    return [s for s in dict.fromkeys(spellings) if s != name and not re.fullmatch(initials, s)]


def add_members(site: Jekyll, page: NewPage) -> None:
    """Add the profiles page's people. A name is the first heading or bold text of a biography."""
    for profile in page.origin.fields.each("profiles"):
        path = site.old.existing(f"_pages/{profile.raw('content')}")
        biography = read_document(site.old, path) if path else None
        if not biography or biography.body.lstrip().startswith("Write your biography here"):
            fate = Fate.DEMO if biography else Fate.MISSING
            profile.note("content", fate, profile.raw("content"))
            profile.discard()
            continue
        text = site.markup.body(biography)
        named = re.match(r"#+ (.+)\n*|\*\*(.+?)\*\*", text)
        name = myst.plain(named[1] or named[2]) if named else ""
        if not name:
            name = humanize(biography.stem.removeprefix("about_")).title()
            biography.fields.note("", Fate.DOUBT, f"took the name {quoted(name)} from the file's")
        if slugify(bare_name(name)) == slugify(bare_name(site.new.pages["index"].front["name"])):
            member = page
        else:
            member = site.new.add(NewPage(page_name("people", name, "index"), "", page.origin))
            member.front = {"name": name, "photo": in_folder("assets/img", profile.text("image"))}
        member.write(site.markup.block(biography.body, biography, title=name), biography)
        address = re.sub(r"</p>\s*<p>", "<br>", profile.text("more_info"))
        member.write(site.markup.block(address, page.origin))
    if any(name.startswith("people/") for name in site.new.pages):
        page.write(myst.directive("people"))


def add_coauthors(site: Jekyll) -> None:
    """Add co-authors, so that their names link to their sites. The papers spell each name."""
    if not (data := read_data(site.old, "_data/coauthors.yml")):
        return
    library = parse_library({"refs.bib": site.new.bibliography.decode(errors="replace")})
    by_family = defaultdict(list)
    for author in dict.fromkeys(a for paper in library.papers for a in paper.creators):
        by_family[slugify(author.family)].append(author)
    known = {slugify(bare_name(page.front.get("name", ""))) for page in site.new.pages.values()}
    for family in data.fields:
        for person in data.fields.each(family) or [data.fields.child(family)]:
            given = set(map(slugify, person.texts("firstname")))
            names = [a.display for a in by_family[slugify(family)] if slugify(a.given) in given]
            if not names:
                data.fields.note(family, Fate.HIDDEN, f"{quoted(family)} is on none of the papers")
            elif slugify(name := max(names, key=len)) not in known:
                page = site.new.add(NewPage(page_name("people", name), "", data))
                page.front = {"name": name, "group": "none", "url": person.raw("url")}
                page.front["aliases"] = _other_spellings(names, name)
