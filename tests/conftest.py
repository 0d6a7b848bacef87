import gc
import logging
import os
import pickle
import sys
from functools import cache

import pytest
from filelock import FileLock
from hypothesis import settings
from speed import keep_results
from support import CONF, EXAMPLE_URL, REPO, build, write_files

from scholarfolio.bibliography.library import parse_library
from scholarfolio.starter import installation

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The machine that runs the tests may itself be a host; the sites under test are not on it.
for name in list(os.environ):
    if name.startswith(("GITHUB_", "READTHEDOCS")):
        del os.environ[name]
# Some machines set this, and each command that a test runs would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# The commands that tests run meet the system's own encoding, as a user's do.
os.environ.pop("PYTHONUTF8", None)
# "run.py tests" sets this, and messages would name run.py.
os.environ.pop("SCHOLARFOLIO_COMMAND", None)

#: Where the slowest files are. They go first, in this order, so that no worker is left with one at
#: the end. The first builds the example site, and the second worker does not wait for that.
SLOW = (
    *("tests/theme/test_pages.py", "tests/ext/build/test_rebuilds.py", "tests/theme/"),
    *("tests/preview/", "tests/ext/", "tests/forms/", "tests/test_cases.py", "tests/references/"),
    *("tests/release/", "tests/starter/", "tests/upgrade/", "tests/documents/", "tests/cli/"),
)
#: These make many new sites and never look at a site's wheel, so one serves them all.
ONE_WHEEL = (
    *("tests/cli/", "tests/cv_import/", "tests/importers/", "tests/test_cases.py"),
    *(f"tests/starter/{name}" for name in ("orcid", "test_hosting", "test_init", "test_new")),
)
made_wheel = cache(installation.make_wheel)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(place) for place in SLOW])


@pytest.fixture(scope="session", autouse=True)
def own_cache_folder(tmp_path_factory):
    """Builds keep their caches here, not among those of whoever runs the tests."""
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module", autouse=True)
def cache_folder_of_module(tmp_path_factory):
    """A build looks at every other cache in its folder, so they must not pile up."""
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session", autouse=True)
def less_repeated_work():
    logging.disable(logging.DEBUG)  # Sphinx makes a thousand such records a build, and shows none
    gc.freeze()  # or each full collection would walk all the modules and tests
    gc.set_threshold(200_000, 10)
    with pytest.MonkeyPatch.context() as patch:
        keep_results(patch)
        yield


@pytest.fixture(scope="module", autouse=True)
def one_wheel_for_new_sites(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.node.nodeid.startswith(ONE_WHEEL):
            patch.setattr(installation, "make_wheel", made_wheel)
        yield


@pytest.fixture
def make_site(tmp_path):
    """Write these files as a site and build it."""

    def make(files, builder="html", **settings):
        root = tmp_path / "site"
        write_files(root, {"conf.py": CONF, **files})
        return build(root, builder, **settings)

    return make


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"nothing may skip in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """This repository's own site, built once a run. Tests share it, so they only read it."""
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent  # the run's own, which holds each worker's
    saved = folder / "example.pickle"
    with FileLock(folder / "example.lock"):
        if not saved.exists():
            site = build(REPO, out=folder / "example", html_baseurl=EXAMPLE_URL)
            saved.write_bytes(pickle.dumps(site))
    return pickle.loads(saved.read_bytes())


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
