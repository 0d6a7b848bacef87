"""The values that a lab has added to its front matter, and to the layouts that show it."""

import re

from scholarfolio.importers.common.new_site import NewPage
from scholarfolio.importers.jekyll.lab_template.content import LabContent
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old.data_files import leaves
from scholarfolio.model.slugs import humanize

#: The keys that the template's own layouts read.
_USUAL = {"name", "title", "slug", "url", "image", "links", "aliases", "search", "role", "date"}
_USUAL |= {"description", "affiliation", "author", "member", "tags", "content", "last_modified_at"}
_UNSEEN = re.compile(
    r"(?s)<!--.*?-->|<script.*?</script>|<[a-z][^<>]*>|\{%-?\s*comment.*?endcomment\s*-?%\}"
)
_SHOWN = re.compile(r"(?:\{\{-?|\bfor \w+ in)\s*(?:page|member)\.([\w-]+)")


def add_layout_values(content: LabContent, page: NewPage, usual_layout: str) -> None:
    """Write under a page's text each further value that its old layout showed as words."""
    document, old = page.origin, content.old
    path = old.existing(f"_layouts/{document.fields.raw('layout') or usual_layout}.html")
    source = old.text(path) or "" if path else ""
    source += content.source_of("portrait.html") if usual_layout == "member" else ""
    for key in dict.fromkeys(_SHOWN.findall(_UNSEEN.sub("", source))):
        if key in _USUAL or not (value := document.fields.get(key)):
            continue
        label, markup = myst.escape(humanize(key)), content.site.markup
        if isinstance(value, list):
            lines = (markup.inline(", ".join(leaves(item)), document) for item in value)
            page.write(f"## {label}\n\n" + "\n".join(f"- {line}" for line in lines if line))
        else:
            page.write(f"**{label}:** {markup.inline(', '.join(leaves(value)), document)}")
