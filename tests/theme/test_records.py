"""A table of entries and a profile's contacts, in a browser."""

import pytest
from audits import faults

HOME = """
---
name: Ada Okafor
pronouns: she/her
email: ada [at] example.edu
phone: +1 555 0100
address: School of Oceanography, Example University, Leeds
---
:::{entries} grant
:status: past, pending
:columns: when, title, at, number, amount, share
:total:
:::
:::{entries} grant
:layout: compact
:::
"""
CV = """
# CV
:::{grant} Big waves in small harbours
:at: Example Science Foundation
:when: Sep 2019 - Aug 2022
:number: OCE-2412345
:amount: USD 1,200,000
:share: USD 300,000
:::
:::{grant} Tidal futures
:status: pending
:::
"""


@pytest.mark.parametrize("width", [360, 1200])
def test_every_cell_is_on_the_screen_with_its_heading(make_site, visit, width):
    page = visit(
        make_site({"index.md": HOME, "cv.md": CV}), viewport={"width": width, "height": 800}
    )
    share = page.locator("td.sf-column-share").first
    box = share.bounding_box()
    assert box["x"] + box["width"] <= width
    own = share.locator("span").evaluate("each => getComputedStyle(each, '::before').content")
    assert own == ('"Share"' if width < 640 else "none")
    assert faults(page) == []
