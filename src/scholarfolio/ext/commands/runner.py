"""Running a build for one of our commands, with every warning returned as a Problem."""

import logging
import re
import traceback
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError, SphinxError
from sphinx.util.docutils import docutils_namespace, patch_docutils
from sphinx.util.logging import is_suppressed_warning

from scholarfolio.content.catalog import Catalog
from scholarfolio.ext.build.patches import patched
from scholarfolio.ext.commands.remedies import with_remedy
from scholarfolio.ext.compat import html_builder, sphinx_names
from scholarfolio.ext.core.disk_errors import cause_on_disk
from scholarfolio.ext.core.garbage import collecting_seldom
from scholarfolio.ext.core.log import LoggedWarning, read_warning
from scholarfolio.ext.core.private_reader import PrivateReader
from scholarfolio.ext.core.settings import place_in_conf
from scholarfolio.ext.core.site import Site
from scholarfolio.ext.core.state import BuildRequest, Edition, edition_of
from scholarfolio.ext.core.templates import compile_components
from scholarfolio.ext.markdown.notebook_places import in_its_cell
from scholarfolio.model.problems import Location, Problem, UserError, describe_os_error
from scholarfolio.storage.scratch import scratch_folder

_STOPPED = "conf.py:1: sys.exit() stopped the build; remove it from conf.py or its extension"
_SAMPLE_PAGE = """---
name: Ada Okafor
---
See [this page](index.md), {cite}`key` and $x^2$.

:::{talk} A talk
:when: Mar 2025
:::
"""


@dataclass(frozen=True)
class BuildResult:
    problems: list[Problem]
    catalog: Catalog | None  #: None if the site was not read
    notes: tuple[Problem, ...] = ()


def run_build(
    root: Path, out: Path, doctrees: Path, *, only: Set[str] | None = None
) -> BuildResult:
    request = BuildRequest(only)
    return run_on_site(root, out, doctrees, lambda edition: build_site(edition, request))


def run_build_when_asked(
    root: Path, out: Path, doctrees: Path, wait: Callable[[], Set[str] | None]
) -> BuildResult:
    """Load the site, and then ``wait`` for the pages to write. With None, nothing is built.

    Only pages may have changed since the last build.
    """

    def wait_and_build(edition: Edition) -> None:
        compile_components()
        html_builder.compile_templates(edition.app.builder, ("page.html", "base.html"))
        html_builder.leave_static_files(edition.app.builder)
        if (only := wait()) is not None:
            build_site(edition, BuildRequest(only))

    return run_on_site(root, out, doctrees, wait_and_build)


def warm_up() -> None:
    """Build a site of one page, which loads all that a real build will need."""
    with scratch_folder() as root:
        (root / "conf.py").write_text('extensions = ["scholarfolio"]\n')
        (root / "index.md").write_text(_SAMPLE_PAGE)
        (root / "refs.bib").write_text("@misc{key, title = {Title}}")
        run_build(root, root / "_build", root / "_build" / "doctrees", only=set())


def build_site(edition: Edition, request: BuildRequest) -> None:
    edition.shared.request = request
    edition.app.build()


def read_site(edition: Edition) -> Site:
    """Read and link a site, and write nothing."""
    app = edition.app
    list(app.env.check_dependents(app, set(app.builder.read())))
    return edition.site


def read_catalog(root: Path) -> Catalog:
    """Read a site with its private facts, for a command that adds to the site."""
    with scratch_folder() as scratch:
        result = run_on_site(
            root, scratch / "html", scratch / "doctrees", _read_patched, private=True
        )
    if not result.catalog:
        raise UserError("\n".join(map(str, result.problems)))
    return result.catalog


def _read_patched(edition: Edition) -> None:
    with patched(edition):
        read_site(edition)


