"""What LaTeX commands stand for in a field, and in its formulas, which may hold those of text."""

import logging
import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from scholarfolio.maths.mathml import complaint
from scholarfolio.maths.respelling import is_command
from scholarfolio.maths.synonyms import in_standard_latex

#: The macros in NASA ADS exports.
JOURNALS = {
    "aap": "Astronomy & Astrophysics",
    "aapr": "Astronomy and Astrophysics Review",
    "aaps": "Astronomy and Astrophysics Supplement Series",
    "actaa": "Acta Astronomica",
    "aj": "The Astronomical Journal",
    "ao": "Applied Optics",
    "apj": "The Astrophysical Journal",
    "apjl": "The Astrophysical Journal Letters",
    "apjs": "The Astrophysical Journal Supplement Series",
    "aplett": "Astrophysical Letters",
    "apss": "Astrophysics and Space Science",
    "araa": "Annual Review of Astronomy and Astrophysics",
    "azh": "Astronomicheskii Zhurnal",
    "baas": "Bulletin of the American Astronomical Society",
    "bain": "Bulletin of the Astronomical Institutes of the Netherlands",
    "caa": "Chinese Astronomy and Astrophysics",
    "cjaa": "Chinese Journal of Astronomy and Astrophysics",
    "fcp": "Fundamentals of Cosmic Physics",
    "gca": "Geochimica et Cosmochimica Acta",
    "grl": "Geophysical Research Letters",
    "iaucirc": "IAU Circular",
    "icarus": "Icarus",
    "jaavso": "Journal of the American Association of Variable Star Observers",
    "jcap": "Journal of Cosmology and Astroparticle Physics",
    "jcp": "The Journal of Chemical Physics",
    "jgr": "Journal of Geophysical Research",
    "jqsrt": "Journal of Quantitative Spectroscopy and Radiative Transfer",
    "jrasc": "Journal of the Royal Astronomical Society of Canada",
    "maps": "Meteoritics & Planetary Science",
    "memras": "Memoirs of the Royal Astronomical Society",
    "memsai": "Memorie della Società Astronomica Italiana",
    "mnras": "Monthly Notices of the Royal Astronomical Society",
    "na": "New Astronomy",
    "nar": "New Astronomy Reviews",
    "nat": "Nature",
    "nphysa": "Nuclear Physics A",
    "pasa": "Publications of the Astronomical Society of Australia",
    "pasj": "Publications of the Astronomical Society of Japan",
    "pasp": "Publications of the Astronomical Society of the Pacific",
    "physrep": "Physics Reports",
    "physscr": "Physica Scripta",
    "planss": "Planetary and Space Science",
    **{f"pr{letter}": f"Physical Review {letter.upper()}" for letter in "abcde"},
    "prl": "Physical Review Letters",
    "procspie": "Proceedings of the SPIE",
    "psj": "The Planetary Science Journal",
    "qjras": "Quarterly Journal of the Royal Astronomical Society",
    "rmxaa": "Revista Mexicana de Astronomía y Astrofísica",
    "skytel": "Sky & Telescope",
    "solphys": "Solar Physics",
    "sovast": "Soviet Astronomy",
    "ssr": "Space Science Reviews",
    "zap": "Zeitschrift für Astrophysik",
}

