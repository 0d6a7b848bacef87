extensions = ["scholarfolio"]
scholarfolio_footer = (
    "Maren Solvarre is fictional, as are her colleagues, institutions and papers. "
    "A program drew every picture."
)
templates_path = ["_templates"]
