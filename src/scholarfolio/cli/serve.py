"""``scholarfolio serve``: the live preview."""

import contextlib
import threading
from typing import Annotated

import typer

from scholarfolio.cli.site import find_site
from scholarfolio.cli.spelling import respell


def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8000, or any that is free.")
    ] = None,
) -> None:
    """Preview the site on this computer. Pages reload when you save a file.

    The Documents button in each page downloads a CV, a report or any other export.

    \b
    Examples:
      scholarfolio serve
      scholarfolio serve --port 8080
    """
    from scholarfolio.preview.downloads import Downloads
    from scholarfolio.preview.exports import Exporter
    from scholarfolio.preview.server import State, open_server
    from scholarfolio.preview.watch import follow

    root = find_site().resolve()
    out, state = root / "_build" / "preview" / "html", State()
    with (
        contextlib.suppress(KeyboardInterrupt),
        contextlib.closing(Exporter(root)) as exporter,
        open_server(out, port, state, Downloads(exporter)) as server,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print("Building...", flush=True)
        follow(root, out, state, f"http://127.0.0.1:{server.server_port}/", respell)
