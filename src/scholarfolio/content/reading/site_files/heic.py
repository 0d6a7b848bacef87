"""Whether HEIC photos can be read here, and what to do if they cannot."""

from importlib import import_module

HEIC_SUFFIXES = (".heic", ".heif", ".hif")
#: It follows the photo's name. The project is not on PyPI, so the name alone would not install.
NEEDS_EXTRA = (
    'is a HEIC photo, which needs the extra "heic"; in the site\'s pyproject.toml, change '
    '"scholarfolio @" to "scholarfolio[heic] @", or save the photo as JPEG'
)


def can_read_heic() -> bool:
    try:
        import_module("pillow_heif")
    except ImportError:
        return False
    return True
