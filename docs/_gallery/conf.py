extensions = ["scholarfolio"]
project = "Small Waves Lab"
scholarfolio_accent = "#0e7480"
scholarfolio_footer = (
    "This lab is fictional. None of its people, papers or funders exists, and a program drew "
    "every picture."
)
html_theme_options = {"announcement": "A fictional lab, to show what scholarfolio builds."}
templates_path = ["_templates"]
