"""HugoBlox, and its earlier versions Wowchemy and Academic."""

import re
from collections.abc import Iterator

from scholarfolio.content.heading_topics import kind_for
from scholarfolio.i18n.labels import is_language_code
from scholarfolio.importers.common import papers
from scholarfolio.importers.common.list_pages import place_entries
from scholarfolio.importers.common.new_site import (
    NewEntry,
    NewPage,
    NewSite,
    Part,
    Prose,
    page_name,
)
from scholarfolio.importers.common.profiles import owner_name
from scholarfolio.importers.common.site_frame import (
    add_to_footer,
    follow_menu,
    link_in_footer,
    report_icon,
)
from scholarfolio.importers.hugoblox import items
from scholarfolio.importers.hugoblox.blocks import SECTIONS, Block, add_block, read_blocks
from scholarfolio.importers.hugoblox.people import (
    Profile,
    add_career,
    add_profile,
    join_doubles,
    read_profiles,
)
from scholarfolio.importers.hugoblox.publications import join_papers, read_paper
from scholarfolio.importers.hugoblox.site import Hugo, config_file, mounts_of
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old.data_files import OldFields, OldPage, read_config
from scholarfolio.importers.old.site import Fate, OldSite
from scholarfolio.model.problems import quoted

_SIGNS = re.compile(r"data/authors/.*|content/([\w-]+/)?(authors?|home|publications?)/.*\.md")
_TAXONOMIES = ("authors", "author", "tags", "categories")
#: The pages that the theme's footer links to by itself.
_LEGAL_PAGES = ("privacy", "terms")


def recognises(old: OldSite) -> bool:
    if not (config := config_file(old)):
        return False
    mounts = mounts_of(read_config(old, config).fields)
    mounted = (m.target + p.removeprefix(m.source) for m in mounts for p in old.under(m.source))
    return any(map(_SIGNS.fullmatch, (*old.files, *mounted)))


def read(old: OldSite) -> NewSite:
    site = Hugo(old)
    others = list(_other_languages(site))  # first, since their drafts keep files off the site
    profiles = _read_language(site, [])
    for other in others:
        other.names |= site.names
        _read_language(other, profiles)
        site.new.translations.append(other.new)
    for path in old.files:
        if re.fullmatch(r"[^/]+\.bib", path):
            papers.report_script_input(old, path)
    if site.config.fields.flag("defaultContentLanguageInSubdir"):
        site.new.old_folder = f"/{site.new.language.lower()}"
    return site.new


def _other_languages(site: Hugo) -> Iterator[Hugo]:
    old = site.old
    for language in [each for each in site.languages.settings if each != site.new.language]:
        files = site.files_in(language)
        if language in site.languages.disabled:
            for path in files:
                old.note(path, Fate.HIDDEN, "its language is disabled")
        elif not is_language_code(language.replace("-", "_")):
            for path in files:
                old.note(path, Fate.LOST, f'"{language}" is not the code of a language')
        elif files or old.under(f"data/{language}"):
            other = Hugo(old, site, language)
            other.new.code, other.new.sources = language, set(files)
            yield other


def _read_language(site: Hugo, known: list[Profile]) -> list[Profile]:
    """Read one language, and return its profiles. ``known`` stand in for untranslated ones."""
    everything = list(site.documents)
    profiles = list({each.slug: each for each in (*known, *read_profiles(site))}.values())
    landing, blocks = _take_landing(site)
    shown = [block.content.raw("username", "author") for block in blocks if block.is_biography]
    profiles = join_doubles(site, profiles, [*site.first.pages_of] if site.first else shown[:1])
    if site.first:
        owner = next((p for p in profiles if site.first.pages_of.get(p.slug) == "index"), None)
    else:
        owner = _owner(profiles, blocks)
    home = _add_home(site, owner, landing, is_lab=bool(profiles) and not owner)
    for member in profiles:
        if member is not owner:
            add_career(site, member, add_profile(site, member, is_home=False))
    for block in blocks:
        add_block(site, block, home)
    _add_items(site, blocks)
    for document in [d for d in site.documents if not d.fields.peek("widget")]:
        _add_page(site, document)
    for widget in [d for d in site.documents if d.fields.peek("widget")]:
        widget.skip(Fate.HIDDEN, "a widget that no page showed")
    if owner:
        _add_cv(site, owner)
    if not site.first:
        menu = sorted(site.menu("main"), key=lambda item: item.number("weight") or 0)
        links = [(item.raw("name"), item.raw("url")) for item in menu]
        follow_menu(site.new, links, _parts_of_home(site, blocks))
        _add_footer(site)
    site.add_files(everything)
    return profiles


