"""Numbers as the site's language writes them."""

from babel.numbers import format_decimal

from scholarfolio.i18n.labels import Labels


def format_number(number: int, labels: Labels) -> str:
    return format_decimal(number, locale=labels.language)
