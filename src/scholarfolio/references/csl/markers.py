"""Private-use characters that pass through the engine, and show what is where in its output."""

#: Around the title of a reference, or the names of a citation.
TITLE, TITLE_END = "\ue000", "\ue001"
GIVEN, GIVEN_END = "\ue002", "\ue003"
FAMILY, FAMILY_END = "\ue004", "\ue005"
SUFFIX_END = "\ue006"
NAMES_END = "\ue007"  #: after a list of names, with its "et al."
REFERENCE_END = "\ue008"
#: Marks a number that is there only to make the engine treat a stand-in as a number or range.
DUMMY = "\ue009"
#: Goes before a protected first word, after which the engine would drop the space.
OPENING = "\ue00a"
CASE, CASE_END = "\ue00b", "\ue00c"  #: around what is to be in title case
YEAR, YEAR_END = "\ue00d", "\ue00e"  #: around the date, and a letter that follows its year
#: The variables that the engine is never given. A style prints the character, and we fill it in.
SLOTS = {
    variable: chr(0xE010 + n)
    for n, variable in enumerate(
        """citation-number locator year-suffix collection-number number-of-pages number-of-volumes
        volume-title original-date original-title original-publisher original-publisher-place
        """.split()  # noqa: SIM905
    )
}
#: From here on, each character stands in for something that the engine must not alter.
FIRST_STAND_IN = 0xF0000
#: The range of all stand-ins, for a regular expression's character class.
STAND_INS = "\U000f0000-\U0010fffd"
