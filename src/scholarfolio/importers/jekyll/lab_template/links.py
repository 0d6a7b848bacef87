"""The template's typed links, such as ``github: ada``, as labels and addresses."""

import re
from collections.abc import Mapping
from typing import Any

from scholarfolio.content.link_kinds import SERVICES, link_kind, service_address
from scholarfolio.importers.jekyll.lab_template.content import from_root
from scholarfolio.importers.old import samples
from scholarfolio.importers.old.data_files import as_text
from scholarfolio.model.contacts import mail_address
from scholarfolio.model.slugs import humanize


def typed_link(types: Mapping[str, Any], kind: str, value: str) -> tuple[str, str]:
    """Return the usual label for a kind of link, and the address that a value stands for.

    The address is "" for a sample, a phone number, or an email that is spelt out.
    """
    known = types.get(kind)
    known = known if isinstance(known, dict) else {}
    service = SERVICES.get(link_kind(kind))
    label = as_text(known.get("text")) or (service.name if service else humanize(kind))
    pattern = as_text(known.get("link"))
    if not value or samples.is_filler(value) or kind == "phone" or pattern.startswith("tel:"):
        return label, ""
    if kind == "email" or pattern.startswith("mailto:"):
        address = mail_address(value.removeprefix("mailto:"))
        return label, f"mailto:{address}" if address else ""
    if re.match(r"https?://", whole := from_root(value)):  # an address where an id belongs
        return label, whole
    if re.search(r".\$(VALUE|LINK)", pattern):
        return label, re.sub(r"\$(VALUE|LINK)", lambda _: value, pattern)
    if service and not pattern:
        return label, service_address(link_kind(kind), value)
    if kind in ("home-page", "website") and re.fullmatch(r"[\w-]+(\.[\w-]+)+", value):
        return label, f"https://{value}"
    return label, whole
