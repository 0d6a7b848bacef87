"""Running a build for one of our commands, with every warning returned as a Problem."""

import io
import logging
import re
import traceback
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError, SphinxError
from sphinx.util.console import nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils

from scholarfolio.content.catalog import Catalog
from scholarfolio.ext.compat import html_builder, sphinx_names
from scholarfolio.ext.components.templates import compile_components
from scholarfolio.ext.disk_errors import cause_on_disk
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.remedies import with_remedy
from scholarfolio.ext.report import logger
from scholarfolio.ext.settings import place_in_conf
from scholarfolio.model.problems import Location, Problem, UserError, describe_os_error
from scholarfolio.storage.scratch import scratch_folder

_WARNING = re.compile(
    r"(?:(?P<file>.+?)(?::(?P<line>\d*))?: )??(?:WARNING|ERROR|CRITICAL|SEVERE): "
    r"(?P<message>.*?)(?: \[(?P<type>[\w.*-]+)\])?\s*",
    re.DOTALL,
)


@dataclass(frozen=True)
class BuildResult:
    problems: list[Problem]
    catalog: Catalog | None  #: None if the site was not read
    notes: tuple[Problem, ...] = ()


class _Warnings(io.StringIO):
    """Sphinx writes each warning in one call, however many lines it has."""

    def __init__(self) -> None:
        super().__init__()
        self.items: list[str] = []

    def write(self, text: str) -> int:
        self.items.append(text)
        return len(text)


@contextmanager
def _collecting_notes() -> Iterator[set[Problem]]:
    notes: set[Problem] = set()

    def keep(record: logging.LogRecord) -> bool:
        if note := getattr(record, "note", None):
            notes.add(note)
        return True

    logger.logger.addFilter(keep)
    try:
        yield notes
    finally:
        logger.logger.removeFilter(keep)


@contextmanager
def _explaining_disk_errors(out: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, SphinxError) as error:
        if not (cause := cause_on_disk(error)):
            raise
        raise UserError(describe_os_error(cause, out.parent)) from None


def warm_up() -> None:
    """Build a site of one page, which loads all that a real build will need."""
    with scratch_folder() as root:
        (root / "conf.py").write_text('extensions = ["scholarfolio"]\n')
        (root / "index.md").write_text("---\nname: Ada Okafor\n---\n")
        (root / "refs.bib").write_text("@misc{key, title = {Title}}")
        run_build(root, root / "_build", root / "_build" / "doctrees", only=set())


def run_build_when_asked(
    root: Path, out: Path, doctrees: Path, wait: Callable[[], Set[str] | None]
) -> BuildResult:
    """Load the site, and then ``wait`` for the pages to write. With None, nothing is built."""

    def build(app: Sphinx) -> None:
        compile_components()
        html_builder.compile_templates(app.builder, ("page.html", "base.html"))
        if (only := wait()) is not None:
            domain_of(app.env).only = only
            app.build()

    return run_build(root, out, doctrees, instead=build)


def run_build(
    root: Path,
    out: Path,
    doctrees: Path,
    *,
    only: Set[str] | None = None,
    search: bool = True,
    instead: Callable[[Sphinx], None] = Sphinx.build,
) -> BuildResult:
    """``instead`` is run in place of the build."""
    nocolor()
    warnings = _Warnings()
    with (
        _explaining_disk_errors(out),
        patch_docutils(root),
        docutils_namespace(),
        _collecting_notes() as notes,
    ):
        try:
            app = Sphinx(root, root, out, doctrees, "html", status=None, warning=warnings)
        except SphinxError as error:
            if isinstance(error, ExtensionError) and isinstance(error.__cause__, OSError):
                raise
            return BuildResult([_conf_problem(error, root)], None)
        if "scholarfolio" not in app.extensions:
            raise UserError(
                'conf.py:1: scholarfolio is not loaded; add extensions = ["scholarfolio"]'
            )
        domain = domain_of(app.env)
        domain.only, domain.wants_search = only, search
        try:
            instead(app)
        except SystemExit as stop:  # no home page
            raise UserError(str(stop)) from None
        problems = {_problem(text, app) for text in warnings.items if text.strip()}
    catalog = domain.site.catalog if hasattr(domain, "site") else None
    return BuildResult(sorted(problems), catalog, tuple(sorted(notes)))


def _problem(text: str, app: Sphinx) -> Problem:
    text = text.replace(f"{app.srcdir}/", "").replace(f"{app.srcdir}\\", "")
    if not (found := _WARNING.fullmatch(text)):
        return Problem(Location("conf.py"), text, "setting")
    where = Location((found["file"] or "conf.py").replace("\\", "/"), int(found["line"] or 1) or 1)
    if not found["file"]:
        where = _setting_named_in(found["message"], app)
    is_ours = (found["type"] or "").startswith("scholarfolio.")
    return Problem(
        where, found["message"] if is_ours else with_remedy(found["message"], where, app), "page"
    )


def _setting_named_in(message: str, app: Sphinx) -> Location:
    """Sphinx gives no line for a warning about a setting."""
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
    return Problem(Location("conf.py", line or 1), f"{why}; {advice}", "setting")
