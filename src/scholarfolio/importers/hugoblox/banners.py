"""Hero, slider and call-to-action blocks, as a {hero} and {band}s."""

from scholarfolio.content.reading.site_files.files import is_photo
from scholarfolio.importers.common.data_files import OldFields, OldPage
from scholarfolio.importers.hugoblox.site import Hugo
from scholarfolio.importers.markup import myst

KINDS = ("hero", "slider", "cta-card")
_BUTTONS = ("cta", "cta_alt", "primary_action", "secondary_action", "button", "link")


def slides(content: OldFields) -> list[OldFields]:
    return content.each("slides", "item") or content.child("content").each("slides")


def banner(
    site: Hugo, fields: OldFields, design: OldFields, text: str, document: OldPage, *, opens: bool
) -> str:
    """``opens`` says that it is the first thing on its page."""
    title = site.markup.inline(fields.raw("title"), document)
    backdrop = _image(design.child("background"), "image", "media") or fields.text("overlay_img")
    beside = _image(fields, "image", "hero_media")
    # A photo can go behind the words, but what stood beside them is as often a logo.
    if beside and not backdrop and (not opens or is_photo(beside)):
        backdrop, beside = beside, ""
    notes = (fields.child("cta_note").text("label"), fields.child("announcement").text("text"))
    words = site.markup.block("\n\n".join([fields.text("subtitle"), text, *notes]), document, top=3)
    buttons = [
        (each.raw("label", "text"), each.text("url")) for each in map(fields.child, _BUTTONS)
    ]
    buttons.append((fields.raw("cta_label"), fields.text("cta_url")))
    links = (myst.link(site.markup.inline(label, document), to) for label, to in buttons if to)
    picture = beside and f"!{myst.link('', beside)}{{width=240px}}"
    body = "\n\n".join(filter(None, [picture, words, " ".join(links)]))
    if not (title or body or backdrop):
        return ""
    options = {"image": backdrop, "tone": "" if opens else "tint"}
    return myst.directive("hero" if opens else "band", title, options, body)


def _image(fields: OldFields, *keys: str) -> str:
    """Older sites give a file's name, and newer ones a mapping that holds it."""
    return fields.child(keys[0]).text("filename") or fields.text(*keys)
