"""Installs packages for run.py and noxfile.py. You should not need to edit this file.

pip fetches uv, which is many times faster. uv then installs from where pip would, and pip takes
over if it fails. To use only pip, set the environment variable SCHOLARFOLIO_INSTALLER to "pip".
"""

import ast
import hashlib
import logging
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

EXE = ".exe" if os.name == "nt" else ""
#: The last Python for which all pinned versions have wheels.
NEWEST_PYTHON = "3.14"

_UV = "uv~=0.14.0"
_CHOICE = "SCHOLARFOLIO_INSTALLER"
#: How run.py was started. scholarfolio's messages and help spell commands in that way.
_COMMAND = "SCHOLARFOLIO_COMMAND"
#: What nox logs about a command that says for itself how it went.
_ROUTINE = re.compile(
    r"Running session |cd |Error while collecting sessions"
    r"|Session \S+ (was successful|failed\.$)|Command .* failed with exit code [12]$"
)
#: The settings of pip that uv takes as lines of a requirements file.
_SOURCES = ("index-url", "extra-index-url", "find-links", "constraint")
#: With any other setting of pip, such as a client certificate, uv is not used.
_UNDERSTOOD = {
    *(*_SOURCES, "no-index", "trusted-host", "cert", "proxy"),
    # These do not change what is installed, or from where.
    *("break-system-packages", "cache-dir", "default-timeout", "disable-pip-version-check"),
    *("no-cache-dir", "no-color", "no-input", "no-python-version-warning", "progress-bar"),
    *("no-warn-script-location", "quiet", "require-virtualenv", "retries", "root-user-action"),
    *("config-file", "timeout", "user", "verbose"),
}
#: uv trusts the certificates that an institution has put on this computer, and gives up early.
_UV_DEFAULTS = {
    "UV_SYSTEM_CERTS": "true",
    "UV_HTTP_CONNECT_TIMEOUT": "5",
    "UV_HTTP_TIMEOUT": "10",
    "UV_HTTP_RETRIES": "1",
}
#: What to do about a failure, by the first pattern that pip's output has.
_REMEDIES = {
    r"No space left|Errno 28": "the disk is full; free 1 GB, and try again",
    r"CERTIFICATE_VERIFY_FAILED": "the package index's certificate is not trusted; try another "
    "network, or ask your IT service how to set up pip",
    r"User for |401 (Client )?Error": "the package index wants a password; ask your IT service "
    "how to set up pip",
    r"Connection\w*Error|ProxyError|Timeout\w*Error|resolve host": "the packages could not be "
    "downloaded; check your internet connection or proxy, and try again",
    r"No matching distribution|ResolutionImpossible|Invalid requirement": "a package was not found "
    "in a version that fits; check its line in pyproject.toml",
}


class InstallError(Exception):
    """A failure whose message says what to do."""


@contextmanager
def reporting_to(fail: Callable[[str], object]) -> Iterator[None]:
    """Give the message of a failed installation to ``fail``, in place of a traceback."""
    try:
        yield
    except InstallError as error:
        fail(str(error))
    except OSError as error:
        fail(f"{error}; see whether the folder is read-only, or the disk is full")


def scripts(env: Path) -> Path:
    """Return the folder of an environment's programs."""
    return env / ("Scripts" if os.name == "nt" else "bin")


def python_of(env: Path) -> Path:
    return scripts(env) / f"python{EXE}"


def holds(env: Path, description: str) -> bool:
    """Tell whether an environment was completed as described, and still has its Python."""
    stamp = env / "installed.txt"
    return python_of(env).exists() and stamp.exists() and stamp.read_bytes() == _bytes(description)


def mark_complete(env: Path, description: str) -> None:
    (env / "installed.txt").write_bytes(_bytes(description))


