"""academicpages: Jekyll, with a Markdown file for each paper, talk and course."""

import re

from scholarfolio.importers.common import papers
from scholarfolio.importers.common.cv_data import CvReader
from scholarfolio.importers.common.entries import new_entry, take_page
from scholarfolio.importers.common.list_pages import place_entries
from scholarfolio.importers.common.new_site import NewEntry, NewPage, NewSite, page_name
from scholarfolio.importers.common.profiles import Contacts, bare_name, owner_name
from scholarfolio.importers.common.site_frame import follow_menu, report_icon
from scholarfolio.importers.jekyll.academicpages import cv_text
from scholarfolio.importers.jekyll.academicpages.publications import read_paper
from scholarfolio.importers.jekyll.site import Jekyll, in_folder, take_home
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old.data_files import OldPage, read_data
from scholarfolio.importers.old.site import Fate, OldSite
from scholarfolio.model.problems import quoted

#: The keys under ``author`` that name no account.
_ABOUT = {"name", "avatar", "bio", "employer", "location", "pronouns"}
#: The template's list pages, for a copy of the site that lacks their files.
_LISTS = {
    "/publications/": "publications",
    "/talks/": "talks",
    "/teaching/": "teaching",
    "/portfolio/": "projects",
    "/year-archive/": "posts",
}


def recognises(old: OldSite) -> bool:
    has_collections = any(map(old.under, ("_publications", "_talks", "_portfolio")))
    has_menu = bool(old.under("_pages")) and "_data/navigation.yml" in old.files
    return "_config.yml" in old.files and (has_collections or has_menu)


def read(old: OldSite) -> NewSite:
    site = Jekyll(old)
    new, pages = site.new, list(site.documents("pages"))
    for path in old.under("markdown_generator"):
        old.handled.add(path)
        if path.endswith(".bib"):
            papers.report_script_input(old, path)
    _add_home(site, take_home(pages, site.config))
    papers.add_publications(new, [read_paper(site, p) for p in site.documents("publications")])
    cvs = [page for page in pages if page.stem in ("cv", "cv-json")]
    for document in pages:
        if document not in cvs:
            site.add_free_page(document)
    entries = [_entry(site, "talk", talk) for talk in site.documents("talks")]
    entries += [_entry(site, "course", course) for course in site.documents("teaching")]
    place_entries(new, entries)
    for document in site.documents("portfolio"):
        _add_project(site, document)
    for document in site.documents("posts"):
        _add_teaser(site.add_post(document))
    site.add_other_collections({"publications", "talks", "teaching", "portfolio"})
    _add_cv(site, cvs)
    new.stand_ins |= {url: (name,) for url, name in _LISTS.items()}
    if menu := read_data(old, "_data/navigation.yml"):
        follow_menu(new, [(i.raw("title"), i.raw("url")) for i in menu.fields.each("main")])
    _report_authors(old)
    site.add_files()
    report_icon(new, "images/favicon.svg", "images/favicon.ico")
    return new


def _add_home(site: Jekyll, home: OldPage) -> None:
    settings = site.config.fields
    author, contacts = settings.child("author"), Contacts()
    for key in author:
        if key not in _ABOUT:
            contacts.add_account(author, key)

    def plain(key: str) -> str:
        return site.markup.plain(author.text(key), site.config)

    name = owner_name(plain("name") or settings.text("name", "title"), site.config)
    site.new.title = settings.text("title") or name
    bio = site.markup.inline(author.text("bio"), site.config)
    is_role = len(bio) <= 80 and "](" not in bio
    page = site.new.add(NewPage("index", "", site.config, old_urls=home.old_urls))
    page.front = {
        "name": name,
        "role": myst.plain(bio) if is_role else "",
        "affiliation": ", ".join(filter(None, [plain("employer"), plain("location")])),
        "photo": in_folder("images", author.text("avatar")),
        "pronouns": plain("pronouns"),
        "email": contacts.email,
        "aliases": [bare_name(name)] if bare_name(name) != name else [],
        "links": contacts.links,
    }
    page.write("" if is_role else bio)
    home.fields.ignore("title", "excerpt")  # "About me"
    biography, *sections = re.split(r"(?m)^(?=## )", site.markup.body(home, name), maxsplit=1)
    page.write(biography.strip(), home)
    page.write("".join(sections), home)


def _entry(site: Jekyll, kind: str, document: OldPage) -> NewEntry:
    fields, when = document.fields, site.date(document)
    role = site.markup.field(document, "type", "talk_type")
    entry = new_entry(
        kind,
        site.title(document),
        document,
        at=site.markup.inline(fields.text("venue"), document),
        where=site.markup.field(document, "location"),
        when=when[:4] if kind == "course" or when.endswith("-01-01") else when,  # as it was shown
        role=role if kind == "talk" and role != "Talk" else "",
        note=role if kind == "course" else "",
        url=fields.text("link", "talk_url"),
        slides=fields.text("slidesurl", "slides"),
        video=fields.text("videourl", "video"),
    )
    summary = site.markup.block(fields.text("excerpt"), document)
    take_page(site.new, entry, site.markup.body(document), summary)
    return entry


def _add_project(site: Jekyll, document: OldPage) -> None:
    page = site.add_page(document, page_name("projects", document.stem))
    page.front["when"] = site.date(document)
    page.front["links"] = {"website": link} if (link := document.fields.text("link")) else {}
    _add_teaser(page)
    excerpt = site.markup.block(document.fields.raw("excerpt"), document)
    if images := [link for link in myst.LINK.finditer(excerpt) if link["image"]]:
        page.front["image"] = myst.target_of(images[0])


def _add_teaser(page: NewPage) -> None:
    teaser = page.origin.fields.child("header").text("teaser", "image", "overlay_image")
    page.front["image"] = in_folder("images", teaser)


def _add_cv(site: Jekyll, documents: list[OldPage]) -> None:
    """Add the typed CV, or else the JSON one, which a script makes from the typed one."""
    new = site.new
    for document in documents:
        new.stand_ins |= dict.fromkeys(document.old_urls, ("cv", "index"))
        if document.stem == "cv-json":
            document.fields.discard()
        elif cv_text.drop_sample_bullets(document):
            document.skip(Fate.DEMO, "the sample CV")
        else:
            page = new.add(NewPage("cv", site.title(document), document))
            page.old_urls = document.old_urls
            page.parts = cv_text.as_parts(site.markup.body(document, page.title), document)
    if not (data := read_data(site.old, "_data/cv.json")):
        return
    if "GitHub University" in str(data.fields.values):
        data.skip(Fate.DEMO, "the sample CV")
    elif "cv" in new.pages:
        data.skip(Fate.LOST, "a second copy of the CV; the one in _pages is used")
    else:
        page, resume = new.page("cv", "CV", data), CvReader(new, site.markup, data)
        resume.add_person(data.fields.watched().child("basics"), page)
        resume.add_sections(data.fields, page)


def _report_authors(old: OldSite) -> None:
    if authors := read_data(old, "_data/authors.yml"):
        for name in authors.fields:
            if re.fullmatch(r"Name2? Name2?", name):
                authors.fields.note(name, Fate.DEMO, quoted(name))
            else:
                message = f"{quoted(name)}, a guest author; add them under people/"
                authors.fields.note(name, Fate.LOST, message)
