"""An entry translated in place, with options such as ``:title-de:``."""

from scholarfolio.content.reading.directives.options import Options
from scholarfolio.i18n.languages import Languages
from scholarfolio.model.entry import EntryKind


def translate_options(options: Options, kind: EntryKind, languages: Languages) -> None:
    """Put the current language's options in place of the plain ones, a "title" included."""
    translated = [name for name, field in kind.fields.items() if field.translated]
    for typed, (text, where) in options.suffixed.items():
        name, _, code = typed.partition("-")
        listed = languages.listed(code)
        if name not in translated:
            advice = f"only {', '.join(translated)} are translated"
            options.complain(where, f'":{name}:" is the same in every language; {advice}')
        elif not listed:
            advice = "add it there, or remove this line"
            options.complain(
                where,
                f'":{typed}:" needs "{code}" in scholarfolio_languages; {advice}',
            )
        elif listed == languages.current and text:
            options.values[name] = text, where
