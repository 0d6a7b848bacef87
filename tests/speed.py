"""Work that each of the many small builds would repeat, done once in the tests' process.

A result is kept only if it follows from its key and from the installed files. Each build still
starts with an empty cache of its own, and a process that a test starts shares nothing.
"""

import pkgutil
import sys


def _template(environment, *source, **options):
    settings = {
        name: each for name, each in vars(environment).items() if isinstance(each, str | int)
    }
    names = map(sorted, (environment.extensions, environment.filters, environment.tests))
    return repr((type(environment), settings, *names, source, options))


def _plugins(**wanted):
    return repr((wanted, sys.path))


#: Each function, with the one that makes a key of its arguments.
KEPT = {
    "jinja2.Environment.compile": _template,
    "pybtex.plugin.entry_points": _plugins,
    "sphinx.theming.entry_points": _plugins,
    "sphinxcontrib.bibtex.plugin.entry_points": _plugins,
    "ssl.create_default_context": lambda *purpose, **files: repr((purpose, files)),
    "scholarfolio.outputs.fonts.subsets._subset": lambda cut: cut,
}


def keep_results(patch):
    for name, key in KEPT.items():
        patch.setattr(name, _keeping(pkgutil.resolve_name(name), key))


def _keeping(make, key):
    made = {}

    def kept(*arguments, **options):
        if (inputs := key(*arguments, **options)) not in made:
            made[inputs] = make(*arguments, **options)
        return made[inputs]

    return kept
