"""Finding the font that a design asks for, or one with the same metrics."""

from pathlib import Path

from scholarfolio.documents.font_metrics import KNOWN_FONTS, metrics_of, usual_spelling
from scholarfolio.documents.pdf.compiler import Typefaces
from scholarfolio.documents.pdf.fonts import hosting_files_without
from scholarfolio.model.design import DesignChoice
from scholarfolio.model.problems import Problem, did_you_mean


def find_font(
    choice: DesignChoice, typefaces: Typefaces, root: Path
) -> tuple[str | None, tuple[Problem, ...]]:
    """Return the family to set a PDF in, "" for the standard one or None for none, and remarks."""
    if not (font := usual_spelling(choice.font)):
        return "", ()
    if font in typefaces.embedded.families():
        return font, ()
    metrics, installed = metrics_of(font), typefaces.installed.families()
    by_folded = {name.casefold(): name for name in installed}
    usable = (by_folded.get(name.casefold()) for name in (font, *metrics.families))
    if not (family := next(filter(None, usable), None)):
        message = f'the font "{font}" is not installed, so no PDF was made; '
        return None, (Problem(choice.location, message + _remedy(font, installed), "cv"),)
    notes = []
    if family.casefold() != font.casefold():
        notes.append(f"{font} is not installed, so the PDF has {family}, which has the same widths")
    is_published = choice.location.file and metrics.package
    if is_published and (files := hosting_files_without(metrics.package, root)):
        advice = f"add {metrics.package} to the packages in {' and '.join(files)}"
        notes.append(f"the site's host may lack {font}; {advice}")
    return family, tuple(Problem(choice.location, note, "note") for note in notes)


def note_on_unknown_font(choice: DesignChoice, typefaces: Typefaces) -> list[Problem]:
    """Note a font that may be misspelt. A Word file names its font even if it is not here."""
    if not choice.font or usual_spelling(choice.font) in KNOWN_FONTS:
        return []
    if choice.font.casefold() in map(str.casefold, installed := typefaces.installed.families()):
        return []
    message = f'the Word file names the font "{choice.font}", which is not installed; '
    return [Problem(choice.location, message + _remedy(choice.font, installed), "note")]


def _remedy(font: str, installed: list[str]) -> str:
    if package := metrics_of(font).package:
        return f"install it (on Debian and Ubuntu: sudo apt install {package}), or name another"
    others = {*installed, *KNOWN_FONTS}.difference(metrics_of(font).families)
    return did_you_mean(font, others, 'install it, or name another, such as "Arial"', 0.75)
