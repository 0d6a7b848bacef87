"""Commands that read other files: parts of the CV, its class and its packages."""

import re
from importlib.resources import files

from scholarfolio.cv_import.readers.latex.definitions import KNOWN
from scholarfolio.cv_import.readers.latex.languages import language_code
from scholarfolio.cv_import.readers.latex.machine import Commands, Machine
from scholarfolio.cv_import.readers.latex.tokens import END_OF_FILE, balanced, source_of, tokenize
from scholarfolio.cv_import.readers.limits import refuse_long_text

COMMANDS = Commands()
#: For each of our files in ``known``, the classes and packages whose commands it explains.
_FAMILIES = {
    "moderncv": "moderncv.*|komacv.*|moderntimeline",
    "awesome-cv": "awesome-?cv.*|russell|academic-cv",
    "altacv": "altacv.*",
    "res": "res|res_?yy|resume|simplecv|currvita",
    "europecv": "europecv|europasscv",
    "curve": "curve",
    "friggeri": "friggeri.*|cv-style|twentysecondcv",
    "deedy": "deedy.*",
}
#: A CV's folder may hold copies of these, which say nothing about its text.
_NOT_READ = re.compile(
    r"fontawesome.*|academicons|marvosym|etaremune|revnum|enumitem|hyperref|url|geometry|fancyhdr"
    r"|titlesec|multibib|bibentry|bibunits|natbib|biblatex|etoolbox|x?color|tabu|moderncv.+|comment"
)
_PLAIN_CLASSES = re.compile(
    r"(?:ext|scr|ams|c?tex)?(?:arti?cle?|art|repo?rt|book)|letter|memoir|subfiles|standalone"
)
_MAX_OPEN_FILES = 16
#: How many tokens each of a file's own may expand to.
_EXPANSION = 20
_MAX_TOKENS = 5_000_000


def push_known(tex: Machine, name: str) -> None:
    source = (files(__package__) / "known" / f"{name}.tex").read_text("utf-8")
    _push(tex, name + KNOWN, source)


def push_file(tex: Machine, name: str) -> None:
    if name in tex.project.open_files or len(tex.project.open_files) > _MAX_OPEN_FILES:
        tex.project.note(tex.current.place, f'reads "{name}" inside itself, which is passed over')
    else:
        _push(tex, name, tex.project.texts[name])


def _push(tex: Machine, name: str, source: str) -> None:
    is_package = name.endswith((KNOWN, ".cls", ".sty"))
    tex.project.characters += len(source)
    refuse_long_text(tex.project.main, tex.project.characters)
    tokens, unclosed = balanced(tokenize(source, name, has_at_letter=is_package))
    tex.project.open_files.append(name)
    for place in unclosed:
        tex.project.note(place, "has a { that is never closed; check the text after it")
    tex.room = min(tex.room + _EXPANSION * len(tokens), _MAX_TOKENS)
    tex.push(tokens, END_OF_FILE)


@COMMANDS.add("sf@endfile", is_fixed=True)
def _end_file(tex: Machine) -> None:
    tex.project.open_files[:] = tex.project.open_files[:-1] or tex.project.open_files


@COMMANDS.add("endinput")
def _end_input(tex: Machine) -> None:
    while tex.peek() != END_OF_FILE:
        tex.pop()


@COMMANDS.add("sf@filecontents")
def _keep_file(tex: Machine) -> None:
    name = tex.pop().text.strip().replace("\\jobname", tex.project.main.stem)
    tex.project.texts.setdefault(name, tex.pop().text)


@COMMANDS.add("jobname", expands=True)
def _job_name(tex: Machine) -> None:
    tex.push(tex.project.main.stem)


@COMMANDS.add("input include subfile import subimport inputfrom subinputfrom", is_fixed=True)
def _input(tex: Machine) -> None:
    folder = tex.word() if tex.name.endswith(("import", "from")) else ""
    tex.skip_spaces()
    typed = (
        tex.word() if tex.peek() == "{" else source_of(tex.until(" ", within_paragraph=True) or ())
    )
    typed = f"{folder.rstrip('/')}/{typed}" if folder else typed
    if name := tex.project.find(typed, ".tex"):
        push_file(tex, name)
    elif not re.fullmatch(r"glyphtounicode|.*\.(?:cfg|def|fd)", typed):  # which hold only settings
        tex.project.note_missing(tex.current.place, typed)


@COMMANDS.add(
    "documentclass LoadClass LoadClassWithOptions usepackage RequirePackage", is_fixed=True
)
def _load(tex: Machine) -> None:
    """Read the first of a list of packages, and put the others back."""
    command, is_class = tex.current.text, "class" in tex.name.lower()
    options, (typed, _, others), _ = tex.option(), tex.word().partition(","), tex.optional()
    if others:
        tex.push(command, "{", others, "}")
    name = typed.strip().rpartition("/")[2]
    if is_class or name == "babel":
        languages = sorted(options.split(","), key=lambda option: "main=" in option)
        codes = [language_code(each.rpartition("=")[2]) for each in languages if each]
        tex.language = next(filter(None, reversed(codes)), tex.language)
    if name in tex.project.packages or (_NOT_READ.fullmatch(name) and not is_class):
        return
    tex.project.packages.add(name)
    family = next((f for f, names in _FAMILIES.items() if re.fullmatch(names, name.lower())), None)
    if file := tex.project.find(typed, ".cls" if is_class else ".sty"):
        # The file adds to what we know of its family, but any class may be called "resume".
        if family not in ("moderncv", "europecv", "curve") and name != "res":
            push_file(tex, file)
    elif is_class and not family and not _PLAIN_CLASSES.fullmatch(name):
        tex.project.lacks_class = True
        tex.project.note_missing(tex.current.place, f"{typed}.cls")
    if family:
        push_known(tex, family)


@COMMANDS.add("setmainlanguage setdefaultlanguage selectlanguage")
def _set_language(tex: Machine) -> None:
    tex.optional()
    code = language_code(tex.word())
    tex.language = tex.language if tex.has_headings else code or tex.language
