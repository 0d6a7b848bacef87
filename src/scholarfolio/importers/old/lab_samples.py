"""Telling Lab Website Template's sample people, papers and pictures from a lab's own."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import Any

from scholarfolio.importers.old.site import OldSite

#: The start of the SHA-256 of each picture that a release has had. Labs reuse the files' names.
_PICTURES = """
c57b60a19610 761b7cbffbd8 573d5e27f36f a38dda670c8a 7d06a179dd53 6d0db9f5c4ce 21f2b0fed059
28f49e1e21d6 d162de3d5c52 f7114247894a 276a0f896a50 be4f11230255 14c6c25930c4 926bb8a57d90
c591c876ce69 eebfa72b92a0 ebc06537113c cdfa7623308a 6f01b94be1ed eff09ef955ac abbbc5784e14
989dcc89683d 829a56483a92 257548ea6e6f b3dd02323112
"""
_MEMBERS = re.compile(r"Jane Smith|John Doe|Sarah Johnson|Anne Chovie|Felix Cited|Upton O\.? Goode")
#: The samples' details, which stay in a profile that began as a copy of one.
_DETAILS = re.compile(
    r"J\.? Smith|[AF]\.? (Chovie|Cited)|U\.? (O\. )?Goode|john-doe|sarah\.?johnson(@gmail\.com)?"
    r"|(https://)?(janesmith|annechovie|felixcited)\.com|anne-chovie|felixcited|uptonogoode"
    r"|anne@chovie\.com|felix@cited\.com|upton@ogoode\.com|Jane Smith"
)
#: The sample papers and accounts are real ones, of the template's maker.
_MAKER = re.compile(r"\bCasey\b.*\bGreene\b")
_MAKERS_ORCID = "0000-0001-8713-9213"
_MAKERS_ACCOUNTS = (_MAKERS_ORCID, "ETJoidYAAAAJ")
#: The paper that the template's own page of research highlights.
HIGHLIGHT = "Open collaborative writing with Manubot"
#: The ORCID records whose papers the template lists at first, with their owners.
_RECORDS = {_MAKERS_ORCID: "Greene", "0000-0002-4655-3773": "Rubinetti"}
_PAPERS = ("10.1371/journal.pcbi.1007128", "10.1016/j.csbj.2020.05.017", "10.7554/elife.32822")


def sample_pictures(old: OldSite) -> set[str]:
    """Find the pictures that are the template's own, byte for byte."""
    known = _PICTURES.split()
    small = (path for path in old.under("images") if old.files[path].stat().st_size < 3_000_000)
    return {p for p in small if hashlib.sha256(old.files[p].read_bytes()).hexdigest()[:12] in known}


def is_sample_member(name: str, profile: str) -> bool:
    """Tell whether a member is a sample. The names are common, so the text must match too."""
    return bool(_MEMBERS.fullmatch(name) and re.search(r"(?i)lorem ipsum|is a good dog", profile))


def is_sample_detail(value: str, names: Iterable[str]) -> bool:
    """Tell whether an alias or account is a sample's, and so does not belong to these people."""
    names = list(names)
    if value in _MAKERS_ACCOUNTS:
        return not any(map(_MAKER.search, names))
    families = [word.lower() for name in names for word in name.split()[-1:]]
    return bool(_DETAILS.fullmatch(value)) and not any(f in value.lower() for f in families)


def is_sample_citation(values: Mapping[str, Any], members: Iterable[str]) -> bool:
    """Tell whether a citation came with the template, and has none of the members as an author."""
    is_shipped = str(values.get("id")).lower().endswith(_PAPERS)
    authors, owner = values.get("authors"), _RECORDS.get(str(values.get("orcid")))
    # A lab's own entry that began as a copy of a sample may still name the record.
    if not (is_shipped or (owner and (not authors or owner in str(authors)))):
        return False
    authors = [str(author).split() for author in authors] if isinstance(authors, list) else []
    ends = {(words[0], words[-1]) for words in authors if words}
    return not any(
        _MAKER.search(name) or (name.split()[0], name.split()[-1]) in ends for name in members
    )