def run_nox(project: Path, arguments: Sequence[str]) -> None:
    """Run a session of a project's noxfile, installing nox the first time, and exit as it does."""
    script = sys.argv[0] if re.fullmatch(r"[./\\]*run\.py", sys.argv[0]) else "run.py"
    os.environ[_COMMAND] = f"{'py' if os.name == 'nt' else 'python3'} {script}"
    if arguments and arguments[0] in ("-h", "--help", "help"):
        with reporting_to(sys.exit):
            print(_help(project / "noxfile.py"))
        sys.exit()
    installer = Installer(project)
    env = installer.place("nox")
    try:
        if not holds(env, sys.version):
            print("Installing the tools. This happens only once.", file=sys.stderr)
            with reporting_to(lambda message: sys.exit(f"The set-up failed: {message}")):
                _create(env)
                installer.install(env, ["nox"])
                mark_complete(env, sys.version)
    except KeyboardInterrupt:
        sys.exit("The set-up was stopped. It starts again with the next command.")
    noxfile = str(project / "noxfile.py")
    session, *words = arguments or ["docs"]
    if words and "--" not in words and not session.startswith("-"):
        words.insert(0, "--")  # or nox would take them as its own
    command = [str(python_of(env)), "-m", "nox", "-f", noxfile, "-s", session, *words]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # nox gets Ctrl-C too, and ends by itself
    sys.exit(subprocess.call(command))


def is_worth_logging(record: logging.LogRecord) -> bool:
    """Filter nox's log. Under run.py it keeps only what the user has to know."""
    message = record.getMessage()
    if message == "uv binary not found.":  # nox looks for a uv of its own, which it does not need
        return False
    if not (command := os.environ.get(_COMMAND)):
        return True
    if (name := message.removeprefix("Sessions not found: ")) != message:
        record.args = ()
        record.msg = (
            f'This folder has no command "{name}"; "{command} --help" lists those that it has. '
            "Type init and import in scholarfolio's folder, and the others in your site's folder."
        )
    elif reason := re.fullmatch(r"(?s)Session \S+ aborted: (.+)", message):
        record.msg, record.args = reason[1], ()
    is_echo = (record.module, record.levelno) == ("command", logging.INFO)
    return not (is_echo or _ROUTINE.match(message))


def _help(noxfile: Path) -> str:
    """List a noxfile's sessions, each with the first line of its docstring."""
    found = re.findall(
        r'(?m)^@nox\.session(?:\(name="(.+?)")?.*\ndef (\w+).*\n(?: +"""(.*?)(?:""")?$)?',
        noxfile.read_text("utf-8", "replace"),
    )
    rows = [f"  {name or function:<9} {summary}" for name, function, summary in found]
    command = os.environ[_COMMAND]
    more = f'For examples, put --help after a command: "{command} export --help"'
    return "\n".join([f'Type "{command}" and one of these commands:', "", *rows, "", more])


