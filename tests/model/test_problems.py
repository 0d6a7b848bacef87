import errno

import pytest

from scholarfolio.model.problems import describe_os_error, likely_meant

KNOWN = ("type", "url", "at", "note", "talk", "ada-okafor", "okafor2025tides", "dot.png")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[("tpye", "type"), ("ulr", "url"), ("Talks", "talk"), ("ada", "ada-okafor")],
        *[("okafor2025", "okafor2025tides"), ("okafor2024tides", "okafor2025tides")],
        *[("style", None), ("date", None), ("gone.png", None), ("", None)],
    ],
)
def test_only_a_close_name_is_suggested(typed, meant):
    assert likely_meant(typed, KNOWN) == meant


def test_a_full_disk_has_a_place_and_a_remedy():
    message = describe_os_error(OSError(errno.ENOSPC, "No space left on device"), "_build")
    assert message.startswith("_build: No space left on device; free some space")
