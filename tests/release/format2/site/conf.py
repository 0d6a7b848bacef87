# Everyone and everything on this site is fictional.
extensions = ["scholarfolio"]

html_baseurl = "https://example.org/tides/"
mathjax3_config = {"tex": {"macros": {"R": r"\mathbb{R}"}}}

scholarfolio_look = "sidebar"
scholarfolio_languages = ["en", "de"]
scholarfolio_title = {"en": "Tide Lab", "de": "Gezeitenlabor"}
scholarfolio_footer = {"en": "[Writing](writing.md)", "de": "[Schreiben](writing.md)"}
scholarfolio_labels = {"de": {"Students": "Studierende", "tides": "Gezeiten"}}
scholarfolio_missing_files = ["files/lost.pdf"]
scholarfolio_feed_id = "https://old.example.org/"
scholarfolio_style = "apa"
scholarfolio_cv_template = "cv.typ"
