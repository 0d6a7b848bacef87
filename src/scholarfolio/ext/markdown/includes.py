"""Refusing an include that would never end. MyST follows each one without looking back."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass

from docutils import nodes
from markdown_it.token import Token

from scholarfolio.ext.markdown.limits import MAX_INCLUDES

_INCLUDE = re.compile(r"\s*\{include\}\s+(.*\S)", re.IGNORECASE)
_IN_RST = re.compile(r"\.\. include::\s+(.*\S)")


@dataclass
class _Includes:
    running: list[tuple[str, str]]  #: each file, with the options that choose a part of it
    count: int = 0


def run_unless_circular(fence: Token, document: nodes.document, run: Callable[[], None]) -> str:
    """Run a fence, or else return why the file that it includes is refused."""
    is_rst = fence.info.strip() == "{eval-rst}"
    if not (named := _IN_RST.search(fence.content) if is_rst else _INCLUDE.match(fence.info)):
        run()
        return ""
    env = document.settings.env
    page = _Includes([(os.path.realpath(document["source"]), "")])
    page = env.current_document.setdefault("scholarfolio_includes", page)
    page.count += 1
    include = os.path.realpath(env.relfn2path(named[1])[1]), fence.content.strip()
    if include in page.running:
        return (
            f'"{named[1]}" is not included here, since it would include itself without end; '
            "remove this include, or name another file"
        )
    if page.count > MAX_INCLUDES:
        return (
            f'"{named[1]}" is not included, since the page is over the limit of '
            f"{MAX_INCLUDES:,} includes; split the page"
        )
    page.running.append(include)
    run()
    page.running.pop()
    return ""
