// Tables. With `in-margin`, a wide one also takes the column before the text.
#import "data.typ": *

#let hairline = 0.25pt + luma(170)

#let table-of(it, render, in-margin: false) = {
  let widths = it.at("widths", default: ())
  let is-wide = widths.sum(default: 0) > 0.7 * design.line
  let cells(rows) = rows
    .flatten()
    .map(cell => table.cell(
      colspan: cell.columns,
      rowspan: cell.rows,
      align: (left: left, center: center, right: right).at(cell.align, default: start),
      breakable: it.at("has_long_rows", default: true),
      render(cell.body),
    ))
  let head = if it.head != () {
    (table.header(..cells(it.head)), table.hline(stroke: 0.75pt + accent))
  } else { () }
  // Word's rules take room of their own.
  let space = ems(design.styles.cell.before) + 0.25pt
  show table.cell: cell => if cell.y < it.head.len() { strong(delta: 200, cell) } else { cell }
  // In a crowded table, a word may be wider than its column.
  set text(hyphenate: true) if it.at("is_crowded", default: false)
  show: body => if not it.at("breaks_numbers", default: false) { body } else {
    // A line may break between two boxes, which add no character to the text.
    show regex("[\\w$,.]*\\d[\\w,.]{3,}"): word => word.text.clusters().map(box).join()
    body
  }
  let made = {
    if it.caption != () { block(sticky: true, below: before("detail"), emph(render(it.caption))) }
    block(above: before("detail"), table(
      columns: if is-wide { widths.map(width => width * 1fr) } else { it.columns },
      stroke: (_, y) => if y > it.head.len() or it.head == () { (top: hairline) },
      inset: (x: ems(design.padding), top: space + line-gap - descent, bottom: space + descent),
      ..head,
      ..cells(it.rows),
      table.hline(stroke: hairline),
    ))
  }
  let outdent = if in-margin and widths.sum(default: 0) > design.line + 1 { column } else { 0pt }
  block(spacing: before("text") + descent, pad(..leading(-outdent), made))
}
