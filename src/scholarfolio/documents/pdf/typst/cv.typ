// The CV's page and head. To change them, copy this file into your site, and name the copy in
// conf.py: scholarfolio_cv_template = "cv.typ"
#import "/_scholarfolio/body.typ": accent, cv, fonts, muted, render

// If the last page would hold only a few lines, the CV is set again, a little closer.
#let tight = "tight" in sys.inputs

#set document(title: cv.name + " – " + cv.labels.cv, author: cv.name, keywords: cv.interests)
#set text(font: fonts, size: 10.5pt, lang: cv.language, region: cv.region)
// One height for every weight, so that a date sits on the same line as its title.
#set text(top-edge: 0.65em)
#set par(leading: if tight { 0.48em } else { 0.55em }, spacing: 0.9em)
#set list(indent: 0.3em, body-indent: 0.55em, marker: (text(muted)[•], text(muted)[–]))
#set enum(indent: 0.3em)
#set page(
  paper: cv.paper,
  margin: if tight { (x: 1.8cm, top: 1.4cm, bottom: 1.7cm) } else { (x: 2cm, top: 1.8cm, bottom: 2.1cm) },
  footer: context {
    set text(9pt, muted)
    [#cv.name · #cv.labels.cv #h(1fr) #counter(page).display("1 / 1", both: true)]
  },
)

#show heading: set text(size: 10.5pt, weight: "regular", style: "italic")
#show heading: set block(above: 1.3em, below: 0.75em)
#show heading.where(level: 2): set text(11pt, accent, weight: "semibold", style: "italic")
#show heading.where(level: 1): set text(13pt, accent, weight: "semibold", style: "normal")
#show heading.where(level: 1): it => block(
  width: 100%,
  above: 1.45em,
  below: 0.7em,
  inset: (bottom: 0.32em),
  stroke: (bottom: 0.5pt + accent),
  sticky: true,
  it.body,
)

#block(below: 1.3em, {
  block(below: 1em, {
    text(25pt, weight: "semibold", cv.name)
    if cv.native_name not in cv.name { text(18pt)[ #h(0.3em)#cv.native_name] }
  })
  let post = (cv.role, cv.affiliation).filter(part => part != "")
  if post != () {
    par(text(11.5pt, post.join(if post.join().len() > 80 { linebreak() } else { cv.comma })))
  }
  let contacts = cv.contacts.map(it => box(
    if it.url == "" { it.text } else { link(it.url, text(accent, it.text)) },
  ))
  if contacts != () { par(text(10pt, contacts.join(text(muted)[~ · ~]))) }
})

#if cv.interests != () {
  par[#text(weight: "semibold", cv.labels.interests) #h(0.5em) #cv.interests.join(cv.interests_comma)]
}

#if cv.title != () {
  block(above: 1.6em, below: 1em, sticky: true, text(17pt, weight: "semibold", render(cv.title)))
}

#render(cv.body)
#context [#metadata((page: here().page(), y: here().position().y.pt())) <text-end>]
