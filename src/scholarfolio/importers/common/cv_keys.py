"""What JSON Resume, RenderCV, al-folio and HugoBlox call the parts of a CV's entry."""

TITLE = ("position", "role", "title", "course", "label", "language", "name", "bullet")
PLACE = (
    "institution",
    "company",
    "company_name",
    "organization",
    "org",
    "awarder",
    "issuer",
    "event",
    "venue",
    "publisher",
    "journal",
    "name",
)
START = ("date_start", "start_date", "startDate", "start")
END = ("date_end", "end_date", "endDate", "end")
TEXT = ("summary", "description", "details", "maindescription", "reference")
LISTS = ("highlights", "items", "contents")
#: The kinds that are held at an organization, and last until they are given an end.
HELD = ("position", "education", "service", "membership")
HEADINGS = {"work": "Experience", "volunteer": "Volunteering", "presentations": "Talks"}
