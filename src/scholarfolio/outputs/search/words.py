"""The words of a text, as search finds them.

match.js does the same to what a reader types, and to the rows of a list. A test compares the two.

Case, accents and punctuation are ignored. Punctuation splits a word into pieces, so that "seafloor"
and "floor" both find "sea-floor". Each character of Chinese, Japanese, Korean or Thai is a word.

The other rules apply to the query, and are in the theme's scripts: a hit holds every typed word but
joining words, as a whole word in any plural or tense. Two words also find their compound, and a
single letter is an initial. An unfinished word that finds nothing stands for the words it starts.
"""

import re
import unicodedata

from scholarfolio.model.slugs import PLAIN_LETTERS, without_accents

_LETTERS = PLAIN_LETTERS | str.maketrans({"ß": "ss", "ς": "σ"} | dict.fromkeys("ʹʻʼʾʿ", "-"))
#: Accents, but for the one that makes й; Hebrew's and Arabic's vowel marks; the soft hyphen.
_ACCENT = re.compile(
    "(?!(?<=[иИ])\u0306)[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u0670\u00ad]"
)
#: The ranges are the scripts of India and South-East Asia, whose vowels are marks.
_PUNCTUATION = re.compile(r"[^\w\s\u0900-\u0963\u0966-\u0eff\u1000-\u1049\u1780-\u17d3]+")
#: Scripts in which a word can start anywhere, so that each character counts as one.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u1049\u1780-\u17d3\u3005-\u3007\u3040-\u30ff\u3400-\u9fff"
    "\uac00-\ud7af\U00020000-\U0003ffff]"
)
#: A Greek letter that stands for itself, as in α-synuclein, is read as its name.
_LONE_GREEK = re.compile("(?<![α-ω])[α-ω](?![α-ω])")
#: The signs in C++ and C#, which are part of the name.
_SIGN = re.compile(r"(?<=[A-Za-z])\+\+|(?<=(?<![A-Za-z0-9])[A-Za-z])#(?![A-Za-z0-9])")
#: The comma in 10,000.
_THOUSANDS = re.compile(",(?<=[0-9],)(?<![0-9]{4},)(?=[0-9]{3}(?![0-9]))")
_BETWEEN_DIGITS = re.compile("(?<=[0-9])-+(?=[0-9])")
#: The place in COVID19 at which others write a hyphen or a space.
_BEFORE_NUMBER = re.compile("(?<=[a-z]{2})(?=[0-9])")
#: How these letters are written where a keyboard lacks them.
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
#: The parts of a web address that may differ between two links to one page.
_AROUND_ADDRESS = re.compile(r"(?i)^https?://(www\.)?|[?&]utm_.*|#.*|(/index\.html|\.pdf)(?=#|$)")


def words_of(text: str) -> list[tuple[str, ...]]:
    """Split a text into words, each as its pieces in bare lower case: "multi-modal" has two."""
    return [word for chunk in text.split() for word in _words(chunk)]


def spelt_out(text: str) -> str:
    """Write Müller as mueller, and Århus as aarhus."""
    return unicodedata.normalize("NFC", text).lower().translate(_SPELT_OUT)


def address_word(address: str) -> str:
    """Make one word of a web address. Its slash keeps any typed word from finding it."""
    return "/" + "".join(map("".join, words_of(_AROUND_ADDRESS.sub("", address))))


def spellings_of(chunk: str) -> list[str]:
    """Return the words to offer from a text with no space: in lower case, with their accents."""
    if word := plain_word(chunk):
        return [word]
    pieces = _PUNCTUATION.sub(" ", unicodedata.normalize("NFC", chunk).lower()).split()
    return [piece for piece in pieces if piece[0].isalpha() and not _UNSPACED.search(piece)]


def plain_word(chunk: str) -> str:
    """Return a chunk in lower case if it is one word of ASCII letters, as most are, or else ""."""
    return word.lower() if chunk.isascii() and (word := chunk.rstrip(".,")).isalpha() else ""


def _words(chunk: str) -> tuple[tuple[str, ...], ...]:
    if word := plain_word(chunk):
        return ((word,),)
    chunk = _SIGN.sub(lambda sign: "sharp" if sign[0] == "#" else "-plusplus", chunk)
    chunk = _THOUSANDS.sub("", chunk)
    if not chunk.isascii():
        chunk = without_accents(chunk, _ACCENT).lower().translate(_LETTERS)
        chunk = _LONE_GREEK.sub(lambda letter: f"-{_greek_name(letter[0])}-", chunk)
        chunk = _UNSPACED.sub(r" \g<0> ", _PUNCTUATION.sub("-", chunk))
    joined = _BEFORE_NUMBER.sub("-", _PUNCTUATION.sub("-", chunk.lower().replace("_", "-")))
    spaced = _BETWEEN_DIGITS.sub(" ", joined)
    words = (tuple(filter(None, word.split("-"))) for word in spaced.split())
    return tuple(filter(None, words))


def _greek_name(letter: str) -> str:
    return unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
