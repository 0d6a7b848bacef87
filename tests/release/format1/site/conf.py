# Everyone and everything on this site is fictional.
extensions = ["scholarfolio"]

project = "Tide Lab"
language = "en"
copyright = "2025 The Tide Lab"
html_baseurl = "https://example.org/tides/"
html_logo = "files/dot.png"
html_favicon = "files/dot.png"
html_theme_options = {"announcement": "This lab is fictional."}
bibtex_bibfiles = ["cited.bib"]
numfig = True
suppress_warnings = ["scholarfolio.date"]

scholarfolio_accent = "#8c1515"
scholarfolio_footer = "Funded by the [Example Foundation](https://example.org/foundation)."
scholarfolio_repository = "https://github.com/example/tides"
scholarfolio_labels = {"Journal articles": "Refereed articles"}
scholarfolio_redirects = {
    "old/research.html": "research",
    "publication/teacup/": "papers/okafor2025tides/",
    "wiki": "https://example.org/wiki",
}
scholarfolio_files = ["downloads", "humans.txt"]
scholarfolio_cv_paper = "letter"
scholarfolio_cv_template = "cv.typ"
