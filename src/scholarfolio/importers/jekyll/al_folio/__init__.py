"""al-folio: Jekyll, with publications in BibTeX and a CV as data."""

import re

from scholarfolio.importers.common.cv_data import CvReader
from scholarfolio.importers.common.entries import is_date, new_entry, take_page
from scholarfolio.importers.common.list_pages import place_entries, require_lists
from scholarfolio.importers.common.new_site import NewEntry, NewPage, NewSite, page_name
from scholarfolio.importers.common.site_frame import add_to_footer, link_in_footer
from scholarfolio.importers.jekyll.al_folio.bibliography import BibFiles
from scholarfolio.importers.jekyll.al_folio.people import add_coauthors, add_home, add_members
from scholarfolio.importers.jekyll.site import Jekyll, in_folder, take_home
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old import samples
from scholarfolio.importers.old.data_files import OldPage, leaves, read_data
from scholarfolio.importers.old.site import Fate, OldSite

_CV_FILES = {"rendercv": "_data/cv.yml", "jsonresume": "assets/json/resume.json"}
#: The sentences of the template's own footer.
_CREDITS = re.compile(
    r"(?s)Powered by <a[^<>]*>Jekyll</a> with <a[^<>]*>al-folio</a> theme\.?"
    r"|(Hosted by <a[^<>]*>GitHub Pages|Photos from <a[^<>]*>Unsplash)</a>\.?"
)


def recognises(old: OldSite) -> bool:
    if "_config.yml" not in old.files:
        return False
    own_settings = re.search(rb"(?m)^(al_folio|first_name) *:", old.data("_config.yml"))
    return bool(own_settings or (old.under("_bibliography") and old.under("_pages")))


def read(old: OldSite) -> NewSite:
    site = Jekyll(old)
    new, pages = site.new, list(site.documents("pages"))
    bibliography = BibFiles(site, pages)
    site.markup.cite, site.tags.list_papers = bibliography.cite, bibliography.listing
    home = add_home(site, take_home(pages, site.config))
    cv = next((page for page in pages if page.fields.raw("layout") == "cv"), None)
    for document in pages:
        if document is not cv:
            _add_page(site, document)
    entries = [_news(site, item) for item in site.documents("news")]
    place_entries(new, entries + [_course(site, item) for item in site.documents("teachings")])
    for document in site.documents("projects"):
        _add_project(site, document)
    for document in site.documents("posts"):
        _add_post(site, document)
    site.add_other_collections({"news", "projects", "teachings"})
    _add_cv(site, cv, home)
    add_coauthors(site)
    _report_unused_data(old)
    new.stand_ins |= {"/blog/": ("posts",), "/news/": ("news",)}
    _follow_menu(site, pages)
    _link_to_all_news(new, home)
    site.add_files()
    bibliography.find_files()
    _add_footer_and_icon(site)
    return new


def _add_footer_and_icon(site: Jekyll) -> None:
    settings = site.config.fields
    add_to_footer(site.new, site.markup, _CREDITS.sub("", settings.raw("footer_text")), site.config)
    if path := settings.raw("impressum_path"):
        link_in_footer(site.new, path, site.config, "Impressum")
    icon = settings.raw("icon")
    if (path := f"assets/img/{icon}") in site.new.files:
        site.new.favicon = path
        site.new.wanted.add(path)
    elif icon.rstrip("\ufe0f") not in ("", "⚛"):
        cause = f"{path} is not in the old site's folder" if "." in icon else f"{icon} is no image"
        message = f"the site's icon: {cause}; add one, and name it as html_favicon"
        settings.note("icon", Fate.LOST, message)


def _add_page(site: Jekyll, document: OldPage) -> None:
    if document.fields.flag("dropdown"):
        document.skip(Fate.LOST, "a dropdown menu; its pages now stand in the menu itself")
    elif "site.data.repositories" in document.body and _has_sample_repositories(site.old):
        document.skip(Fate.DEMO, "a page of the template's sample repositories")
    elif page := site.add_free_page(document):
        _place_in_menu(page)
        if document.fields.each("profiles"):
            add_members(site, page)


