// The fields that students fill in. A link to "drillbook:MARKER" records a field's position.
#let dbmarked(marker, body) = link("drillbook:" + marker, body)
#let dbbox(marker, width, height) = dbmarked(marker, box(width: width, height: height, stroke: 0.2mm))
#let dbbubble(marker, diameter, label) = box(baseline: diameter / 2 - 0.35em, stack(
  dir: ltr, spacing: 1.3mm,
  dbmarked(marker, box(width: diameter, height: diameter, radius: diameter / 2, stroke: 0.2mm)),
  box(height: diameter, align(horizon, label)),
))
#let dbbubbles(part, diameter, ..labels) = {
  set par(leading: 3mm)
  let bubble((index, label)) = dbbubble("answer." + part + "." + str(index), diameter, label)
  labels.pos().enumerate().map(bubble).join([#h(4mm, weak: true)#sym.zws])
}
#let dbboxes(part, width, height, ..rows) = stack(spacing: 3mm, ..rows.pos().map(row => stack(
  dir: ltr, spacing: 3mm, ..row.map(index => dbbox("answer." + part + "." + str(index), width, height)),
)))
#let dbruled(part, width, height, count) = dbmarked("answer." + part + ".0", block(
  width: width, height: height, stroke: 0.2mm, breakable: false,
  for index in range(1, count) {
    place(dy: height * index / count, line(length: 100%, stroke: 0.15mm + luma(70%)))
  },
))

// The working space of a part, with its labelled field at the bottom right.
#let dbworkingarea(part, space, label, field) = dbmarked("working." + part, block(
  width: 100%, above: 2mm, breakable: false, inset: (top: calc.max(space, 1mm)),
  if field != none {
    grid(columns: (1fr, auto, auto), column-gutter: (0mm, 4mm), align: horizon + left, [], label, field)
  },
))

#let dbidgrid(column-count, diameter) = {
  set text(9pt)
  stack(dir: ltr, ..range(column-count).map(column => block(
    width: diameter + 6mm, inset: (left: 1.5mm, y: 1mm), stroke: (left: 0.15mm + luma(70%)),
    align(left, stack(spacing: 1.6mm, ..range(10).map(digit => dbbubble(
      "digit." + str(column) + "." + str(digit), diameter, str(digit),
    )))),
  )))
}

// Starts a sheet of paper, for double-sided printing. Pages count from the document's start.
#let dbnewsheet = {
  [#metadata(none)<dblast>]
  pagebreak(weak: true)
  context {
    let find-page(label) = query(selector(label).before(here())).last().location().page()
    if calc.even(find-page(<dblast>) - find-page(<dbstart>)) {
      block(width: 100%, height: 100%, align(center + horizon, emph[This page is blank.]))
    }
  }
  pagebreak(weak: true)
}

// In place of `dbpart`, for a question's only part: the heading has its number and marks.
#let dbonlypart(label, marks, body, ..options) = block(width: 100%, ..options, body)

