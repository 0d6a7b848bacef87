"""What we change in Sphinx, MyST, docutils and Python for the whole process, while our build runs.

A project that is built afterwards in the same process finds all of them as they were.
"""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from PIL import Image
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import is_directive_registered
from sphinxcontrib.bibtex.roles import CiteRole

from scholarfolio.ext.compat import copying, editions, myst_patches, shortcuts, sphinx_names
from scholarfolio.ext.compat.patches import Patch, applied, replaced, wrap_method
from scholarfolio.ext.core.disk_errors import explaining_disk_errors
from scholarfolio.ext.core.garbage import collecting_seldom
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.directives import DIRECTIVES
from scholarfolio.ext.features.inheritance import merging
from scholarfolio.ext.features.landing.blocks import BLOCKS, BlockDirective
from scholarfolio.ext.features.mentions import ROLES, Mention
from scholarfolio.ext.features.papers import cited_works
from scholarfolio.ext.files import file_names, includes, named
from scholarfolio.ext.markdown import github, rules
from scholarfolio.ext.markdown.audience.readings import OnlyDirective
from scholarfolio.ext.markdown.formulas import finding


def patch_while_building(app: Sphinx, edition: Edition) -> None:
    """Wrap the application's ``build``, and the builder's, which a program may call by itself."""

    def build_and_finish(build: Callable[..., None], *arguments: Any, **options: Any) -> None:
        with (
            collecting_seldom(),
            explaining_disk_errors(app.outdir),
            editions.using_sites_language(app),
            sphinx_names.registries_of(app).shown(),
            replaced(Image, "MAX_IMAGE_PIXELS", Image.MAX_IMAGE_PIXELS),  # to undo decoding.py's
            warnings.catch_warnings(),
        ):
            warnings.filterwarnings("ignore", module=r"PIL\.")  # also in other threads
            build(*arguments, **options)

    def read_and_write(build: Callable[..., None], *arguments: Any, **options: Any) -> None:
        with patched(edition):
            build(*arguments, **options)

    sphinx_names.registries_of(app).hide()
    wrap_method(app, "build", build_and_finish)
    wrap_method(app.builder, "build", read_and_write)


@contextmanager
def patched(edition: Edition) -> Iterator[None]:
    """Apply all that reading and writing pages need, until the block ends."""
    patches = [
        *myst_patches.patches(rules.plugin, finding.plugin),
        Patch(BuildEnvironment, "relfn2path", file_names.look_up),
        shortcuts.reusing_option_parsers(),
        Patch(CiteRole, "result_nodes", cited_works.read_citation),
    ]
    with (
        applied(patches),
        copying.copying_through(partial(named.admitted_copy, edition)),
        sphinx_names.registries_of(edition.app).shown(),
    ):
        yield


def add_directives_and_roles(app: Sphinx) -> None:
    for name, directive in DIRECTIVES.items():
        app.add_directive(name, directive)
    app.add_directive(merging.DIRECTIVE, merging.OriginalDirective)
    app.add_directive("only", OnlyDirective, override=True)
    for name, replacement in includes.REPLACED.items():
        app.add_directive(name, replacement, override=True)
    for kind in ROLES:
        app.add_role(kind, Mention(kind))


def add_common_names(app: Sphinx) -> None:
    """Add the landing blocks and code chunks late, so that another extension's directive wins."""
    for name in BLOCKS:
        if not is_directive_registered(name):
            app.add_directive(name, BlockDirective)
    for name in github.CHUNK_NAMES - sphinx_names.directive_names():
        app.add_directive(name, github.Chunk)
