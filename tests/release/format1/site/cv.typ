// Prints every documented field of the data, and then the CV by way of `render`.
#import "/_scholarfolio/body.typ": cv, fonts, render

#set document(title: cv.name)
// One long page, so that no page break decides the order of the words.
#set page(paper: cv.paper, height: auto)
#set text(font: fonts, lang: cv.language, region: cv.region, fill: rgb(cv.accent))

#let plain(value) = if type(value) == str { value } else { repr(value) }
#let values(it, ..names) = for name in names.pos() [ #name=#plain(it.at(name)) ]

#let spell(content) = {
  if content == none { return [none] }
  if type(content) == str { return content }
  if type(content) == array { return content.map(spell).join(" ") }
  let it = content
  let inner(it, ..names) = for name in names.pos() [ #name=#spell(it.at(name)) ]
  let cells(rows) = for cell in rows.flatten() {
    values(cell, "columns", "rows", "align") + inner(cell, "body")
  }
  if it.type in ("section", "entry", "paper", "paragraph", "table") { parbreak() }
  [ node #it.type ]
  if it.type == "section" { values(it, "level", "added") + inner(it, "title", "body") }
  if it.type == "entries" { inner(it, "items") }
  if it.type == "entry" {
    values(it, "kind", "when", "role", "where", "amount")
    inner(it, "title", "at", "note", "links", "related", "body")
  }
  if it.type == "paper" { values(it, "key", "number") + inner(it, "body") }
  if it.type == "legend" { for item in it.items { values(item, "mark", "meaning") } }
  if it.type in ("paragraph", "label", "quote", "figure", "emph", "strong", "sub", "sup") {
    inner(it, "body")
  }
  if it.type in ("smallcaps", "underline", "strike", "code", "marks") { inner(it, "body") }
  if it.type == "link" { values(it, "url") + inner(it, "body") }
  if it.type == "list" {
    values(it, "start")
    if it.start != none { values(it, "numbering") }
    inner(it, "items")
  }
  if it.type == "definition" { inner(it, "title", "body") }
  if it.type == "table" {
    values(it, "columns") + inner(it, "caption") + cells(it.head) + cells(it.rows)
  }
  if it.type == "listing" { values(it, "text") }
  if it.type == "image" {
    box(image(it.path, width: 8pt)) + values(it, "alt", "width", "height", "share")
  }
  if it.type == "math" { values(it, "latex", "block") }
  if it.type == "footnote" { values(it, "number") + inner(it, "body") }
}

#values(cv, "id", "name", "native_name", "role", "affiliation")
#values(cv, "paper", "accent", "language", "region")
#values(cv.labels, "cv", "interests")
#cv.interests.join(", ")
#if cv.photo == none [no photo] else [photo #box(image(cv.photo, width: 8pt))]

#for contact in cv.contacts { par(values(contact, "kind", "text", "url")) }

#spell(cv.body)

#for key in cv.papers.keys().sorted() {
  let it = cv.papers.at(key)
  parbreak()
  key + values(it, "kind", "year")
  for name in ("authors", "title", "details", "note", "award", "links") [ #name=#spell(it.at(name)) ]
}

#render("Rendered")

#render(cv.body, entry: (it, render) => grid(
  columns: (9em, 1fr),
  it.when, [*#render(it.title)* \ #render(it.at) #render(it.body)],
))