#: Text symbols that pylatexenc's tables cannot be relied on for.
EXTRA = {
    **{name: name for name in ("TeX", "LaTeX", "BibTeX", "XeTeX", "LuaTeX", "ConTeXt")},
    **dict(zip(("lt", "less", "textless", "gt", "greater", "textgreater"), "<<<>>>", strict=True)),
    "LaTeXe": "LaTeX2ε", "textbraceleft": "{", "textbraceright": "}", "textbackslash": "\\",
    "lbrace": "{", "rbrace": "}", "textasciitilde": "~", "texttildelow": "~",
    "textasciicircum": "^", "textasciigrave": "`", "textunderscore": "_", "textbar": "|",
    "textquotesingle": "'", "textquotedbl": '"', "textellipsis": "…", "textdollar": "$",
    "dag": "†", "ddag": "‡", "S": "§", "P": "¶", "pounds": "£", "euro": "€", "copyright": "©",
    "Letter": "✉", "Envelope": "✉", "slash": "/", "hyphen": "-", "texthyphen": "-", "SS": "SS",
    "textemdash": "—", "textendash": "–", "textminus": "−", "textmu": "μ", "micro": "μ",
    "cprime": "ʹ", "cdprime": "ʺ", "lq": "‘", "rq": "’", "glqq": "„", "grqq": "“",
    "flqq": "«", "frqq": "»", "guillemetleft": "«", "guillemetright": "»",
    "degree": "°", "degr": "°", "arcdeg": "°", "arcmin": "′", "arcsec": "″", "celsius": "°C",
    "farcs": ".″", "farcm": ".′", "fdg": ".°", "sun": "⊙", "earth": "⊕", "micron": "μm",
    "Msun": "M⊙", "msun": "M⊙", "la": "≲", "ga": "≳", "lesssim": "≲", "gtrsim": "≳",
    "space": " ", "nobreakspace": " ", "thinspace": " ", "enspace": " ", "newline": " ",
    "linebreak": " ", "newblock": " ", "item": " ", "addcomma": ",", "addspace": " ",
}  # fmt: skip
_COMMAND = re.compile(r"\\(?:([A-Za-z]++)|.)")


@cache
def converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text  # slow to load, and seldom needed

    # It would print advice for programmers about a user's half-typed formula.
    logging.getLogger("pylatexenc").addHandler(logging.NullHandler())
    return LatexNodes2Text(strict_latex_spaces=True)


def is_known(name: str) -> bool:
    spec = converter().latex_context.get_macro_spec(name)
    return spec is not None and spec.macroname == name


@lru_cache(maxsize=4096)
def symbol(name: str) -> str | None:
    """Return the text of a command that takes no argument, or None for any other command."""
    if text := EXTRA.get(name) or JOURNALS.get(name):
        return text
    if is_known(name):
        text = converter().latex_context.get_macro_spec(name).simplify_repl
        return text if isinstance(text, str) and (len(text) == 1 or text.isalpha()) else None
    # textgreek and upgreek: \textalpha, \upmu.
    stem = name.removeprefix("text").removeprefix("up")
    greek = symbol(stem) if stem != name and len(stem) > 1 and is_known(stem) else None
    return greek if greek and len(greek) == 1 else None


@cache
def combining(accent: str) -> str:
    """Return the combining character of an accent command, such as ``"`` or ``v``."""
    rare = {"h": "\u0309", "t": "\u0361", "horn": "\u031b", "textcommabelow": "\u0326"}
    if mark := rare.get(accent):
        return mark
    return unicodedata.normalize("NFD", converter().latex_to_text(f"\\{accent}{{a}}"))[1:]


@lru_cache(maxsize=4096)
def normalise(source: str) -> str:
    """Spell a field's formula in standard LaTeX. There it may hold a bare "%" or "#"."""
    escaped = re.sub(r"(?<!\\)([%#])", r"\\\1", source)
    return in_standard_latex(_COMMAND.sub(_as_symbol, escaped)).strip()


def unknown_commands(source: str) -> list[str]:
    names = filter(None, _COMMAND.findall(source))
    return [name for name in names if not (is_command(name) or is_known(name))]


def _as_symbol(command: re.Match[str]) -> str:
    r"""Replace a command of text by its symbol. As in ADS's exports, ``\arcsec`` is one."""
    name = command[1]
    if not name or name in JOURNALS:
        return command[0]
    is_of_text = name in ("arcsec", "lt", "gt", "AA") or name.startswith(("text", "up"))
    text = symbol(name) if is_of_text or complaint(f"{command[0]}{{a}}{{a}}") else None
    return text if text and text not in "\\{}^_~$%#&" else command[0]
