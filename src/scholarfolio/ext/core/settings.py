"""Our settings, each declared once with its type, default and help."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from scholarfolio.content.reading.design import read_design
from scholarfolio.content.zones import site_zone, zone_meant_by, zone_names
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.i18n.labels import catalogue
from scholarfolio.i18n.languages import Languages
from scholarfolio.model.design import DESIGN_NAMES, DesignChoice
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.page import LOOKS
from scholarfolio.model.presets import DEFAULT_PRESET, PRESETS
from scholarfolio.model.problems import Location, Problem, ProblemKind, did_you_mean, nearest
from scholarfolio.outputs.accent import read_colour

PREFIX = "scholarfolio_"


def _setting(default: Any, description: str) -> Any:
    return field(default_factory=lambda: default, metadata={"help": description})


@dataclass(frozen=True)
class Settings:
    preset: str = _setting(
        DEFAULT_PRESET, "The typefaces, spacing and colours: `modern`, `editorial` or `minimal`."
    )
    accent: str = _setting(
        "", "The site's colour, if not the preset's: a name, hex, rgb() or hsl()."
    )
    look: str = _setting("classic", "The layout: `classic` or `sidebar`.")
    languages: list[str] = _setting(
        [], "The site's languages. The first is at the root, and each other under its code."
    )
    title: str = _setting("", "The site's name, if it is not that of its home page.")
    footer: str = _setting("", "A line of Markdown at the foot of every page.")
    repository: str = _setting(
        "", "The repository's web address, for the edit link. The hosts supply it by themselves."
    )
    labels: dict[str, str] = _setting({}, "Your own words for any label, by its English text.")
    redirects: dict[str, str] = _setting(
        {}, "Old urls, each with a page's name, `papers/<slug>/` or a web address."
    )
    files: list[str] = _setting([], "Files and folders to publish at the same path, linked or not.")
    missing_files: list[str] = _setting(
        [], "Files that are known to be missing. A link to one is a note, not a problem."
    )
    feed_id: str = _setting(
        "", "The site's first address, if it has moved. Feed readers then see no old item as new."
    )
    timezone: str = _setting(
        "", "The time zone of events and of the day of the build, such as `Europe/London`."
    )
    style: str = _setting("", "The citation style of lists and documents, such as `apa`.")
    cv_paper: str = _setting("a4", "The paper of CVs and other documents: `a4` or `letter`.")
    cv_template: str = _setting("", "A Typst file that replaces the CV's layout.")
    design: str | dict[str, str | float] = _setting(
        DESIGN_NAMES[0], "The design of documents, or its `name`, `font`, `size` and `margins`."
    )
    private_in_git: bool = _setting(
        False, "Whether git may track `_private`, as it may in a repository that is private."
    )


def _conf_lines(folder: Path) -> list[str]:
    conf = folder / "conf.py"
    return conf.read_text("utf-8", "replace").split("\n") if conf.is_file() else []


def place_in_conf(folder: Path, text: str) -> Location:
    """Find the first line of conf.py that holds this text and is no comment."""
    lines = _conf_lines(folder)
    code = ((n, line) for n, line in enumerate(lines, 1) if not line.lstrip().startswith("#"))
    return Location("conf.py", next((n for n, line in code if text in line), 1))


def read_settings(
    config: Config, folder: Path, languages: Languages
) -> tuple[Settings, list[Problem]]:
    """Return the settings and their problems. A bad value is replaced by its default."""
    defaults, values, complaints = Settings(), {}, []
    for setting in fields(Settings):
        name, default = PREFIX + setting.name, getattr(defaults, setting.name)
        value, unlisted = _in_language(setting.name, config[name], languages)
        advice = "which is not in scholarfolio_languages; add it there, or remove it here"
        complaints += [(name, f'{name} is given for "{code}", {advice}') for code in unlisted]
        if complaint := _check(setting.name, value, default):
            complaints.append((name, f"{name} {complaint}"))
        else:
            values[setting.name] = value
    values["preset"] = preset = preset_name(config)
    values["accent"] = values.get("accent") or PRESETS[preset].accent
    settings = Settings(**values)
    complaints += _unknown_names(config, Settings() if languages.is_later else settings)
    problems = [Problem(place_in_conf(folder, at), why, "setting") for at, why in complaints]
    return settings, [*problems, *site_design(settings, folder)[1], *_near_misses(config, folder)]


def preset_name(config: Config) -> str:
    """Return the name of the site's preset, or of the default if the setting names none."""
    typed = str(config[f"{PREFIX}preset"]).lower()
    return typed if typed in PRESETS else DEFAULT_PRESET


def site_design(settings: Settings, folder: Path) -> tuple[DesignChoice, list[Problem]]:
    """Return the sound parts of the site's design, and a problem for each other part."""
    name, typed = f"{PREFIX}design", settings.design
    parts = typed if isinstance(typed, dict) else {"name": typed}
    choice, complaints = read_design({key: str(value) for key, value in parts.items()})

    def place(key: str) -> Location:
        start = place_in_conf(folder, name)
        lines = enumerate(_conf_lines(folder)[start.line - 1 :], start.line)
        named = (n for n, line in lines if re.search(rf"""["']{re.escape(key)}["']\s*:""", line))
        return Location(start.file, next(named, start.line))

    problems = [
        Problem(
            place(key), f'"{key}" in {name} {why}' if parts is typed else f"{name} {why}", "setting"
        )
        for key, why in complaints.items()
    ]
    return replace(choice, location=place("font")) if choice.font else choice, problems


