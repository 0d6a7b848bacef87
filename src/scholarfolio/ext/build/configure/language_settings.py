"""Reading ``scholarfolio_languages``, which decides Sphinx's ``language``."""

import gettext
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from scholarfolio.content.reading.site_files.visibility import Visibility
from scholarfolio.ext.compat import editions
from scholarfolio.ext.core.log import report
from scholarfolio.ext.core.settings import place_in_conf
from scholarfolio.ext.core.state import Edition
from scholarfolio.i18n.labels import Labels, is_language_code, language_code, locale_of
from scholarfolio.i18n.languages import Languages, direction_of, sphinx_language, tag_of
from scholarfolio.model.problems import Problem

_NAME = "scholarfolio_languages"
#: Sphinx writes these, and has no translation of them for many languages.
_SPHINX_LABELS = (
    "Link to this equation",
    "Link to this heading",
    "Link to this image",
    "Link to this table",
)


def read_languages(app: Sphinx) -> tuple[Languages, list[str]]:
    if not (typed := app.config[_NAME]):
        return Languages(), []
    # What is not a list is reported with the other settings.
    items = typed if isinstance(typed, list | tuple) else str(typed).split(",")
    codes: list[str] = []
    refused, complaints = [], []
    for item in (str(each).strip() for each in items):
        code = item if is_language_code(item.replace("-", "_")) else language_code(item) or ""
        if code != item or not code:
            complaints.append(_not_a_code(item, code))
        if tag_of(code) in map(tag_of, codes):
            complaints.append(f'"{item}" is listed twice; keep one')
        elif codes and code and (page := _page_in_folder(Path(app.srcdir), code)):
            refused.append(code)
            complaints.append(
                f'"{code}" is not built, since {page} is where its pages would go; move that, '
                f"and name a translation like research.{code}.md, beside research.md"
            )
        elif code:
            codes.append(code)
    codes = codes or ["en"]
    return Languages(tuple(codes), codes[0], tuple(refused)), complaints


def _page_in_folder(root: Path, code: str) -> str:
    paths = (
        p for end in ("md", "rst") for n in (code, f"{code}/**/*") for p in root.glob(f"{n}.{end}")
    )
    files = sorted(path.relative_to(root).as_posix() for path in paths)
    return next(filter(Visibility(root).is_page, files), "")


def choose_language(app: Sphinx, config: Config) -> None:
    """Set ``language`` to the site's first language, whatever Read the Docs has set."""
    if isinstance(app, editions.TranslationApp):
        editions.use_own_builders(app)
        return
    languages, complaints = read_languages(app)
    where = place_in_conf(Path(app.confdir), _NAME) if complaints else None
    report(Problem(where, f"{_NAME}: {why}", "setting") for why in complaints if where)
    if languages and config.language != (wanted := sphinx_language(languages.first)):
        editions.change_language(app, wanted)


def add_direction_styles(app: Sphinx, edition: Edition) -> None:
    codes = edition.languages.codes or [app.config.language]
    if "rtl" in map(direction_of, codes):
        app.add_css_file("scholarfolio/direction.css", priority=710)


class _OurWords(gettext.NullTranslations):
    def __init__(self, labels: Labels) -> None:
        super().__init__()
        self.labels = labels

    def gettext(self, message: str) -> str:
        return self.labels(message) if message in _SPHINX_LABELS else message


def complete_sphinx_words(app: Sphinx, edition: Edition) -> None:
    if locale_of(app.config.language).language != "en":
        app.translator.add_fallback(_OurWords(edition.labels))


def check_language(app: Sphinx, config: Config) -> None:
    """Report a ``language`` that is no code, and go on with the language that was meant."""
    typed = str(config.language)
    if is_language_code(typed):
        return
    code = language_code(typed)
    config.language = code or "en"
    # "pt-BR" is how the web spells a code, and Read the Docs passes "pt-br".
    if not is_language_code(typed.replace("-", "_")):
        message = f"language {_not_a_code(typed, code)}"
        report([Problem(place_in_conf(Path(app.confdir), "language"), message, "setting")])


def _not_a_code(typed: str, meant: str | None) -> str:
    advice = f'write "{meant}"' if meant else 'write one such as "de", "ja" or "pt_BR"'
    return f'"{typed}" is not a language code; {advice}'
