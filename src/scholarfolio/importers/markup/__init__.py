"""Converting old pages' text to MyST.

Template tags are converted in ``shortcodes.py`` for Hugo, and ``jekyll_tags.py`` for Jekyll:

- Figures and galleries become images or ``{figure}``, and callouts become ``{note}`` or the like.
- Details, spoilers and tabs become ``{dropdown}``.
- Videos, frames and other hosts' images become links, since a page loads nothing from elsewhere.
- A citation becomes a link to the site's own paper, or else a footnote from cited.bib.
- A bibliography, or a loop over papers, talks, projects or posts, becomes our list of the same.
- Variables, conditions and loops over data files become the text that they gave (``liquid.py``).

A theme's furniture, such as a table of contents, is dropped. Any other tag is reported as lost.
"""
