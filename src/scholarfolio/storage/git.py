"""Asking git about a repository. With no git or no repository, each answer is empty."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path


def tracked_files(root: Path, paths: Sequence[str]) -> list[str]:
    """List the files at or under these paths that git tracks, from ``root``."""
    done = _run(root, "--literal-pathspecs", "ls-files", "-z", "--", *paths) if paths else None
    return [os.fsdecode(name) for name in done.stdout.split(b"\0") if name] if done else []


def would_commit(root: Path, path: str) -> bool:
    """Tell whether committing everything would take along a file, which need not exist yet."""
    done = _run(root, "check-ignore", "--quiet", "--", f"./{path}")
    return done is not None and done.returncode == 1  # 128 is for a path behind a link


def ignored_files(root: Path, paths: Sequence[str]) -> list[str]:
    """List those of some plainly named files that git would leave out of a commit."""
    done = _run(root, "check-ignore", "--", *paths) if paths else None
    return os.fsdecode(done.stdout).splitlines() if done else []


def last_commit_time(root: Path) -> int:
    """Return when the commit that is checked out was made, in seconds since 1970."""
    done = _run(root, "log", "-1", "--no-show-signature", "--format=%ct")
    return int(done.stdout) if done and done.stdout.strip().isdigit() else 0


def _run(root: Path, *arguments: str) -> subprocess.CompletedProcess[bytes] | None:
    # On a Mac without developer tools, running git would open a window that offers them.
    if not any((folder / ".git").exists() for folder in (root, *root.parents)):
        return None
    try:
        command = ["git", *arguments]
        return subprocess.run(command, cwd=root, capture_output=True, check=False, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return None