class Installer:
    """Makes and fills the environments of the project in one folder."""

    def __init__(self, project: Path) -> None:
        self._project = project
        self._own = self.place("uv")  # holds uv, and pip if Python came without it

    def place(self, name: str) -> Path:
        """Return the folder of the environment with this name."""
        if sys.platform != "win32":
            return self._project / ".nox" / name
        # In a deep folder some installed paths would pass Windows' limit, and OneDrive copies all.
        digest = hashlib.sha256(bytes(self._project)).hexdigest()[:8]
        return Path.home() / ".scholarfolio" / f"{digest}-{name}".removesuffix("-site")

    def create(self, env: Path) -> None:
        """Make an empty environment for the pinned versions."""
        if _is_python_too_new() and (uv := shutil.which("uv")):
            # The user's own uv fetches that Python if it must.
            _remove(env)
            if not _run([uv, "venv", "--no-project", "--python", NEWEST_PYTHON, env]).returncode:
                return
        _create(env)

    def install(self, env: Path, requirements: Sequence[str], *options: str) -> None:
        """Install with uv, or else with pip. Paths in ``options`` start at the project's folder."""
        wants_uv = os.environ.get(_CHOICE) != "pip" and self._pip[1].keys() <= _UNDERSTOOD
        if wants_uv and self._install_with_uv(env, requirements, options):
            return
        if wants_uv:
            print("uv did not succeed, so pip takes over. That takes longer.", file=sys.stderr)
            os.environ[_CHOICE] = "pip"  # so that the rest of this command does not try again
        # In a file, since other users can see a command, and an address may hold a password.
        (file := env / "requirements.txt").write_text("\n".join(requirements), "utf-8-sig")
        done = self._pip_install(env, *options, "--requirement", file)
        if done.returncode:
            raise InstallError(_explain(done.stdout, self._own / "pip.log"))

    def _install_with_uv(self, env: Path, lines: Sequence[str], options: Sequence[str]) -> bool:
        if not (uv := shutil.which("uv") or self._fetch_uv()):
            return False
        settings = self._pip[1]
        sources = [f"--{key} {each}" for key in _SOURCES for each in settings.get(key, "").split()]
        command = [uv, "pip", "install", "--python", python_of(env), "--requirement", "-"]
        command += [*options, *_uv_options(settings)]
        if not _is_compiled_on_import():
            command.append("--compile-bytecode")
        text = "\n".join([*sources, *lines])
        return not _run(command, self._project, _uv_variables(settings), text).returncode

    def _fetch_uv(self) -> Path | None:
        if not ((uv := scripts(self._own) / f"uv{EXE}").exists() and holds(self._own, _UV)):
            if self._pip_install(self._own, "--only-binary=:all:", "--retries=1", _UV).returncode:
                return None
            mark_complete(self._own, _UV)
        return uv

    def _pip_install(self, env: Path, *arguments: str | Path) -> "subprocess.CompletedProcess[str]":
        # What an earlier attempt left may be incomplete, so it does not count as installed.
        options = ["--ignore-installed", "--no-user", "--disable-pip-version-check"]
        if _is_compiled_on_import():
            options.append("--no-compile")
        return _run(
            [*_pip_command(self._pip[0], env), "install", *options, *arguments], self._project
        )

    @cached_property
    def _pip(self) -> tuple[str | Path, dict[str, str]]:
        """Return a Python that has pip, and pip's settings. Installing pip would take seconds."""
        own = python_of(self._own)
        if not holds(self._own, _UV):
            _create(self._own)
        for python in dict.fromkeys([getattr(sys, "_base_executable", own), sys.executable, own]):
            if (settings := _pip_settings(python, self._own)) is not None:
                return python, settings
        _create(self._own)
        for seed in (
            [sys.executable, "-m", "virtualenv", str(self._own)],
            [str(own), "-m", "ensurepip"],
        ):
            _run(seed)
            if (settings := _pip_settings(own, self._own)) is not None:
                return own, settings
        raise InstallError(
            "pip does not run; look for a mistake in its settings, or on Debian or Ubuntu "
            "install the package python3-venv"
        )


def _create(env: Path) -> None:
    import venv  # only now, since every command loads this file

    # From scratch, because an installer keeps an old copy whose version number is the same.
    _remove(env)
    try:
        venv.create(env, symlinks=os.name != "nt")
    except (OSError, ValueError) as error:
        raise InstallError(f"{env} cannot be made; move the site elsewhere ({error})") from None


def _remove(env: Path) -> None:
    shutil.rmtree(old := env.with_name(f"{env.name}-old"), ignore_errors=True)
    try:
        if env.exists():
            shutil.rmtree(env.rename(old), ignore_errors=True)
    except OSError:  # Windows moves no folder whose files are open
        raise InstallError(
            f"{env} is in use; stop the preview and other commands, and try again"
        ) from None


