"""The day of the build."""

import datetime
import os


def today(zone: datetime.tzinfo | None = None) -> datetime.date:
    """Return the date in a zone, or else on this computer. ``SOURCE_DATE_EPOCH`` replaces now."""
    if (epoch := os.environ.get("SOURCE_DATE_EPOCH", "")).isdigit():
        return datetime.datetime.fromtimestamp(int(epoch), zone or datetime.UTC).date()
    return datetime.datetime.now(zone).date()
