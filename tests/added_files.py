"""Adding a file to a small site through the command, and the invented texts for that."""

import re

from support import write_files

ADA = "people/ada-okafor"
CV = """\
# Ada Okafor

ada@example.org

Mobile: +44 7700 900123

## Education

- 2012 - 2016: PhD in Oceanography, University of Eastwold

## Talks

- 2024: "Tides in teacups", Harbour Society, Oslo
- 2021: "Salt and silt", Estuary Forum, Cork

## Publications

1. Okafor, A., & Wen, L. (2025). Late interaction for sparse retrieval. *Journal of Examples*, 3(1), 1-9.
2. Okafor, A. (2026). A secret theory of brine pools. Manuscript under review.

## Languages

Igbo, English and Norwegian
"""


def entry(kind, title, when="", **options):
    lines = (f":{name}: {value}\n" for name, value in {**options, "when": when}.items() if value)
    return f":::{{{kind}}} {title}\n{''.join(lines)}:::\n"


def save(site, name, content):
    write_files(site.root.parent, {name: content})
    return site.root.parent / name


def add(site, name, content=None, folder=ADA):
    """Add a file, and then again, which must change nothing. Give the first run's result."""
    file = site.root.parent / name if content is None else save(site, name, content)
    result = site.ok("add", file, "--offline", folder=folder)
    saved = site.snapshot()
    assert "Nothing to add" in site.ok("add", file, "--offline", folder=folder).out
    assert site.snapshot() == saved
    return result


def page(site, name="cv.md", folder=ADA):
    return (site.root / folder / name).read_bytes().decode()


def outline(text):
    """The headings and the titles of entries, in order."""
    return [a or b for a, b in re.findall(r"(?m)^(#+ .*?)\r?$|^:::\{\w+\} (.*?)\r?$", text)]


def reviewed_lines(site, folder=ADA):
    """The line of the site that each place on the review page names."""
    review = page(site, "_private/import-review.html", folder)
    places = re.findall(r'<a href="[^"#]+">([^<]+):(\d+)</a>', review)
    return [page(site, file, ".").splitlines()[int(line) - 1] for file, line in places]
