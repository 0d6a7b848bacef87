extensions = ["scholarfolio"]
project = "scholarfolio"

# This repository also holds the package.
exclude_patterns = ["benchmark", "src", "tests"]

scholarfolio_footer = (
    "The three portfolios are a demonstration made from these researchers' public homepages. "
    "They do not maintain it; each profile links to the real one."
)
