"""Connecting a hook to Sphinx. As in pytest, a hook names just the arguments that it wants.

Every hook can name ``app``, ``config``, ``env``, ``builder`` and ``edition``, once they exist.
"""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any

from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from scholarfolio.ext.core.disk_errors import explaining_disk_errors
from scholarfolio.ext.core.garbage import collecting_seldom
from scholarfolio.ext.core.state import edition_of

#: The names of each event's own arguments. Those that no hook wants are left out at the end.
_ARGUMENTS = {
    "env-get-outdated": ("env", "added", "changed", "removed"),
    "source-read": ("docname", "source"),
    "include-read": ("file", "docname", "source"),
    "transform": ("doctree",),
    "doctree-read": ("doctree",),
    "missing-reference": ("env", "node", "words"),
    "doctree-resolved": ("doctree",),
    "html-page-context": ("name", "template", "context", "doctree"),
    "build-finished": ("error",),
}


def connect(app: Sphinx, event: str, priority: int, hook: Callable[..., Any]) -> None:
    """Run a hook at one of Sphinx's events, or for the event "transform" as a transform."""
    wanted = tuple(signature(hook).parameters)

    @wraps(hook)
    def call(app: Sphinx, *arguments: object) -> Any:
        given = {"app": app, **dict(zip(_ARGUMENTS.get(event, ()), arguments, strict=False))}
        if "edition" in wanted:
            given["edition"] = edition_of(app.env)
        result = hook(*(given[name] if name in given else getattr(app, name) for name in wanted))
        return (result or []) if event in ("env-get-outdated", "env-get-updated") else result

    if event == "transform":

        class Transform(SphinxTransform):
            default_priority = priority

            def apply(self, **kwargs: Any) -> None:
                call(app, self.document)

        app.add_transform(Transform)
    elif event in ("config-inited", "builder-inited"):  # which come before ``app.build`` does this
        call_early = collecting_seldom()(explaining_disk_errors(app.outdir)(call))
        app.connect(event, call_early, priority)
    else:
        app.connect(event, call, priority)
