"""What Read the Docs and GitHub Actions tell a build about where it lives."""

import contextlib
import os
import re
from pathlib import Path
from urllib.parse import quote

from sphinx.config import Config


def base_url() -> str:
    return os.environ.get("SCHOLARFOLIO_BASE_URL") or os.environ.get(
        "READTHEDOCS_CANONICAL_URL", ""
    )


def edit_base(repository: str, config: Config, root: Path) -> str:
    """Return the address to which a source file's path is added to edit that file, or ""."""
    furo = config.html_theme_options
    repository = repository or furo.get("source_repository") or _repository()
    # A clone address may hold a token, which must never reach a page.
    match = re.fullmatch(
        r"(?:\w+://)?(?:[^@/]+@)?([\w.-]+(?::\d+)?)[/:](.+?)(?:\.git)?/?", repository
    )
    if not match:
        return ""
    action = "-/edit" if "gitlab" in match[1] else "edit"
    top = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    branch = furo.get("source_branch") or _branch(top)
    folder = furo.get("source_directory") or "/".join(root.relative_to(top).parts)
    return f"https://{match[1]}/{match[2]}/{action}/" + quote(f"{branch}/{folder}".strip("/")) + "/"


def _repository() -> str:
    if name := os.environ.get("GITHUB_REPOSITORY"):
        return f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{name}"
    return os.environ.get("READTHEDOCS_GIT_CLONE_URL", "")


def _branch(checkout: Path) -> str:
    env = os.environ
    if env.get("READTHEDOCS_VERSION_TYPE") == "branch":
        named = env.get("READTHEDOCS_GIT_IDENTIFIER")
    else:
        is_branch = env.get("GITHUB_REF_TYPE") != "tag"
        named = env.get("GITHUB_BASE_REF") or (env.get("GITHUB_REF_NAME") if is_branch else "")
    return named or _default_branch(checkout) or "main"


def _default_branch(checkout: Path) -> str:
    """Read a clone's default branch. Read the Docs names none for a pull request or a tag."""
    with contextlib.suppress(OSError):
        head = (checkout / ".git/refs/remotes/origin/HEAD").read_text("utf-8", "replace")
        return head.partition("refs/remotes/origin/")[2].strip()
    return ""