def _parts_of_home(site: Hugo, blocks: list[Block]) -> list[str]:
    """Name the pages that were parts of the long home page, and so needed no place in the menu."""
    names = [block.listed for block in blocks]
    if site.has_courses:
        names.append("teaching")
    made = (page for page in site.new.pages.values() if not page.old_urls)
    return names + [page.name for page in made if page.name in ("news", "cv")]


def _take_landing(site: Hugo) -> tuple[OldPage, list[Block]]:
    homes = [d for d in site.documents if d.url in ("/", "/home/")]
    blank = OldPage(site.config.path, site.config.fields.wrap(None))
    landing = next((document for document in homes if document.url == "/"), blank)
    for document in homes:
        site.documents.remove(document)
        document.fields.ignore("title", "date", "type", "summary")
    return landing, read_blocks(site, landing, f"{site.content}/home")


def _owner(profiles: list[Profile], blocks: list[Block]) -> Profile | None:
    """Find whom the home page is about. A site with several people and no biography is a lab's."""
    biography = next((block for block in blocks if block.is_biography), None)
    if not biography and len(profiles) > 1:
        return None
    slug = biography.content.raw("username", "author") if biography else ""
    return max(profiles, key=lambda profile: (profile.slug == slug, profile.is_owner), default=None)


def _add_home(site: Hugo, owner: Profile | None, landing: OldPage, is_lab: bool) -> NewPage:
    new = site.new
    title = site.languages.settings[new.language].text("title")
    title = title or site.params.child("hugoblox").child("identity").text("name")
    title = title or site.config.fields.text("title")
    if re.search(r"(?i)^academic$|hugo ?blox|wowchemy|^hugo academic", title):
        title = ""
    new.title = title or owner_name(owner.name if owner else "", site.config)
    if owner:
        home = add_profile(site, owner, is_home=True)
    elif is_lab:
        home = new.pages["index"] = NewPage("index", myst.escape(new.title), landing)
    else:
        home = new.add(NewPage("index", "", landing, front={"name": new.title}))
    home.write(site.markup.body(landing), landing)
    return home


def _add_items(site: Hugo, blocks: list[Block]) -> None:
    new = site.new
    headings = [block.title for block in blocks if block.listed == "projects"]
    are_courses = bool(headings) and all(kind_for(heading) == "course" for heading in headings)
    are_courses = site.has_courses = site.first.has_courses if site.first else are_courses
    pages = site.take(*SECTIONS["projects"])
    courses, projects = (pages, []) if are_courses else ([], pages)
    entries = [items.read_talk(site, talk) for talk in site.take(*SECTIONS["talks"])]
    place_entries(new, entries + [items.read_course(site, course) for course in courses])
    for post in site.take(*SECTIONS["posts"]):
        items.add_project_or_post(site, post, "posts")
    found = [read_paper(site, p) for p in site.take(*SECTIONS["publications"])]
    if site.first:
        join_papers(site, site.first, found)
    else:
        papers.add_publications(new, found)
    for project in projects:
        name = site.steps(project)[-1]
        keys = [p.key for p in new.publications if name in p.origin.fields.texts("projects")]
        items.add_project_or_post(site, project, "projects").front["papers"] = keys
    for name, sections in SECTIONS.items():
        target = "teaching" if name == "projects" and are_courses else name
        used = [section for section in sections if site.old.under(f"{site.content}/{section}")]
        new.stand_ins |= {f"/{section}/": (target, "index") for section in used}