def _run(
    command: Sequence[str | Path],
    folder: Path | None = None,
    variables: Mapping[str, str] = os.environ,
    text: str = "",
) -> "subprocess.CompletedProcess[str]":
    """Run a program, and keep its output from the screen, since it may hold a password."""
    try:
        return subprocess.run(
            command,
            cwd=folder,
            env={**variables, "PYTHONIOENCODING": "utf-8"},
            input=text,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except OSError as error:  # a managed computer may refuse to start it
        return subprocess.CompletedProcess(command, 1, f"ERROR: {error}")


def _pip_command(python: str | Path, env: Path) -> list[str | Path]:
    return [python, "-P", "-m", "pip", "--python", python_of(env)]


def _pip_settings(python: str | Path, env: Path) -> dict[str, str] | None:
    """Ask the pip of a Python for the settings of ``pip install``. Return None if it cannot say."""
    command = [*_pip_command(python, env), "config", "list"]
    printed = _run(command, variables={**os.environ, "PIP_QUIET": "0"}).stdout
    settings = {
        name: ast.literal_eval(value)
        for section in ("global", "install", ":env:")  # each overrides the one before
        for name, value in re.findall(rf"""(?m)^{section}\.([\w-]+)=('.+'|".+")$""", printed)
    }
    return settings if "quiet" in settings else None


def _has_no_index(settings: Mapping[str, str]) -> bool:
    return settings.get("no-index", "").lower() in ("1", "y", "yes", "t", "true", "on")


def _replaces_index(settings: Mapping[str, str]) -> bool:
    return "index-url" in settings or _has_no_index(settings)


def _uv_options(settings: Mapping[str, str]) -> list[str]:
    """Turn pip's settings into options of uv, which reads none of them."""
    options = [f"--allow-insecure-host={host}" for host in settings.get("trusted-host", "").split()]
    if "extra-index-url" in settings:
        options.append("--index-strategy=unsafe-best-match")  # as pip chooses among indexes
    if _has_no_index(settings):
        options.append("--no-index")
    if _replaces_index(settings):
        options.append("--no-config")
    return options


def _uv_variables(settings: Mapping[str, str]) -> dict[str, str]:
    """Make uv's environment variables, with pip's certificates and proxy."""
    variables = {**_UV_DEFAULTS, **os.environ}
    if _replaces_index(settings):
        for name in ("INDEX", "INDEX_URL", "DEFAULT_INDEX", "EXTRA_INDEX_URL", "CONFIG_FILE"):
            variables.pop(f"UV_{name}", None)
    if certificates := settings.get("cert") or variables.get("REQUESTS_CA_BUNDLE"):
        variables["SSL_CERT_FILE"] = str(Path(certificates).expanduser())
    if proxy := settings.get("proxy"):
        variables |= {"HTTP_PROXY": proxy, "HTTPS_PROXY": proxy}
    return variables


def _explain(output: str, log: Path) -> str:
    """Save the output of a pip that failed, and say what to do."""
    output = re.sub(r"://([^\s/]*|[^\s/:]*:\S*)@", "://****@", output)
    output = re.sub(r"(/[^\s?]*\?)\S+", r"\1****", output)  # a query may hold a token
    log.write_text(output, "utf-8")
    remedies = (remedy for pattern, remedy in _REMEDIES.items() if re.search(pattern, output))
    remedy = next(remedies, "the packages could not be installed")
    if _is_python_too_new():
        remedy += f". This Python may also be too new; use Python {NEWEST_PYTHON}"
    errors = re.findall(
        r"(?mi)^\s*(?:error|fatal): (?!Exception:|Could not find a v|Ignored)(.+)", output
    )
    said = "".join(f"\n  pip: {error[:300]}" for error in errors[:3])
    return f"{remedy}.{said}\nAll that pip printed is in {log}"


def _is_python_too_new() -> bool:
    return sys.version_info[:2] > tuple(map(int, NEWEST_PYTHON.split(".")))


def _is_compiled_on_import() -> bool:
    """Tell whether Python saves the bytecode of what it imports, which is little of the whole."""
    return not os.environ.get("PYTHONDONTWRITEBYTECODE")


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