def run_on_site(
    root: Path, out: Path, doctrees: Path, work: Callable[[Edition], None], *, private: bool = False
) -> BuildResult:
    """Load a site, give its first edition to ``work``, and return the problems that were logged.

    With ``private``, the site has its private facts, and cannot be built.
    """
    log, application = _Log(), PrivateReader if private else Sphinx
    with collecting_seldom(), _as_user_errors(out), patch_docutils(root), docutils_namespace():
        try:
            with sphinx_names.on_log_setup(log.listen_to):
                app = application(root, root, out, doctrees, "html", status=None, warning=None)
        except SphinxError as error:
            if isinstance(error, ExtensionError) and isinstance(error.__cause__, OSError):
                raise
            return BuildResult([_conf_problem(error, root)], None)
        if "scholarfolio" not in app.extensions:
            raise UserError(
                'conf.py:1: scholarfolio is not loaded; add extensions = ["scholarfolio"]'
            )
        work(edition := edition_of(app.env))
        catalog = edition.site.catalog if hasattr(edition, "site") else None
        problems = {_as_problem(warning, app, catalog) for warning in log.warnings}
    notes = tuple(sorted(in_its_cell(note, root) for note in log.notes))
    return BuildResult(sorted(in_its_cell(each, root) for each in problems), catalog, notes)


class _Log(logging.Handler):
    """A handler that collects our notes, and the warnings that Sphinx would show."""

    def __init__(self) -> None:
        super().__init__(logging.INFO)
        self.warnings: list[LoggedWarning] = []
        self.notes: set[Problem] = set()

    def listen_to(self, app: Sphinx) -> None:
        self._app = app
        logging.getLogger("sphinx").handlers.insert(0, self)  # Sphinx's own rewrite each record

    def emit(self, record: logging.LogRecord) -> None:
        if note := getattr(record, "note", None):
            self.notes.add(note)
        elif record.levelno >= logging.WARNING:
            warning = read_warning(record, self._app)
            kind, _, subtype = warning.type.partition(".")
            if not (
                kind and is_suppressed_warning(kind, subtype, self._app.config.suppress_warnings)
            ):
                self.warnings.append(warning)


@contextmanager
def _as_user_errors(out: Path) -> Iterator[None]:
    try:
        yield
    except SystemExit as stop:  # a site with no home page, a full disk, or conf.py's own code
        raise UserError(stop.code if isinstance(stop.code, str) else _STOPPED) from None
    except (OSError, SphinxError) as error:
        if not (cause := cause_on_disk(error)):
            raise
        raise UserError(describe_os_error(cause, out.parent)) from None


def _as_problem(warning: LoggedWarning, app: Sphinx, catalog: Catalog | None) -> Problem:
    message = with_remedy(warning, Path(app.srcdir), catalog) if catalog else warning.message
    message = message.replace(f"{app.srcdir}/", "").replace(f"{app.srcdir}\\", "")
    return Problem(warning.location or _setting_named_in(message, app), message.strip(), "page")


def _setting_named_in(message: str, app: Sphinx) -> Location:
    """Find the line of conf.py that a warning is about, since Sphinx gives none."""
    names = set(sphinx_names.names_in_conf(app.config))
    named = [word for word in re.findall(r"\w+", message) if word in names and word in app.config]
    return place_in_conf(Path(app.confdir), named[0]) if named else Location("conf.py")


def _conf_problem(error: SphinxError, root: Path) -> Problem:
    cause = error.__cause__ or error
    frames = traceback.extract_tb(cause.__traceback__)
    lines = [frame.lineno for frame in frames if Path(frame.filename) == root.resolve() / "conf.py"]
    line, why = lines[-1] if lines else 1, str(cause if lines else error)
    if isinstance(cause, SyntaxError):
        line, why = cause.lineno, cause.msg
    advice = "conf.py is Python, so check its spelling, quotes, commas and brackets"
    if isinstance(cause, SyntaxError) and re.search("[“”‘’„]", cause.msg):
        advice = 'type straight quotation marks, ", and use a plain-text editor'
    return Problem(Location("conf.py", line or 1), f"{why}; {advice}", "setting")
