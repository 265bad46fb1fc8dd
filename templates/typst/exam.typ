<% extends "typst/paper.typ" %>

<% macro print_field(field) %>
<% if field.kind == "bubble" %>
dbbubbles("<< field.part_id >>", << field.width >>mm<% for option in field.options %>, [<< option >>]<% endfor %>)
<%- elif field.kind == "ruled" %>
dbruled("<< field.part_id >>", << field.width >>mm, << field.height >>mm, << field.rule_count >>)
<%- else %>
dbboxes("<< field.part_id >>", << field.width >>mm, << field.height >>mm<% for row in field.rows %>, (<% for index in row %><< index >>,<% endfor %>)<% endfor %>)
<%- endif %>
<% endmacro %>

<% macro print_identity(has_boxes) %>
#table(
  columns: (7.6em, 1fr), inset: (x: 0.55em, y: 0.85em), stroke: 0.4pt, align: horizon + left,
<% if has_boxes %>
  strong[Name], table.cell(inset: 0pt, dbmarked("name", block(width: 100%, height: 2.6em))),
  strong[Student ID], table.cell(inset: 0pt, dbmarked("id", block(width: 100%, height: 2.6em))),
<% else %>
  strong[Name], [<< candidate.name >>],
  strong[Student ID], [<< candidate.id if not candidate.is_unnamed >>],
<% endif %>
)
<% endmacro %>

<% macro print_id_grid() %>
#block(breakable: false, grid(
  columns: (1fr, auto), column-gutter: 6mm,
  [Also fill in the digits of your student ID: one bubble in each column, starting from the left. Leave any other columns empty.],
  dbidgrid(<< id_column_count >>, << paper | bubble_diameter >>mm),
))
<% endmacro %>

<% block footer %>
<< super() >>
<%- if not candidate.id %> #h(6mm) Student ID #h(3mm) #box(baseline: 3.5mm, dbbox("id", 48mm, 9mm))<% endif %>
<% endblock %>

<% block cover %>
#align(center)[
<% block logo %><< super() >><% endblock %>
#block(text(1.3em)[<< front.course >>])
#block(above: 1.2em, text(2em, strong[<< front.title >>]))
<% if candidate.version %>
#block(above: 1.2em, text(1.3em)[Version << candidate.version >>])
<% endif %>
]
#v(3mm)
<% block candidate %>
<< print_identity(candidate.is_unnamed and not front.answer_sheet) >>
<% endblock %>
<% if candidate.is_unnamed and not front.answer_sheet %>
<% block id_grid %><< print_id_grid() >><% endblock %>
<% endif %>
#v(1mm)
#grid(
  columns: (9em, 1fr), row-gutter: 0.8em,
<% for label, text in front | conditions %>
  strong[<< label >>], [<< text >>],
<% endfor %>
)
#dbsection[Instructions]
<% block instructions %>
<< front.instructions | blocks >>

#list(
  indent: 1.4em, spacing: 0.7em,
  [This paper has << paper.items | length >> question<< "s" if paper.items | length != 1 >>, worth << paper.marks | marks >> in all.],
  [Show your working under each part. Give each final answer<< " on the answer sheet at the end" if front.answer_sheet >> in its box, or by filling bubbles, in dark pen.],
  [<< correction_rules >>],
  [Give exact values, or work to at least << front.precision >>.],
<% for heading, _ in front | appendices %>
  [There is a << heading | lower >> at the end of the paper.],
<% endfor %>
)
<% endblock %>
#v(1fr)
<% block marks_table %>
#block(width: 100%, align(center)[
#block(sticky: true, emph[For the marker’s use])
<% for row in paper.items | in_rows(12) %>
#block(breakable: false, dbfit(table(
  columns: (auto,) + (2.7em,) * << row | length >><< " + (auto,)" | safe if loop.last >>, rows: (1.7em, 1.7em, 2.3em), stroke: 0.4pt,
  align: (x, _) => horizon + if x == 0 { left } else { center },
  strong[Question], <% for item in row %>[<< item.number >>], <% endfor %><< "strong[Total]," | safe if loop.last >>
  strong[Marks], <% for item in row %>[<< item.marks | number >>], <% endfor %><% if loop.last %>[<< paper.marks | number >>],<% endif %>

  strong[Awarded],
)))
<% endfor %>
])
<% endblock %>
#pagebreak()
<% endblock %>

<% block part %>
<% set is_tall = part.ask | is_tall(*part.options) %>
#block(breakable: << "false" if part.ask | is_prose and not is_tall else "true" >>, sticky: << "true" if last and item.number == (paper.items | last).number else "false" >>, width: 100%, below: 4.5mm)[
#<< "dbonlypart" if item.has_one_part else "dbpart" >>(sticky: << "false" if is_tall else "true" >>, below: 3mm, "(<< part.letter >>)", "<< part.marks | marks >>")[<% block ask scoped %><< super() >><% endblock %>]
<% block working scoped %>
<% set field = part | answer_field(item, paper) %>
<% if field.kind != "ruled" %>
#dbworkingarea("<< field.part_id >>", << part | working_space(item) >>cm<% if front.answer_sheet %> + << field.height >>mm<% endif %>, [Answer << field.label >>], << "none" if front.answer_sheet else print_field(field) >>)
<% elif not front.answer_sheet %>
#align(right, << print_field(field) >>)
<% endif %>
<% endblock %>
]
<% endblock %>

<% block ending %>
#align(center, strong[End of questions])
<% endblock %>

<% block appendix %>
<% if front | appendices %>
#pagebreak(weak: true)
<% endif %>
<< super() >>
<% if front.answer_sheet %>
#dbnewsheet
<% block answer_sheet %>
#dbsection[Answer sheet]
<< print_identity(candidate.is_unnamed) >>
<% if candidate.is_unnamed %><< print_id_grid() >><% endif %>

Only the answers on this sheet are marked. << correction_rules >>
<% for row in paper | answer_sheet_rows %>
#block(breakable: false, above: 2.7mm, below: 0mm, stack(dir: ltr,
<% for field, fraction in row %>
  block(width: 100% * << fraction.numerator >> / << fraction.denominator >>, stack(spacing: 3.4mm, bold[<< field.label >>], << print_field(field) >>)),
<% endfor %>
))
<% endfor %>
<% endblock %>
<% endif %>
<% endblock %>