def _add_page(site: Hugo, document: OldPage) -> None:
    new, steps, fields = site.new, site.steps(document) or [""], document.fields
    blocks = read_blocks(site, document, document.folder if "index" in document.stem else "")
    listed = next((name for name, sections in SECTIONS.items() if steps[0] in sections), "")
    has_words = document.body.strip() or any(block.text or not block.listed for block in blocks)
    is_cv = bool(blocks) and all(block.kind.startswith("resume-") for block in blocks)
    if is_cv or (steps[0] in _TAXONOMIES and len(steps) < 3) or (listed and not has_words):
        fields.discard()  # a page that the theme filled, and that we fill too
        new.stand_ins.setdefault(document.url, ("cv" if is_cv else listed, "index"))
        return
    is_section = document.stem == "_index" and not listed and not blocks
    entries = new.pages.pop(listed).parts if listed in new.pages else []
    name = listed or _name(site, [*steps, "index"] if is_section else steps)
    page = site.add_page(document, name)
    for block in blocks:
        add_block(site, block, page)
    page.parts += entries
    page.front["order"] = fields.number("weight") if len(steps) > 1 else None
    fields.ignore("date", "type", "linktitle", "menu")
    if steps[0] == "slides":
        fields.ignore("slides")
        fields.note("title", Fate.DOUBT, "the slides are now one page of text")


def _name(site: Hugo, steps: list[str]) -> str:
    """Name a page. One that lies beside a profile goes into that researcher's tree."""
    folder = "/".join([site.content, *steps[:2]])
    if len(steps) > 2:
        for page in site.new.pages.values():
            if "name" in page.front and page.origin.folder == folder:
                return page.name.removesuffix("index") + page_name(*steps[2:])
    return page_name(*steps)


def _add_cv(site: Hugo, owner: Profile) -> None:
    page = site.new.page("cv", "CV", owner.document)
    add_career(site, owner, page)
    if not page.old_urls:  # made from blocks, whose order suited a home page
        page.parts = _in_cv_order(page.parts)
    if not page.parts:
        del site.new.pages["cv"]


def _in_cv_order(parts: list[Part]) -> list[Part]:
    """Sort a CV's sections: positions, then degrees, then the others as they were."""
    sections: list[list[Part]] = [[]]
    for part in parts:
        if isinstance(part, Prose) and part.text.startswith("## "):
            sections.append([])
        sections[-1].append(part)

    def rank(section: list[Part]) -> tuple[bool, bool]:
        kinds = {part.kind for part in section if isinstance(part, NewEntry)}
        return "position" not in kinds, "education" not in kinds

    return [part for section in sorted(sections, key=rank) for part in section]


def _add_footer(site: Hugo) -> None:
    """Add the copyright notice, its licence, and links to the legal pages."""
    new, params = site.new, site.params
    footer, newest = params.child("footer"), params.child("hugoblox")
    rights = footer.child("copyright") or newest.child("copyright")
    holder, key = (rights, "notice") if rights.raw("notice") else (site.config.fields, "copyright")
    notice = holder.raw(key)
    licence = _licence(rights.child("license") or params.child("copyright_license"))
    if re.match(r"© \{year\} (Me|Your Name)\b", notice):
        holder.note(key, Fate.DEMO, f"{key}: {quoted(notice)}")
    else:
        add_to_footer(new, site.markup, _with_licence(notice, licence), site.config)
    for text in (footer.text("text"), newest.child("footer").text("text")):
        add_to_footer(new, site.markup, text, site.config)
    for page in new.pages.values():
        if page.name in _LEGAL_PAGES and page.old_urls:
            link_in_footer(new, page.old_urls[0], site.config)
    for item in site.menu("footer"):
        link_in_footer(new, item.raw("url"), site.config, item.raw("name"))
    report_icon(new, "assets/media/icon.png", "assets/media/icon.svg", "assets/images/icon.png")
    if logo := site.old.with_stem("assets/media/logo"):
        site.old.note(logo, Fate.LOST, "the site's logo; copy it over and name it as html_logo")


def _with_licence(notice: str, licence: str) -> str:
    if "{license}" not in notice:
        return " ".join(filter(None, [notice, licence]))
    if licence:
        return notice.replace("{license}", licence)
    return re.sub(r"[^.]*\{license\}\.?", "", notice)


def _licence(terms: OldFields) -> str:
    """Write a link to the Creative Commons licence that the settings describe."""
    if not terms.flag("enable"):
        return ""
    code = "by" if terms.flag("allow_commercial") else "by-nc"
    if not terms.flag("allow_derivatives"):
        code += "-nd"
    elif terms.flag("share_alike"):
        code += "-sa"
    return f"[CC {code.upper()} 4.0](https://creativecommons.org/licenses/{code}/4.0/)"
