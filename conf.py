extensions = ["scholarfolio"]
project = "scholarfolio"

# This repository also holds the package.
exclude_patterns = ["benchmark", "src", "tests"]

scholarfolio_footer = (
    "The three portfolios are a demonstration made from these researchers' public homepages. "
    "It is not maintained by them, and the prose is not theirs. Each profile links to the real one."
)