def _near_misses(config: Config, folder: Path) -> Iterator[Problem]:
    """Report each name in conf.py that is nearly a setting's, and that conf.py does not use."""
    code = re.sub(r"(?m)^\s*#.*", "", "\n".join(_conf_lines(folder)))
    ours = [PREFIX + setting.name for setting in fields(Settings)]
    for name in re.findall(r"(?m)^([A-Za-z]\w*) *=", code):
        is_used = len(re.findall(rf"""(?<![\w"'/.-]){name}\b(?!["'])""", code)) > 1
        if is_used or name in config or name.startswith(PREFIX):
            continue
        word = name.lower().removeprefix("html_").removeprefix("site_")
        meant = PREFIX + word if PREFIX + word in ours else nearest(name, ours, 0.8)
        meant = meant or nearest(name, (each.name for each in config), 0.85)
        if meant:
            message = f'unknown setting "{name}"; did you mean "{meant}"?'
            kind: ProblemKind = (
                "setting" if name.lower().startswith("sch") and meant in ours else "note"
            )
            yield Problem(place_in_conf(folder, name), message, kind)


def _in_language(name: str, value: Any, languages: Languages) -> tuple[Any, list[str]]:
    """Return a setting's value in the current language, and any codes in it that are unlisted."""
    if not (languages and name in ("title", "footer", "labels") and isinstance(value, dict)):
        return value, []
    coded = {key: each for key, each in value.items() if name != "labels" or isinstance(each, dict)}
    by_code = {languages.listed(str(code)): each for code, each in coded.items()}
    unlisted = [str(code) for code in coded if not languages.listed(str(code))]
    if name != "labels":
        return by_code.get(languages.current, by_code.get(languages.first, "")), unlisted
    plain = {} if languages.is_later else {key: value[key] for key in value if key not in coded}
    return plain | by_code.get(languages.current, {}), unlisted


def _check(name: str, value: Any, default: Any) -> str:
    if name == "design" and not isinstance(value, str):
        fits = isinstance(value, dict) and all(
            isinstance(key, str) and isinstance(each, str | int | float)
            for key, each in value.items()
        )
        return "" if fits else 'must be a name, or a table like {"font": "Arial", "size": "11pt"}'
    if isinstance(default, dict):
        fits = isinstance(value, dict) and all(
            isinstance(v, str) for v in (*value, *value.values())
        )
        return "" if fits else 'must pair texts; write it like {"old": "new"}'
    if isinstance(default, list):
        fits = isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)
        return "" if fits else 'must be a list of texts; write it like ["one", "two"]'
    if isinstance(default, bool):
        return "" if isinstance(value, bool) else "must be True or False, with no quotes"
    if not isinstance(value, str):
        return 'must be text; put "quotes" round it'
    if name == "accent" and value != default:
        try:
            read_colour(value)
        except ValueError:
            return f'"{value}" is not a colour; write it like "#8c1515" or "teal"'
    if name == "repository" and value and not is_allowed_url(value):
        return 'is not a web address; write it like "https://github.com/owner/site"'
    if name == "look" and value.lower() not in LOOKS:
        return f'cannot be "{value}"; write "classic" or "sidebar"'
    if name == "preset" and value.lower() not in PRESETS:
        return f'cannot be "{value}"; write "modern", "editorial" or "minimal"'
    if name == "feed_id" and value and not is_allowed_url(value):
        return 'is not a web address; write it like "https://owner.github.io/site/"'
    if name == "timezone" and value:
        return _check_timezone(value)
    if name == "cv_paper" and not re.fullmatch("a4|letter", value, re.IGNORECASE):
        return f'cannot be "{value}"; write "a4" or "letter"'
    return ""


def _check_timezone(typed: str) -> str:
    """Ask for a region's name. "EST" and "Etc/GMT+1" are in the database, but mislead."""
    is_region = "/" in typed and not typed.lower().startswith("etc/gmt")
    if site_zone(typed) and (is_region or typed.upper() == "UTC"):
        return ""
    meant = zone_meant_by(typed.rpartition("/")[2]) or nearest(typed, zone_names().values(), 0.8)
    is_useful = meant and "/" in meant and not meant.startswith("Etc/")
    advice = f'did you mean "{meant}"?' if is_useful else 'write it like "Europe/London" or "UTC"'
    return f'cannot be "{typed}", which is not the name of a time zone; {advice}'


def _unknown_names(config: Config, settings: Settings) -> Iterator[tuple[str, str]]:
    known = [PREFIX + setting.name for setting in fields(Settings)]
    for name in sphinx_names.names_in_conf(config):
        if name.startswith(PREFIX) and name not in known:
            yield name, f'unknown setting "{name}"; {did_you_mean(name, known, "remove it", 0.8)}'
    for label in settings.labels:
        if label not in catalogue("en"):
            advice = did_you_mean(label, catalogue("en"), "give the label as it reads in English")
            yield label, f'unknown label "{label}"; {advice}'


def bib_files(app: Sphinx) -> dict[str, Path]:
    """Return every .bib file, by its path from the site's root."""
    paths = (Path(app.confdir, file) for file in app.config.bibtex_bibfiles)
    return {Path(os.path.relpath(path, app.srcdir)).as_posix(): path.resolve() for path in paths}
