"""The one way from a Problem to Sphinx's log."""

from collections.abc import Iterable

from sphinx.util import logging

from scholarfolio.model.problems import Problem, one_line

logger = logging.getLogger("scholarfolio")


def report(problems: Iterable[Problem]) -> None:
    for problem in sorted(set(problems)):
        if problem.kind == "note":
            logger.info("note: %s", one_line(str(problem)), extra={"note": problem})
            continue
        logger.warning(
            "%s",
            one_line(problem.message),
            location=one_line(str(problem.location)),
            type="scholarfolio",
            subtype=problem.kind,
        )
