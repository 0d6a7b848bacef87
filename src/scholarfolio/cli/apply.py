"""``scholarfolio apply``: make the change that a filled-in issue form asks for."""

from pathlib import Path
from typing import Annotated

import typer

from scholarfolio.cli.site import find_site
from scholarfolio.storage.atomic import write_atomically


def apply(
    event: Annotated[
        Path, typer.Argument(metavar="EVENT.json", help="GitHub's event for the issue.")
    ],
    result: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Also save the outcome and the reply there."),
    ] = None,
) -> None:
    """Make the change that a GitHub issue form asks for. The workflow forms.yml runs this.

    After a mistake in the form, it changes nothing and exits with 1.

    \b
    Examples:
      scholarfolio apply event.json
    """
    from scholarfolio.cli.progress import say
    from scholarfolio.forms.applying import apply_issue
    from scholarfolio.forms.issue import read_issue

    done = apply_issue(find_site(), read_issue(event), lambda line: say(line, aside=True))
    print(done.text)
    if result:
        files = "".join(f"{name}\n" for name in done.files)
        texts = {"reply.md": done.markdown, "title.txt": done.title, "files.txt": files}
        for name, text in {**texts, "outcome.txt": done.outcome}.items():
            write_atomically(result / name, text.encode())
    raise typer.Exit(1 if done.outcome == "mistaken" else 0)
