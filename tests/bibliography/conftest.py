import pytest

from scholarfolio.bibliography.library import parse_library


@pytest.fixture
def read():
    """The library of one refs.bib."""
    return lambda text: parse_library({"refs.bib": text})


@pytest.fixture
def paper(read):
    """The paper of one entry, which must give no problem."""

    def make(fields="", type="article", title="T"):
        library = read(f"@{type}{{k,\n title = {{{title}}},\n {fields}\n}}")
        assert library.problems == ()
        (only,) = library.papers
        return only

    return make