def _place_in_menu(page: NewPage) -> None:
    order = page.origin.fields.number("nav_order")
    page.front |= {"order": order} if page.origin.fields.flag("nav") else {"nav": False}


def _follow_menu(site: Jekyll, pages: list[OldPage]) -> None:
    """Show the pages that a dropdown held, and hide lists that had no page in the old menu."""
    new, menu = site.new, [page for page in pages if page.fields.flag("nav")]
    require_lists(new)
    has_blog_tab = site.config.fields.raw("blog_nav_title")  # as older sites ask for it
    orders: dict[str, int | None] = {"blog": None} if has_blog_tab else {}
    for dropdown in menu:
        for child in dropdown.fields.each("children"):
            orders[child.raw("permalink").strip("/")] = dropdown.fields.number("nav_order")
            child.discard()
    for name, page in new.pages.items():
        url = "blog" if name == "posts" else "".join(page.old_urls[:1]).strip("/")
        if url and url in orders:
            page.front.pop("nav", None)
            page.front["order"] = page.front.get("order") or orders[url]
        elif menu and not page.old_urls and "/" not in name:
            page.front["nav"] = False


def _link_to_all_news(new: NewSite, home: NewPage) -> None:
    """Lead from the home page's news to their page, as its heading did, if the menu does not."""
    page = next(
        (page for page in new.pages.values() if page.entries and page.entries[0].kind == "news"),
        None,
    )
    if page and page.front.get("nav") is False:
        link = myst.text_link(new.translate("Show all"), (page.old_urls or ["/news/"])[0])
        for prose in home.prose:
            if re.search(r"\{entries\} news\n:limit: \d+\n:::\Z", prose.text):
                prose.text += f"\n\n{link}"


def _news(site: Jekyll, document: OldPage) -> NewEntry:
    title = "" if document.fields.flag("inline") else site.title(document)
    document.fields.ignore("title")  # an inline item never showed it
    entry = new_entry("news", title, document, when=site.date(document))
    take_page(site.new, entry, site.markup.body(document))
    return entry


def _course(site: Jekyll, document: OldPage) -> NewEntry:
    fields = document.fields
    year, term = fields.raw("year"), fields.raw("term")
    dated = is_date(f"{term} {year}")
    notes = ["" if dated else term, fields.text("instructor"), fields.text("time")]
    entry = new_entry(
        "course",
        site.title(document),
        document,
        when=f"{term} {year}".strip() if dated else year,
        where=fields.text("location"),
        note=site.markup.inline("; ".join(filter(None, notes)), document),
    )
    fields.ignore("course_id")
    rows = []
    for week in fields.each("schedule"):
        links = [myst.link(item.raw("name"), item.raw("url")) for item in week.each("materials")]
        topic = ": ".join(filter(None, [week.raw("topic"), week.raw("description")]))
        cells = [week.raw("week"), week.raw("date"), topic, ", ".join(links)]
        rows.append(f"| {' | '.join(' '.join(c.replace('|', '&#124;').split()) for c in cells)} |")
    if rows:
        title, *names = map(site.new.translate, ("Schedule", "Week", "Date", "Topic", "Materials"))
        head = f"\n\n## {title}\n\n| {' | '.join(names)} |\n|---|---|---|---|\n"
        document.body += head + "\n".join(rows)
    summary = site.markup.block(fields.text("description"), document)
    take_page(site.new, entry, site.markup.body(document), summary)
    return entry


