"""Running ``scholarfolio export`` for the panel, in a process and a folder of its own."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from scholarfolio.model.problems import UserError, describe_os_error
from scholarfolio.model.slugs import slugify
from scholarfolio.storage.scratch import scratch_folder

_FLAGS = (
    *("person", "since", "until", "style", "language"),
    *("design", "font", "size", "margins", "pages"),
)
_STOPPED = "The export was stopped before it had made the file; try again."


class Outcome(NamedTuple):
    messages: Sequence[str]  #: the command's notes and problems, or its refusal
    summary: str = ""
    name: str = ""  #: of the file; "" if the export was refused
    data: bytes = b""


class Exporter:
    """Runs one site's exports, one at a time."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._turn, self._closed = threading.Lock(), threading.Event()

    def close(self) -> None:
        """Stop the export that is running, and wait until its files are deleted."""
        self._closed.set()
        with self._turn:
            pass

    def export(self, choices: Mapping[str, str], is_wanted: Callable[[], bool]) -> Outcome:
        """Make the file for the form's choices, and give up once it is no longer wanted."""
        try:
            with self._turn:
                self._require_open()
                with scratch_folder() as scratch:
                    return self._export(choices, scratch, is_wanted)
        except UserError as error:
            return Outcome([str(error)])
        except OSError as error:
            return Outcome([describe_os_error(error, "The export")])

    def _require_open(self) -> None:
        if self._closed.is_set():
            raise UserError(_STOPPED)

    def _export(
        self, choices: Mapping[str, str], scratch: Path, is_wanted: Callable[[], bool]
    ) -> Outcome:
        file = scratch / _file_name(choices)
        status, *streams = self._run(_arguments(choices, file), scratch, is_wanted)
        printed, messages = (text.replace(str(file), file.name).splitlines() for text in streams)
        if status != 0:
            return Outcome(messages or [_STOPPED])
        # conf.py may print too.
        summary = next((line for line in reversed(printed) if file.name in line), "")
        return Outcome(messages, summary, file.name, file.read_bytes())

    def _run(
        self, arguments: Sequence[str], scratch: Path, is_wanted: Callable[[], bool]
    ) -> tuple[int, str, str]:
        """Run the command, and return its status, its output and its messages."""
        # The command's own temporary files go with ours, so it can be killed at any moment.
        temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "scholarfolio", *arguments],  # -P: no module of the site's
            cwd=self.root,
            env={**os.environ, **temporary},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                while is_wanted() and not self._closed.is_set():
                    with suppress(subprocess.TimeoutExpired):
                        printed, messages = process.communicate(timeout=0.1)
                        return process.returncode, printed, messages
            finally:
                process.kill()
        raise UserError(_STOPPED)


def _arguments(choices: Mapping[str, str], file: Path) -> list[str]:
    """Write the command's arguments so that no typed text can be taken for an option."""
    if any(c == "\0" or "\ud800" <= c <= "\udfff" for text in choices.values() for c in text):
        raise UserError("A field has a character that is not text; type it again.")
    flags = [f"--{name}={text}" for name in _FLAGS if (text := choices.get(name, "").strip())]
    flags += ["--public"] if choices.get("public") else []
    return ["export", *flags, "--", choices.get("what", ""), str(file)]


def _file_name(choices: Mapping[str, str]) -> str:
    """Name the download, as in ada-okafor-cv.pdf. The name is never a path."""
    what, person = PurePosixPath(choices.get("what", "")), choices.get("person", "")
    stem = what.parent.name if what.stem == "index" else what.stem
    name = slugify(f"{'' if person == 'all' else person} {stem}") or "document"
    return f"{name}.{slugify(choices.get('format', ''))}"
