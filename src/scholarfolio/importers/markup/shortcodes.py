"""Hugo's and HugoBlox's shortcodes."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.conversion import Conversion, enclosed

_SHORTCODE = re.compile(r"\{\{[<%]\s*(/?)\s*([\w/.-]*\w)(.*?)(/?)\s*[>%]\}\}", re.S)
_ARGUMENT = re.compile(r"""(?:([\w-]+)\s*=\s*)?(?:"((?:\\.|[^"\\])*)"|`([^`]*)`|(\S+))""")
#: The shortcodes that embed another site's page, with its address and a label for the link.
_PAGES = {
    "youtube": ("https://youtu.be/{}", "Video"),
    "vimeo": ("https://vimeo.com/{}", "Video"),
    "tweet": ("https://x.com/i/status/{}", "Post on X"),
    "x": ("https://x.com/i/status/{}", "Post on X"),
    "instagram": ("https://www.instagram.com/p/{}/", "Post on Instagram"),
    "speakerdeck": ("https://speakerdeck.com/player/{}", "Slides"),
}
_FURNITURE = {"toc", "icon", "list_children", "list_tags", "list_categories", "blogdown/postref"}


@dataclass
class Shortcodes:
    #: A profile's slug -> that person's name.
    name_of: Callable[[str], str]
    #: An album's name and the folder of the page that shows it -> its images.
    album: Callable[[str, str], list[str]]

    def protect(self, text: str, job: Conversion) -> str:
        """Unwrap code and mathematics before they are set aside, and keep quoted shortcodes."""
        text = re.sub(
            r"(?s)\{\{([<%])/\*(.*?)\*/([>%])\}\}",
            lambda found: job.shield.hold("{{" + "".join(found.groups()) + "}}"),
            text,
        )
        text = re.sub(r"\{\{[<%]\s*/?\s*math\s*[>%]\}\}", "", text)
        return re.sub(
            r"(?s)\{\{<\s*highlight\s+\"?([\w+#-]+).*?>\}\}\n?(.*?)\s*\{\{<\s*/\s*highlight\s*>\}\}",
            r"\n```\1\n\2\n```\n",
            text,
        )

    def expand(self, text: str, job: Conversion) -> str:
        done, position = "", 0
        while found := _SHORTCODE.search(text, position):
            done += text[position : found.start()]
            inner, position = enclosed(found)
            if not found[1]:
                done += self._convert(found[2], _arguments(found[3]), inner, found[0], job)
        return done + text[position:]

    def _convert(
        self, name: str, arguments: dict[str, str], inner: str, source: str, job: Conversion
    ) -> str:
        def given(*keys: str) -> str:
            return next((arguments[key] for key in keys if arguments.get(key)), "")

        match name:
            case "alert" | "callout":
                return job.admonition(given("0", "type"), inner, given("title"))
            case "figure":
                return job.figure(given("src"), given("caption", "title"), given("alt"))
            case "gallery":
                images = self.album(given("album") or "gallery", job.document.folder)
                items = job.document.fields.each("gallery_item")
                captions = {item.raw("image"): item.raw("caption") for item in items}
                for item in items:
                    item.ignore("album")
                shown = job.gallery([(i, captions.get(i.rpartition("/")[2], "")) for i in images])
                why = "shows images that are not in the old site's folder"
                return shown or job.drop(source, why)
            case "ref" | "relref":
                return given("0", "path")
            case "staticref":
                return myst.link(job.inner(inner), "/" + given("0").lstrip("/"))
            case "button" | "cta":
                label = given("text", "cta_text") or job.inner(inner)
                return myst.link(label, given("url", "cta_link"))
            case "spoiler" | "details":
                return job.dropdown(given("text", "summary", "0"), inner)
            case "mention":
                return self.name_of(given("0"))
            case "hl":
                return f"<mark>{self.expand(inner, job)}</mark>"
            case "diagram":
                job.drop(source, "is kept as its source, not drawn")
                return job.code(inner)
            case "cite" if page := given("page", "0"):
                return job.block(myst.link("", "/" + page.lstrip("/")))
            case "gist":
                return job.embed(f"https://gist.github.com/{given('0')}/{given('1')}")
            case "embed" if given("platform") == "github":
                return job.embed(f"https://github.com/{given('resource')}", given("resource"))
            case "video" | "audio" | "embed" | "gdocs" | "notebook" | "table" | "chart" if (
                target := given("src", "url", "path")
            ):
                return job.embed(target, given("title", "caption"))
        if name in _PAGES and (identifier := given("id", "0")):
            address, label = _PAGES[name]
            return job.embed(address.format(identifier), given("title") or label)
        if name not in _FURNITURE:
            job.drop(source)
        return self.expand(inner, job)


def _arguments(text: str) -> dict[str, str]:
    """Read a shortcode's arguments, by name or by their position from "0"."""
    return {
        name or str(index): quoted.replace('\\"', '"') or raw or bare
        for index, (name, quoted, raw, bare) in enumerate(_ARGUMENT.findall(text))
    }
