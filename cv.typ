// The standard layout, and a line that says what these CVs are. As a running head, it is an artifact.
#set page(foreground: pdf.artifact(place(top + center, dy: 0.8cm, text(7.5pt, luma(35%))[
  A demonstration made from this researcher's public homepage, not maintained by them
])))
#include "/_scholarfolio/cv.typ"
