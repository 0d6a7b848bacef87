"""The Liquid tags and includes that Jekyll, its plug-ins, al-folio and academicpages add."""

import posixpath
import re
from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from scholarfolio.content.reading.site_files.files import IMAGE_SUFFIXES
from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.conversion import Conversion
from scholarfolio.importers.markup.liquid import LISTS, YEAR_OF_LOOP, Liquid, LiquidNode, parse
from scholarfolio.importers.markup.liquid_values import Scope
from scholarfolio.importers.old.data_files import OldFields, read_document
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.problems import quoted

_INCLUDED_LISTS = {
    "news": LISTS["news"],
    "courses": LISTS["teaching"],
    "latest_posts": myst.directive("posts", options={"limit": "3"}),
    "selected_papers": myst.directive("publications", options={"selected": myst.FLAG}),
}
#: The includes that draw the old theme's frame, which the new theme has in its own way.
_FURNITURE = {"base_path", "toc", "bib_search", "pagination", "group-by-array", "social"}
#: A character that Unicode reserves for a program's internal use.
_DOLLAR = "\ufdd6"
#: An option of jekyll-scholar, whose value runs up to the next option.
_OPTION = re.compile(r"(?s)(?<!\S)--?([a-zA-Z][\w-]*)[\s=]*(.*?)\s*(?=(?<!\S)--?[a-zA-Z]|\Z)")


