"""The design of a document, which the PDF and Word writers share."""

#: The first is the default.
DESIGN_NAMES = ("classic", "compact", "margin", "plain")
