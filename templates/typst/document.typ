<% include "typst/content.typ" %>

#set text(
  font: (
    "New Computer Modern", "New Computer Modern Math",
    // For names and text in other scripts, where they are installed. Any other font comes next.
    "Noto Serif", "Noto Naskh Arabic", "Noto Serif CJK SC",
  ),
  lang: "en",
)
#set smartquote(enabled: false)
#set par(leading: 0.58em, spacing: 1em)

// Unlike `strong`, this has no place of its own in the document, so Typst can reuse its layout.
#let bold(body) = text(weight: "bold", body)

// Gives `margin` the page's number and the page count, within this document alone.
#let dbnumbered(margin) = context {
  let start = query(selector(<dbstart>).before(here())).at(-1, default: none)
  if start != none {
    let end = query(selector(<dbend>).after(start.location())).first()
    let before = start.location().page() - 1
    text(0.8em, margin(here().page() - before, end.location().page() - before))
  }
}
#let dbdocument(paper: "a4", size: 10pt, header: none, footer: none, body) = {
  set text(size)
  // The foreground, unlike a page's header, comes after the mark at the start of the body.
  let margins = dbnumbered((page, pages) => {
    place(top, dy: 12mm, pad(x: 27mm, header(page, pages)))
    place(bottom, dy: -12mm, pad(x: 27mm, footer(page, pages)))
  })
  page(paper: paper, margin: (x: 18mm, y: 25mm), foreground: margins, {
    [#metadata(none)<dbstart>]
    // Declares that 25 mm is left clear at each corner, for an exam's codes.
    place(link("drillbook:corners", box(width: 1pt, height: 1pt)))
    body
    [#metadata(none)<dbend>]
  })
}

// Typst lays out each cell of a table alone, which takes most of a paper's time. Where every row
// is one line of the same height, a paragraph for each column looks the same and is far quicker.
#let dbanytable = dbtable
#let dbtall = regex("(frac|binom|mat|vec|cases|root|styled|box|limits|lr|brace|linebreak)\\(")
#let dbtable(shares, aligns, header, at-most: 100em, breakable: false, ..cells) = {
  let general = dbanytable(shares, aligns, header, at-most: at-most, breakable: breakable, ..cells)
  if breakable or header == () or cells.pos() == () { return general }
  let rows = cells.pos().chunks(aligns.len())
  let column((side, title, ..lines)) = block(align(side, bold(title) + ("\n" + lines.join("\n"))))
  let quick = block(breakable: false, stroke: (y: 0.8pt), block(
    // The rule under the header.
    stroke: (top: 0.5pt), outset: (top: -1.4em), inset: (x: 0.5em, y: 0.35em),
    {
      set par(leading: 0.7em)
      set text(top-edge: 0.7em)
      stack(dir: ltr, spacing: 1em, ..aligns.zip(header, ..rows).map(column))
    },
  ))
  let is-text = type((header + cells.pos()).join()) == str
  let flat = is-text or not (header + cells.pos()).map(repr).join().contains(dbtall)
  layout(room => {
    // `at-most` is a close estimate for text in the built-in font. Another font can be wider.
    let is-built-in = (text.font,).flatten().first() == "new computer modern"
    let zoom = room.width / at-most.to-absolute()
    let fits = (flat and zoom >= if is-built-in { 1 } else { 1.3 })
    if not fits and is-text and is-built-in and zoom > 0.7 {
      return align(center, text(zoom * 1em, quick))
    }
    fits = fits or {
      let (width, height) = measure(quick)
      width <= room.width and calc.abs(height - (rows.len() + 1) * 1.4 * text.size) < 0.1pt
    }
    if fits { align(center, quick) } else { general }
  })
}

#let dbrule = block(above: 0.6em, below: 0.8em, sticky: true, line(length: 100%, stroke: 0.6pt))
#let dbsection(title) = {
  block(above: 1.6em, sticky: true, text(1.2em, bold(title)))
  dbrule
}
#let dbquestion(title, marks) = block(above: 1.6em, sticky: true, width: 100%, inset: (right: 6em), {
  place(right, dx: 6em, dy: 0.07em, marks)
  text(1.1em, bold(title))
})
#let dbpart(label, marks, body, ..options) = block(
  width: 100%,
  inset: (left: 2.2em, right: 5.5em),
  ..options,
  {
    place(dx: -2.2em, label)
    place(right, dx: 5.5em, "[" + marks + "]")
    body
  },
)
#let dboption(letter, body) = block(above: 0.85em, inset: (left: 1.8em), {
  place(dx: -1.8em, bold(letter))
  body
})
<% block preamble %><% endblock %>

<< body >>