@dataclass
class JekyllTags:
    site: Mapping[str, Any]
    #: Writes the list for a ``bibliography`` tag, from its options by their long names.
    list_papers: Callable[[dict[str, str], Conversion, str], str] = lambda *_: LISTS["publications"]

    def protect(self, text: str, job: Conversion) -> str:
        """Convert ``raw`` and ``highlight``, which Jekyll reads even inside code."""

        def raw(found: re.Match[str]) -> str:
            return re.sub(r"\{[{%]", lambda brace: job.shield.hold(brace[0]), found[1])

        text = re.sub(r"(?s)\{%-?\s*raw\s*-?%\}\n?(.*?)\{%-?\s*endraw\s*-?%\}", raw, text)
        return re.sub(
            r"(?s)\{%-?\s*highlight\s+([\w+#-]+).*?%\}\n?(.*?)\s*\{%-?\s*endhighlight\s*-?%\}",
            r"\n```\1\n\2\n```\n",
            text,
        )

    def expand(self, text: str, job: Conversion) -> str:
        page = {**job.document.fields.values, "url": job.document.url}
        page.setdefault("slug", job.document.stem)
        job.document.fields.ignore(*re.findall(r"\bpage\.(\w+)", text))
        variables = ChainMap[str, Any]({}, {"site": self.site, "page": page, "base_path": ""})
        liquid = Liquid(job, self.scope(variables), self._tag, self.turn)
        return liquid.render(parse(text.replace(_DOLLAR, "$")))

    def hide_dollars(self, text: str) -> str:
        """Keep the "$" in tags, such as that of a pattern, from being read as a formula's."""
        return re.sub(r"(?s)\{%.*?%\}", lambda tag: tag[0].replace("$", _DOLLAR), text)

    def scope(self, variables: ChainMap[str, Any]) -> Scope:
        return Scope(variables)

    def turn(self, item: Any, text: str, job: Conversion) -> str:
        """Give what stands for the text that a loop wrote for one item."""
        return text

    def _tag(self, liquid: Liquid, node: LiquidNode) -> str:
        job, words = liquid.job, node.arguments.split() or [""]
        match node.name:
            case "include" | "include_relative":
                named = re.match(r"(?s)(?:\{\{.*?\}\}|\S)*", node.arguments)
                return self.include(liquid, node, liquid.render(parse(named[0] if named else "")))
            case "link":
                return f"/{words[0].lstrip('/')}"
            case "post_url":
                return f"/_posts/{words[0].lstrip('/')}"
            case "cite" | "reference":
                keys = re.split(r"(?:^|\s)-", node.arguments)[0].split()
                return job.citation(keys, node.source)
            case "bibliography":
                return self._bibliography(liquid, node)
            case "details":
                return job.dropdown(node.arguments, liquid.render(node.children))
            case "tab":
                return job.dropdown(" ".join(words[1:]), liquid.render(node.children))
            case "tabs":
                return ""
            case "quote":
                quotation = job.inner(liquid.render(node.children))
                source = job.citation(words[:1], node.source)
                return job.block(re.sub(r"(?m)^", "> ", f"{quotation} {source}"))
            case "twitter" | "youtube" if "://" in words[0]:
                return job.embed(words[0].strip("\"'"))
            case "gist":
                return job.embed(f"https://gist.github.com/{words[0]}")
            case "jupyter_notebook":
                return job.embed(str(liquid.scope.value(words[0])))
        return "" if node.name.startswith("end") else job.drop(node.source)

    def include(self, liquid: Liquid, node: LiquidNode, file: str) -> str:
        """Convert one of al-folio's or academicpages' includes."""
        job, values = liquid.job, liquid.scope.parameters(node.arguments)
        name = posixpath.splitext(file)[0]
        source = values.get("path") or values.get("image_path") or values.get("url", "")
        source = source if ":" in source or source.startswith("/") else f"/{source}"
        if name == "figure" and source != "/":
            alt = values.get("alt") or values.get("title", "")
            return job.figure(source, values.get("caption", ""), alt)
        if name == "gallery" and (items := job.document.fields.each(values.get("id", "gallery"))):
            return job.gallery([*map(_gallery_picture, items)], values.get("caption", ""))
        if name == "video" and values.get("provider") == "youtube":
            return job.embed(f"https://youtu.be/{values.get('id', '')}", "Video")
        if name in ("video", "audio") and source != "/":
            return job.embed(source, values.get("caption") or values.get("title") or name.title())
        if name.startswith("repository/") and values:
            target = values.get("repository") or values.get("username", "")
            return job.embed(f"https://github.com/{target}", target)
        if name in _INCLUDED_LISTS or name in _FURNITURE:
            return job.block(_INCLUDED_LISTS.get(name, ""))
        return self.own_include(liquid, node, file)

    def own_include(
        self,
        liquid: Liquid,
        node: LiquidNode,
        file: str,
        suffixes: tuple[str, ...] = (".md",),
        given: Mapping[str, Any] | None = None,
    ) -> str:
        """Convert text that the owner keeps in a file of its own, with the tag's parameters."""
        job, old = liquid.job, liquid.job.document.fields.old
        folder = "_includes" if node.name == "include" else job.document.folder
        path = posixpath.normpath(posixpath.join(folder, file))
        within = liquid.scope.variables.get("included files", ())
        readable = path.endswith(suffixes) and path in old.files and path not in within
        if not (included := read_document(old, path) if readable else None):
            return job.drop(node.source)
        given = given or liquid.scope.arguments(node.arguments)
        scope = {"include": given, "included files": (*within, path)}
        text = job.shield.hold_code(self.protect(included.body, job))
        if path.endswith(".html"):  # its indents mean nothing, but Markdown would see code
            job = replace(job, document=included)
            text = re.sub(r"(?m)^[ \t]+", "", re.sub(r"(?s)<!--.*?-->", "", text))
        inner = replace(liquid, job=job, scope=liquid.scope.with_variables(scope), loops=0)
        return inner.render(parse(text))

    def _bibliography(self, liquid: Liquid, node: LiquidNode) -> str:
        if "--cited" in node.arguments:
            return ""  # a citation links to its paper's page, or to a footnote
        # A loop's year is dropped, since one list has all years under their headings.
        typed = _OPTION.findall(liquid.render(parse(YEAR_OF_LOOP.sub("", node.arguments))))
        names = {"f": "file", "q": "query", "m": "max"}
        options = {names.get(name, name): value.strip("\"'") for name, value in typed}
        return liquid.job.block(self.list_papers(options, liquid.job, node.source))


def _gallery_picture(item: OldFields) -> tuple[str, str]:
    """Return an item's picture, the large one if ``url`` names it, and its caption."""
    large, small = item.raw("url"), item.raw("image_path")
    is_picture = large.lower().endswith(IMAGE_SUFFIXES)
    source = large if is_picture else small
    if large and not is_picture:
        item.note("url", Fate.LOST, f"the gallery's link to {quoted(large)} is left out")
    is_whole = ":" in source or source.startswith("/")
    source = source if is_whole else "/images/" + source.removeprefix("images/")
    return source, item.raw("title", "alt")
