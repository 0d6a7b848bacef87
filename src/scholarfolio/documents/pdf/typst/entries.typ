// Entries. With an `outdent`, their dates stand in the column that ends that far before them.
#import "data.typ": *

#let as-list(it, shown) = unmarked(it.at("style", default: "entry"), it.items.map(shown))

#let dated(it, first, outdent) = {
  let room = it.at("date_room", default: none)
  if it.when == "" or room == 0 { return first }
  if outdent == none {
    let width = if room == none { auto } else { ems(room) + gutter / 2 }
    return grid(columns: (1fr, width), column-gutter: gutter / 2, first, align(end, it.when))
  }
  pad(..leading(-column - outdent), grid(
    columns: (column - gutter, 1fr),
    column-gutter: gutter + outdent,
    align(end, text(muted, it.when)), first,
  ))
}

#let entry(it, render, outdent: none) = {
  if design.has_margin_column { it.when = it.at("date", default: it.when) }
  let lines = it.opening.map(render)
  if it.when != "" and it.at("date_room", default: none) == 0 { lines.push(it.when) }
  let closing = if it.closing != () { text(muted, render(it.closing)) }
  if closing != none and it.at("closing_joins", default: false) {
    lines.push(filled((if lines != () { lines.pop() }, closing)).join(text(muted, "\u{a0}·\u{a0}")))
    closing = none
  }
  block(width: 100%, spacing: before("entry"), {
    set par(spacing: before("detail"))
    let is-long = it.at("is_long", default: false)
    block(width: 100%, breakable: is-long, sticky: it.rest != () and not is-long, {
      block(below: line-gap, dated(it, lines.at(0, default: none), outdent))
      if lines.len() > 1 { block(above: line-gap, lines.slice(1).join(linebreak())) }
    })
    for run in runs(it.rest, node => is-a(node, "entries")) {
      if not is-a(run.first(), "entries") { render(run) } else {
        let nested = if outdent == none { render(run) } else {
          run.map(node => as-list(node, item => entry(item, render, outdent: outdent + gutter))).join()
        }
        block(above: before(run.first().at("style", default: "entry")), pad(..leading(gutter), nested))
      }
    }
    if closing != none { block(closing) }
  })
}

#let entries(it, render, outdent: none) = as-list(it, item => entry(item, render, outdent: outdent))
