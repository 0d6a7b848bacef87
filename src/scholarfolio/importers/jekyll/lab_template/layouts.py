"""The values that a lab has added to its front matter, and to the layouts that show it."""

import re

from scholarfolio.importers.common.new_site import NewPage
from scholarfolio.importers.jekyll.lab_template.content import Item, LabContent
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old.data_files import leaves
from scholarfolio.model.slugs import humanize

#: The keys that the template's own layouts read.
_USUAL = {"name", "title", "slug", "url", "image", "links", "aliases", "search", "role", "date"}
_USUAL |= {"description", "affiliation", "author", "member", "tags", "content", "last_modified_at"}
_USUAL |= {"group"}
_UNSEEN = re.compile(
    r"(?s)<!--.*?-->|<script.*?</script>|<[a-z][^<>]*>|\{%-?\s*comment.*?endcomment\s*-?%\}"
)
_SHOWN = re.compile(r"(?:\{\{-?|\bfor \w+ in)\s*(?:page|member)\.([\w-]+)")


def layout_of(content: LabContent, page: NewPage, usual: str) -> str:
    """Return the text of a page's old layout, or "" if the site has no such file."""
    path = content.old.existing(f"_layouts/{page.origin.fields.raw('layout') or usual}.html")
    return content.old.text(path) or "" if path else ""


def add_layout_values(content: LabContent, item: Item, page: NewPage, usual_layout: str) -> None:
    """Write under a page's text each further value that its old layout or a list showed."""
    document, source = page.origin, layout_of(content, page, usual_layout)
    source += content.source_of("portrait.html") if usual_layout == "member" else ""
    for key in dict.fromkeys([*_SHOWN.findall(_UNSEEN.sub("", source)), *item.listed_keys]):
        if key in _USUAL or not (value := document.fields.get(key)):
            continue
        label, markup = myst.escape(humanize(key)), content.site.markup
        if key in ("bio", "biography") and isinstance(value, str):
            page.write("" if value.strip() in document.body else markup.block(value, document))
        elif isinstance(value, list):
            lines = (markup.inline(", ".join(leaves(each)), document) for each in value)
            page.write(f"## {label}\n\n" + "\n".join(f"- {line}" for line in lines if line))
        else:
            page.write(f"**{label}:** {markup.inline(', '.join(leaves(value)), document)}")
