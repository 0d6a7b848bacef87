"""How large a CV may be."""

MAX_BYTES = 20_000_000
MAX_PAGES = 400
#: Of its text, and so also of what macros, included files and packed parts expand to.
MAX_CHARACTERS = 2_000_000
