"""Posts and projects: their pages, and the lists that show some or all of them."""

from scholarfolio.importers.common.new_site import NewPage, page_name
from scholarfolio.importers.jekyll.lab_template.content import Item, LabContent, from_root
from scholarfolio.importers.jekyll.lab_template.includes import excerpt_of
from scholarfolio.importers.jekyll.lab_template.layouts import add_layout_values, layout_of
from scholarfolio.importers.jekyll.lab_template.links import typed_link
from scholarfolio.importers.jekyll.lab_template.listings import Run
from scholarfolio.importers.jekyll.lab_template.team import Team
from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.conversion import is_remote
from scholarfolio.importers.old.data_files import OldFields
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.problems import quoted
from scholarfolio.model.slugs import slugify, tag_slug, unused


def add_post(content: LabContent, post: Item, team: Team) -> NewPage:
    site, document = content.site, post.page
    page = site.add_post(document)
    if "," in document.fields.raw("tags"):
        page.front["tags"] = _tags(document.fields)
    page.front["image"] = content.picture(document.fields.raw("image"), document)
    excerpt = excerpt_of(document.body)
    if not document.body.replace("<!-- excerpt start -->", "").lstrip().startswith(excerpt):
        is_marked = "<!-- excerpt start -->" in document.body
        summary = site.markup.plain(excerpt, document) if is_marked else ""
        page.front["summary"] = page.front["summary"] or summary
    add_layout_values(content, post, page, "post")
    _credit_authors(content, page, team)
    return page


def add_collected(content: LabContent, item: Item, team: Team) -> None:
    """Add a page of one of the lab's own collections."""
    site, document, layout = content.site, item.page, item.source.removesuffix("s")
    title = site.markup.inline(document.fields.raw("title", "name"), document)
    page = site.add_page(document, page_name(item.source, document.stem), title)
    page.front["image"] = content.picture(document.fields.raw("image"), document)
    page.front |= {"tags": _tags(document.fields), "date": site.date(document)}
    add_layout_values(content, item, page, layout)
    if "page.author" in layout_of(content, page, layout):
        _credit_authors(content, page, team)
    elif author := document.fields.raw("author"):
        document.fields.note("author", Fate.HIDDEN, f"the author {quoted(author)}")


def _credit_authors(content: LabContent, page: NewPage, team: Team) -> None:
    """Name the members who wrote a page in its ``people``, and anyone else under its text."""
    ids: dict[str, str] = {}
    for member in team.profiles:
        ids |= dict.fromkeys(
            map(slugify, (member.title, member.values["slug"])), team.id_of(member)
        )
    typed = [
        *page.origin.fields.texts("member", "member-page"),
        *page.origin.fields.texts("author", "authors"),
    ]
    names = [name.strip() for each in typed for name in each.split(",") if name.strip()]
    page.front["people"] = list(dict.fromkeys(ids[n] for n in map(slugify, names) if n in ids))
    if guests := [name for name in names if slugify(name) not in ids]:
        page.write(content.site.new.translate("By {names}", names=myst.escape(", ".join(guests))))


def _tags(fields: OldFields) -> list[str]:
    tags = (tag.strip() for each in fields.texts("tags") for tag in each.split(","))
    return list(dict.fromkeys(filter(None, tags)))


def add_projects(content: LabContent, runs: list[Run]) -> dict[Item, NewPage]:
    """Add a page for each card that some list showed."""
    shown = dict.fromkeys(item for run in runs for item in run.items)
    for listing in (each for run in runs for each in run.listings):
        for item in listing.items:
            item.page.fields.ignore(*listing.keys)
    content.report_others(shown)
    return {item: _add_project(content, item, order) for order, item in enumerate(shown, 1)}


def _add_project(content: LabContent, item: Item, order: int) -> NewPage:
    site, document, fields = content.site, item.page, item.page.fields.watched()
    fields.ignore("title", "name", "group", "tooltip", "style")
    title = site.markup.inline(item.title, document) or site.new.translate("Project")
    page = site.new.add(NewPage(page_name("projects", myst.plain(title)), title, document))
    link, links = from_root(fields.text("link")), {}
    if is_remote(link):
        links["code" if "github.com/" in link else "website"] = link
    if repo := fields.text("repo"):
        links.setdefault("code", typed_link({}, "github", repo)[1])
    page.front = {
        "summary": site.markup.field(document, "subtitle"),
        "when": site.date(document),
        "image": content.picture(fields.raw("image"), document),
        "tags": _tags(fields),
        "links": links,
        "order": order,
    }
    page.write(site.markup.block(fields.text("description"), document))
    if link and not is_remote(link):
        page.write(myst.link(title, link))
    return page


def write_list(run: Run, pages: dict[Item, NewPage]) -> str:
    """Write a list of posts or projects. A part of them is chosen by a tag, which may be new."""
    chosen = [pages[item] for item in run.items]
    others = [page for page in pages.values() if page not in chosen]
    if not others:
        return myst.directive(run.kind)
    are_latest = run.kind == "posts" and chosen == list(pages.values())[: len(chosen)]
    if are_latest and not any(each.condition or each.is_chosen for each in run.listings):
        return myst.directive(run.kind, options={"limit": str(len(chosen))})
    elsewhere = {tag_slug(tag) for page in others for tag in page.front["tags"]}
    own = [[t for t in page.front["tags"] if tag_slug(t) not in elsewhere] for page in chosen]
    if shared := [tag for tag in own[0] if all(tag in tags for tags in own)]:
        return myst.directive(run.kind, options={"tags": shared[0]})
    groups = {item.page.fields.raw("group") for item in run.items}
    tag = run.heading or (groups.pop() if len(groups) == 1 else "") or run.label or run.kind
    tag = " ".join(tag.replace(",", " ").split())
    tag = tag if tag_slug(tag) not in elsewhere else unused(tag_slug(tag), elsewhere)
    for page in chosen:
        page.front["tags"] = [*(t for t in page.front["tags"] if tag_slug(t) != tag_slug(tag)), tag]
    message = f"the {run.kind} of this list now have the tag {quoted(tag)}, which chooses them"
    run.page.origin.note(Fate.DOUBT, message, run.listings[0].condition or run.heading)
    return myst.directive(run.kind, options={"tags": tag})
