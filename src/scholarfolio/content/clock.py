"""The day of the build."""

import datetime
import os


def today() -> datetime.date:
    """Return today's date, or the one that ``SOURCE_DATE_EPOCH`` gives."""
    if (epoch := os.environ.get("SOURCE_DATE_EPOCH", "")).isdigit():
        return datetime.datetime.fromtimestamp(int(epoch), datetime.UTC).date()
    return datetime.date.today()
