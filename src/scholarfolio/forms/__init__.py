"""From a filled-in GitHub issue form to a change of the site. Every answer is a stranger's text."""
