"""Papers that a site only cites. They are not its own, but their keys are taken."""

import ast
from pathlib import Path

from scholarfolio.bibliography.library import read_library
from scholarfolio.content.reading.tree import publication_files
from scholarfolio.model.paper import Paper


def cited_papers(root: Path) -> tuple[Paper, ...]:
    own = {(root / name).resolve() for name in publication_files(root)}
    paths = (path for name in _bib_names(root / "conf.py") for path in _files(root, name))
    names = [
        path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)
        for path in dict.fromkeys(paths)
        if path.resolve() not in own
    ]
    return read_library(root, names).papers


def _bib_names(conf: Path) -> list[str]:
    """List each .bib file that conf.py spells out, without running it."""
    try:
        tree = ast.parse(conf.read_bytes())
    except (SyntaxError, ValueError):  # for the build to report
        return []
    values = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [value for value in values if isinstance(value, str) and value.lower().endswith(".bib")]


def _files(root: Path, name: str) -> list[Path]:
    path = root / name
    return sorted(path.parent.glob(path.name)) if "*" in path.name else [path]
