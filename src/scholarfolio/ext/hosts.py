"""What Read the Docs and GitHub Actions tell a build about where it lives."""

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
    """The address to which a source file's path is added to edit it, or "" if none is known."""
    furo = config.html_theme_options
    repository = repository or furo.get("source_repository") or _repository()
    # A clone address may hold a token, which must never reach a page.
    match = re.fullmatch(
        r"(?:\w+://)?(?:[^@/]+@)?([\w.-]+(?::\d+)?)[/:](.+?)(?:\.git)?/?", repository
    )
    if not match:
        return ""
    action = "-/edit" if "gitlab" in match[1] else "edit"
    branch = furo.get("source_branch") or _branch()
    folder = furo.get("source_directory") or _folder_in_checkout(root)
    return f"https://{match[1]}/{match[2]}/{action}/" + quote(f"{branch}/{folder}".strip("/")) + "/"


def _repository() -> str:
    if name := os.environ.get("GITHUB_REPOSITORY"):
        return f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{name}"
    return os.environ.get("READTHEDOCS_GIT_CLONE_URL", "")


def _branch() -> str:
    env = os.environ
    if env.get("READTHEDOCS_VERSION_TYPE") == "branch":
        return env.get("READTHEDOCS_GIT_IDENTIFIER") or "main"
    is_branch = env.get("GITHUB_REF_TYPE") != "tag"
    return env.get("GITHUB_BASE_REF") or (is_branch and env.get("GITHUB_REF_NAME")) or "main"


def _folder_in_checkout(root: Path) -> str:
    top = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    return "/".join(root.relative_to(top).parts)