def _add_project(site: Jekyll, document: OldPage) -> None:
    fields = document.fields
    page = site.add_page(document, page_name("projects", re.sub(r"^\d+_", "", document.stem)))
    links = {"website": fields.text("redirect"), "code": fields.text("github")}
    cited = re.findall(r"\{cite:p\}`([^`]+)`", " ".join(part.text for part in page.prose))
    related = re.findall(r"[^,\s]+", ",".join([fields.raw("related_publications"), *cited]))
    page.front |= {
        "image": in_folder("", fields.text("img")),
        "papers": [key for key in dict.fromkeys(related) if key in site.new.keys],
        "tags": fields.texts("category"),
        "links": {label: target for label, target in links.items() if target},
        "order": fields.number("importance"),
    }


def _add_post(site: Jekyll, document: OldPage) -> None:
    fields = document.fields
    authors = [myst.link(each.raw("name"), each.raw("url")) for each in fields.each("authors")]
    if byline := ", ".join(authors) or fields.text("author"):
        document.body = f"{site.new.translate('By {names}', names=byline)}\n\n{document.body}"
    fields.ignore("bibliography")  # every .bib file is searched for what a post cites
    page = site.add_post(document)
    page.front["image"] = in_folder("", fields.text("thumbnail"))
    page.front["links"] = {"url": target} if (target := fields.text("redirect")) else {}


def _add_cv(site: Jekyll, document: OldPage | None, home: NewPage) -> None:
    found = {}
    for name, path in _CV_FILES.items():
        if not (data := read_data(site.old, path)):
            continue
        if samples.is_sample_cv(leaves(data.fields.values)):
            data.skip(Fate.DEMO, "Einstein's CV")
        elif not document:
            data.skip(Fate.HIDDEN, "no page showed this CV")
        else:
            found[name] = data
    if not document:
        return
    page = site.new.add(
        NewPage("cv", site.new.translate("CV"), document, old_urls=document.old_urls)
    )
    document.fields.ignore("title")
    page.front["summary"] = site.markup.field(document, "description")
    _place_in_menu(page)
    page.write(site.markup.body(document))
    if pdf := document.fields.text("cv_pdf").removeprefix("/assets/pdf/"):
        home.front["links"].setdefault("cv", in_folder("" if "/" in pdf else "assets/pdf", pdf))
    is_rendercv = "rendercv" in found and bool(found["rendercv"].fields.peek("cv"))
    wanted = document.fields.raw("cv_format") or ("rendercv" if is_rendercv else "jsonresume")
    chosen = found.get(wanted) or next(iter(found.values()), None)
    for data in found.values():
        if data is chosen:
            _add_cv_sections(CvReader(site.new, site.markup, data), page)
        else:
            data.skip(Fate.HIDDEN, "the CV page showed the other CV file")


def _add_cv_sections(resume: CvReader, page: NewPage) -> None:
    fields = resume.document.fields.watched()
    fields.ignore("locale", "settings", "rendercv_settings", "meta", "$schema")
    person = fields.child("cv") or fields.child("basics")
    resume.add_person(person, page)
    if sections := fields.each("items"):  # the oldest layout: a list of titled sections
        for section in sections:
            section.ignore("type")
            resume.add_section(section.raw("title"), section, "contents", page)
    else:
        resume.add_sections(person.child("sections") or fields, page)


def _has_sample_repositories(old: OldSite) -> bool:
    data = read_data(old, "_data/repositories.yml")
    return bool(data and "torvalds" in data.fields.raw("github_users"))


def _report_unused_data(old: OldSite) -> None:
    if _has_sample_repositories(old):
        old.note("_data/repositories.yml", Fate.DEMO, "sample repositories")
    if venues := read_data(old, "_data/venues.yml"):
        if set(venues.fields) - {"AJP", "PhysRev", "Vision"}:
            venues.skip(Fate.LOST, "venue badges have no links or colours of their own here")
        elif venues.fields:
            venues.skip(Fate.DEMO, "sample venues")
    if "_pages/about_einstein.md" in old.files.keys() - old.handled:
        old.note("_pages/about_einstein.md", Fate.DEMO, "Einstein's biography")
