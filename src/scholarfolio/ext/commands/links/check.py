"""Checking a built site's links, as the ``linkcheck_`` settings of conf.py ask."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from scholarfolio.content.catalog import Catalog
from scholarfolio.ext.commands.check import run_check
from scholarfolio.ext.commands.links.asking import Asker, Question, is_doi
from scholarfolio.ext.commands.links.places import places_of
from scholarfolio.ext.commands.links.published import published_addresses
from scholarfolio.ext.commands.links.report import Use, findings
from scholarfolio.ext.commands.runner import BuildResult
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.compat.link_checker import LinkChecker
from scholarfolio.ext.core.settings import place_in_conf
from scholarfolio.ext.core.state import Edition
from scholarfolio.model.problems import Problem

#: Where ours differ from Sphinx's. Scripts make many pages' anchors, which Sphinx cannot see.
_DEFAULTS = {"anchors": False, "timeout": 15, "workers": 16, "rate_limit_timeout": 10}
_PATTERNS = (
    *("ignore", "exclude_documents", "anchors_ignore", "anchors_ignore_for_url"),
    *("case_insensitive_urls", "auth"),
)


class _LinkCheck(NamedTuple):
    """The addresses of a built site, ready to be asked for."""

    questions: list[Question]
    uses: dict[str, list[Use]]  #: by the address that is asked for
    asker: Asker


def run_check_with_links(
    root: Path, announce: Callable[[int], None]
) -> tuple[BuildResult, Catalog | None]:
    """Do what ``run_check`` does, and ask for each address. ``announce`` is given their number."""
    prepared: list[_LinkCheck | Problem] = []
    build, with_private = run_check(root, lambda first: prepared.append(_prepare(first)))
    found: set[Problem] = set()
    for check in prepared:  # there is none if the site could not be built
        if isinstance(check, Problem):
            found.add(check)
        else:
            announce(len(check.uses))
            found.update(findings(check.asker.ask_all(check.questions), check.uses))
    notes = sorted(each for each in found if each.kind == "note")
    problems = sorted({*build.problems, *found.difference(notes)})
    return replace(build, problems=problems, notes=(*build.notes, *notes)), with_private


def _prepare(first: Edition) -> _LinkCheck | Problem:
    """Collect the addresses of a site that was just built, or name a setting that is wrong."""
    if problem := _wrong_setting(first):
        return problem
    setting, pages = partial(_setting, first), first.site.catalog.pages.items()
    docnames = {file: name for name, page in pages for file in (page.location.file, *page.files)}
    questions, uses = [], dict[str, list[Use]]()
    for address, places in places_of(published_addresses(first), first).items():
        asked = first.app.events.emit_firstresult("linkcheck-process-uri", address) or address
        if _matches(setting("ignore"), address) or _matches(setting("ignore"), asked):
            continue
        asked = asked if setting("anchors") else asked.partition("#")[0]
        for place in places:
            docname = docnames.get(place.file, place.file)
            if not _matches(setting("exclude_documents"), docname):
                questions.append(Question(asked, docname, is_doi(address)))
                uses.setdefault(asked, []).append(Use(address, place))
    asker = Asker(
        partial(
            LinkChecker, first.app.config, timeout=setting("timeout"), anchors=setting("anchors")
        ),
        setting("workers"),
        timeouts_are_dead=setting("report_timeouts_as_broken"),
        longest_pause=setting("rate_limit_timeout"),
    )
    return _LinkCheck(questions, uses, asker)


def _setting(first: Edition, name: str) -> Any:
    config = first.app.config
    is_ours = name in _DEFAULTS and f"linkcheck_{name}" not in sphinx_names.names_in_conf(config)
    return _DEFAULTS[name] if is_ours else config[f"linkcheck_{name}"]


def _matches(patterns: list[str], text: str) -> bool:
    return any(re.match(pattern, text) for pattern in patterns)


def _wrong_setting(first: Edition) -> Problem | None:
    def problem(name: str, wanted: str) -> Problem:
        place = place_in_conf(Path(first.app.confdir), f"linkcheck_{name}")
        return Problem(place, f"no link was checked, since linkcheck_{name} {wanted}", "setting")

    for name in _PATTERNS:
        try:
            listed = _setting(first, name)
            for pattern in dict(listed) if name == "auth" else listed:
                re.compile(pattern)
        except (re.error, TypeError, ValueError):
            listed = ""
        if isinstance(listed, str):
            example = '("PATTERN", ("NAME", "PASSWORD"))' if name == "auth" else '"https://x.com/"'
            return problem(name, f"must list regular expressions; write it like [{example}]")
    for name, kind in (("retries", int), ("workers", int), ("timeout", int | float)):
        if not (isinstance(value := _setting(first, name), kind) and value > 0):
            return problem(name, "must be a number above 0")
    if not isinstance(_setting(first, "rate_limit_timeout"), int | float):
        return problem("rate_limit_timeout", "must be a number of seconds")
    headers = _setting(first, "request_headers")
    if not (isinstance(headers, dict) and all(isinstance(each, dict) for each in headers.values())):
        return problem("request_headers", 'must be like {"https://x.com/": {"NAME": "VALUE"}}')
    return None
