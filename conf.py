import sys
from pathlib import Path

# A site of your own needs only extensions = ["scholarfolio"]. The rest serves the manual, and
# keeps the package's files out of the site.
sys.path.insert(0, str(Path(__file__).parent / "docs" / "_ext"))
extensions = ["scholarfolio", "manual", "gallery_site"]
exclude_patterns = ["benchmark", "docs/_gallery", "src", "tests"]

project = "scholarfolio"
scholarfolio_look = "sidebar"
scholarfolio_footer = (
    "The three portfolios are a demonstration made from these researchers' public homepages, "
    "not maintained by them. The prose is not theirs, and each profile links to the real one."
)
scholarfolio_cv_template = "cv.typ"
