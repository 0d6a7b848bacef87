"""The ways to reach a person, each as it was typed and with its link if it can have one."""

import re
from typing import NamedTuple
from urllib.parse import quote

_ADDRESS = re.compile(r"(?<![^\s<(:])[^\s@<>()\[\]{},;:]+@[\w-]+(?:\.[\w-]+)+(?![^\s>).,;])")
_ONE_NUMBER = re.compile(r"\+?[0-9 ().\u2010-\u2015-]{7,25}")


class Contact(NamedTuple):
    kind: str  #: "email", "phone" or "address"
    text: str
    url: str = ""


def mail_address(typed: str) -> str:
    """Return the address in a typed email, or "" if it is spelt out against spam."""
    found = _ADDRESS.search(typed)
    return found[0] if found else ""


def mail_link(typed: str) -> str:
    address = mail_address(typed)
    return f"mailto:{quote(address, '@+')}" if address else ""


def phone_link(typed: str) -> str:
    """Link one number. The "(0)" of "+44 (0)113" is dialled only without the country's code."""
    if not _ONE_NUMBER.fullmatch(typed):
        return ""
    return "tel:" + re.sub(r"\(0\)|[^+0-9]" if typed.startswith("+") else r"[^0-9]", "", typed)
