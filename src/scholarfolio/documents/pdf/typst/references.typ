// Papers, and the works of a bibliography.
#import "data.typ": *

#let paper-text(it, render) = {
  let paper = cv.papers.at(it.key)
  // A title is a link, but a page of coloured titles is hard to read.
  let plain(it, render) = link(it.url, render(it.body))
  let unbroken(it, render) = box(link(it.url, text(accent, render(it.body))))
  filled((
    render(paper.authors),
    render(paper.title, link: plain),
    render(paper.details),
    if paper.note != () { render(paper.note) },
    if paper.award != () { text(accent, weight: "semibold", render(paper.award)) },
    if paper.links != () { text(small, render(paper.links, link: unbroken)) },
  )).join(" ")
}

#let described(it, render) = if it.type == "paper" {(
  label: if it.number == 0 { "" } else { "[" + str(it.number) + "]" },
  is-foreign: is-rtl and is-foreign(cv.papers.at(it.key).title),
  words: paper-text(it, render),
  rest: render(it.body),
  is-long: it.at("is_long", default: false),
)} else {(
  label: it.label,
  is-foreign: is-foreign(it.work),
  words: render(it.work),
  rest: none,
  is-long: it.is_long,
)}

// One list of references that all have labels, or all have none, and that run in one direction.
#let listed(items, in-margin) = {
  let is-labelled = items.first().label != ""
  let bodies = items.map(it => {
    let hanging = if is-labelled { 0pt } else { gutter }
    // Only a reference with hundreds of authors may break across pages.
    block(width: 100%, breakable: it.is-long, {
      set par(hanging-indent: hanging)
      it.words + parbreak()
    })
    if it.rest != none { block(above: before("detail"), inset: leading(hanging), it.rest) }
  })
  set text(dir: ltr) if items.first().is-foreign
  if not is-labelled { return unmarked("reference", bodies) }
  let (room, side, gap) = if in-margin { (column - gutter, end, gutter) } else {
    (ems(design.label_room), start, gutter / 3)
  }
  let made = enum(
    numbering: n => box(width: room, align(side, text(muted, items.at(n - 1).label))),
    start: 1, full: false, reversed: false, tight: false,
    indent: 0pt, body-indent: gap, spacing: before("reference"),
    ..bodies,
  )
  let outdent = if in-margin { column } else { 0pt }
  block(width: 100%, above: before("reference"), below: before("text"), pad(left: -outdent, made))
}

#let references(nodes, render, in-margin: false) = {
  let items = nodes.map(it => described(it, render))
  for run in runs(items, it => (it.label == "", it.is-foreign)) {
    listed(run, in-margin and not is-rtl)
  }
}
