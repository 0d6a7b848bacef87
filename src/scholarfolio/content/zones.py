"""Time zones: the site's own, and those that people type after a time."""

import datetime
import re
import zoneinfo
from functools import cache

from scholarfolio.model.slugs import without_accents

#: The names that stand for a region's clocks, in summer and in winter.
_REGIONS = {
    "America/New_York": "ET, EST, EDT, Eastern, US Eastern",
    "America/Chicago": "CT, CDT, Central, US Central",
    "America/Denver": "MT, MST, MDT, Mountain",
    "America/Los_Angeles": "PT, PST, PDT, Pacific, US Pacific",
    "America/Anchorage": "AKST, AKDT",
    "America/Sao_Paulo": "BRT, Brasilia",
    "Pacific/Honolulu": "HST",
    "Europe/London": "BST, UK, British",
    "Europe/Lisbon": "WET, WEST",
    "Europe/Berlin": "CET, CEST, MEZ, MESZ, Central European",
    "Europe/Athens": "EET, EEST",
    "Europe/Moscow": "MSK",
    "Africa/Lagos": "WAT",
    "Africa/Nairobi": "EAT",
    "Africa/Johannesburg": "SAST",
    "Asia/Kolkata": "India",
    "Asia/Shanghai": "Beijing, China",
    "Asia/Hong_Kong": "HKT",
    "Asia/Singapore": "SGT",
    "Asia/Seoul": "KST, Korea",
    "Asia/Tokyo": "JST, Japan",
    "Australia/Perth": "AWST",
    "Australia/Sydney": "AET, AEST, AEDT",
    "Pacific/Auckland": "NZT, NZST, NZDT",
    "Etc/GMT+12": "AoE",
    "UTC": "UTC, GMT, Z",
}
_NAMED = {name.lower(): key for key, names in _REGIONS.items() for name in names.split(", ")}
_OFFSET = r"[-+−](\d\d?)(?::?(\d\d))?"
_ENDING = r"(?:\s(?:standard|daylight|summer))?\stime"
#: A pattern for what may be a zone after a time, in verbose mode and ignoring case.
ZONE_PATTERN = rf"""(?:
    (?:utc|gmt)\s?[-+−]\d\d?(?::?\d\d)? | \+\d\d(?::?\d\d)? | -\d{{4}}(?![-./]\d)
  | (?<=\s)-\d\d:\d\d
  | (?:africa|america|asia|atlantic|australia|europe|indian|pacific|us)(?:/[a-z_]+(?:-[a-z]+)*)+
  | (?!(?:to|until)\s)[^\W\d]+(?:\s[^\W\d]+)??{_ENDING}
  | {"|".join(name for name in _NAMED if " " not in name)}
  | (?-i:[A-Z]{{2,5}})(?=\s?(?:$|[,;)]|-\s))
)(?!\w)"""


@cache
def zone_names() -> dict[str, str]:
    """Return each name of the tz database by its lower case, which is alike on every system."""
    names = zoneinfo.available_timezones() - {"localtime", "Factory"}
    return {name.lower(): name for name in sorted(names)}


@cache
def site_zone(name: str) -> datetime.tzinfo | None:
    """Return the zone that ``scholarfolio_timezone`` names, or None if it names none."""
    key = name and zone_names().get(name.strip().lower().replace(" ", "_"))
    return zoneinfo.ZoneInfo(key) if key else None


def zone_meant_by(typed: str) -> str:
    """Return the tz database's name for "CET", "Eastern Time" or "Berlin", or ""."""
    words = re.sub(f"{_ENDING}$", "", without_accents(typed).lower())
    if words in _NAMED:
        return _NAMED[words]
    words = words.replace(" ", "_")
    cities = (key for name, key in zone_names().items() if f"/{name}".endswith(f"/{words}"))
    return next((key for key in cities if "/" in key and not key.startswith("Etc/")), "")


def typed_zone(
    typed: str, moment: datetime.datetime, own: datetime.tzinfo | None
) -> datetime.tzinfo | None:
    """Return the zone that is typed after a time, or None if that is unknown or ambiguous.

    A name that several regions use, such as CST or IST, is known if the site's ``own`` zone has it.
    """
    if offset := re.fullmatch(rf"(?:utc|gmt)? ?{_OFFSET}", typed.lower()):
        length = datetime.timedelta(hours=int(offset[1]), minutes=int(offset[2] or 0))
        is_real = length <= datetime.timedelta(hours=14) and int(offset[2] or 0) < 60
        return datetime.timezone(length if "+" in typed else -length) if is_real else None
    if own and own.tzname(moment) == typed.upper():
        return own
    return zoneinfo.ZoneInfo(key) if (key := zone_meant_by(typed)) else None
