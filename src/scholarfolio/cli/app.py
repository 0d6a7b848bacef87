"""The list of commands, and the one place where a user's mistake becomes an exit status.

Commands import Sphinx, httpx and the importers as they run: each takes tenths of a second to load.
"""

import io
import signal
import sys
from typing import Annotated

import typer
from typer.main import get_group

from scholarfolio import __version__
from scholarfolio.cli import (
    add_and_sync,
    apply,
    check,
    export,
    import_site,
    init,
    new,
    serve,
    upgrade,
)
from scholarfolio.cli.spelling import Respelling, program, respell_examples
from scholarfolio.model.problems import UserError, describe_os_error

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("init")(init.init)
app.command("import")(import_site.import_site)
app.command("new", context_settings={"ignore_unknown_options": True})(new.new)
app.command("add")(add_and_sync.add)
app.command("sync")(add_and_sync.sync)
app.command("apply")(apply.apply)
app.command("export")(export.export)
app.command("serve")(serve.serve)
app.command("check")(check.check)
app.command("upgrade")(upgrade.upgrade)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"scholarfolio {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """A portfolio site for a researcher or a lab, from Markdown and one refs.bib.

    \b
    Examples:
      scholarfolio init ../my-site --name "Ada Okafor" --bib papers.bib
      scholarfolio add 10.1038/s42256-021-00307-0
      scholarfolio serve
    """


def _print_any_text() -> None:
    """Write UTF-8 to pipes and files. Windows' old code pages cannot hold "Łukasz"."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _unwind_when_ended() -> None:
    """Take a request to end, or a closed terminal, as Ctrl-C, which deletes temporary files."""
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def _run_as_typed() -> None:
    """Run the command, with messages and help that name commands as this one was started."""
    group = get_group(app)
    if program() != "scholarfolio":
        sys.stdout, sys.stderr = Respelling(sys.stdout), Respelling(sys.stderr)
        for command in (group, *group.commands.values()):
            command.help = respell_examples(command.help or "")
    group(prog_name=program())


def main() -> None:
    _print_any_text()
    _unwind_when_ended()
    try:
        _run_as_typed()
    except UserError as error:
        sys.exit(str(error))
    except OSError as error:  # a read-only folder, a full disk
        sys.exit(describe_os_error(error, "This folder"))
