// The CV's page, headings and letterhead. To change them, copy this file into your site, and name
// the copy in conf.py: scholarfolio_cv_template = "cv.typ"
#import "/_scholarfolio/body.typ": margin-rules, render
#import "/_scholarfolio/data.typ": *

#let size-of(style) = design.styles.at(style).size * 1pt
#let margin = design.margins * 1pt

#set document(title: document-title, author: cv.name, keywords: cv.interests)
#set text(font: fonts, size: design.size * 1pt, lang: cv.language, region: cv.region)
// One height for every weight, so that a date sits on the same line as its title.
#set text(top-edge: top-edge)
#set par(leading: line-gap, spacing: before("text"))
#set list(indent: 0.3em, body-indent: 0.55em, spacing: before("detail"))
#set list(marker: (text(muted)[•], text(muted)[–]))
#set enum(indent: 0.3em, spacing: before("detail"))
#set footnote.entry(indent: 0pt, gap: before("footnote"), clearance: 1.2em)
#show footnote.entry: set text(size-of("footnote"))
#set page(
  paper: cv.paper,
  // No letter reaches into the margins.
  margin: (rest: margin, top: margin + line-gap - descent, bottom: margin + descent)
    + leading(margin + column),
  footer-descent: 0pt,
  footer: context align(horizon, pad(..leading(-column), text(size-of("footer"), muted)[
    #cv.name · #cv.labels.cv #h(1fr) #counter(page).display("1 / 1", both: true)
  ])),
)

// A paragraph in one of the design's styles. `rule` is a line under it.
#let styled(name, rule: none, body) = {
  let style = design.styles.at(name)
  set text(style.size * 1pt)
  let under = if rule == none { 0pt } else { descent + 1pt }
  block(
    width: 100%,
    sticky: true,
    above: (line-gap.em * design.size + style.before) * 1pt,
    below: line-gap + style.after * 1pt - if rule == none { 0pt } else { descent - 0.5pt },
    inset: (bottom: under),
    stroke: (bottom: rule),
    body,
  )
}

#let section(body) = {
  let words = text(accent, if design.has_small_caps { smallcaps(body) } else { body })
  if not design.has_margin_column { return styled("section", rule: 0.5pt + accent, words) }
  styled("section", {
    let bar = pdf.artifact(rect(width: column - design.gutter * 1pt, height: 2.5pt, fill: accent))
    place(start, dx: if is-rtl { column } else { -column }, dy: 0.4em - 1.25pt, bar)
    words
  })
}

// The name and the title are the first level of headings, and sections are those below.
#let slant = if design.has_italics { "italic" } else { "normal" }
#show heading: set text(weight: "semibold")
#show heading: it => if it.level == 1 { it.body } else if it.level == 2 { section(it.body) } else {
  if it.level == 3 { styled("subsection", text(accent, style: slant, it.body)) } else {
    styled("subsubsection", text(weight: "regular", style: slant, it.body))
  }
}
#let top-heading(style, body) = styled(style, heading(
  bookmarked: false, outlined: false, text(size-of(style), body),
))

#{
  let (name, native, pronouns) = cv.head.name
  set align(center) if design.is_centred
  top-heading("name", {
    name
    set text(weight: "regular")
    if native != "" { text(0.75em, " " + native) }
    if pronouns != "" { text(size-of("letterhead"), muted, "\u{2002}" + pronouns) }
  })
  // The text after the letterhead keeps its own distance.
  block(above: before("letterhead"), width: 100%, {
    if cv.head.post != () { styled("post", cv.head.post.map(render).join(linebreak())) }
    cv.head.contacts.map(render).join(linebreak())
  })
  if cv.title != () { top-heading("title", render(cv.title)) }
}
#if cv.head.interests != () { block(above: before("entry"), par(render(cv.head.interests))) }

#render(
  cv.body,
  section: (it, render) => heading(level: it.level + 1, render(it.title)) + render(it.body),
  ..if design.has_margin_column { margin-rules },
)
#context [#metadata((page: here().page(), y: here().position().y.pt(), design: design.name)) <text-end>]
