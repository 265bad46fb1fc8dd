<# The same values as feedback.html, so the same parts are withheld. #>
#set document(title: << quote(title ~ " · Feedback") >>)
#let tones = (good: rgb("#1c6b40"), partly: rgb("#855a00"), bad: rgb("#a32e2e"), waiting: rgb("#596273"))
#let muted(body) = text(fill: tones.waiting, body)
#let card(body) = block(width: 100%, fill: rgb("#f4f6f9"), inset: 0.7em, radius: 3pt, body)
// Keeps line breaks, and lets a long word wrap.
#let typed(source) = {
  show regex("\\S{30}"): word => word + sym.zws
  dbcode(source)
}
#dbdocument(
  header: (page, pages) => if page > 1 [<< [title, "Feedback"] | dotted >> #h(1fr) #box[<< result.student.id >>]],
  footer: (page, pages) => [If an answer was not read as you meant it, tell your instructor. #h(1fr) Page #page of #pages],
)[
#muted[<< [course, "Feedback"] | dotted >>]

#grid(columns: (1fr, auto), gutter: 1em, text(1.7em, bold[<< title >>]), text(1.7em)[#bold("<< score >>") #text(0.7em, "/ << max_score >>")])
#box[<< result.student.name >>]<< " · " if result.student.name >>#box[<< result.student.id >>]
#dbrule
<% for item in questions %>
<% for part in item.parts %>
#box(text(0.9em, fill: tones.<< part.tone >>)[#bold("<< part.result.id >>") << part.score or "not counted" >>])#h(1em, weak: true)
<% endfor %>
<% endfor %>

<% if is_clamped %>
#muted[Your parts add up to less than zero, but a total is never below zero.]
<% endif %>
<% if trap_titles %>
#card[#bold[What to work on]
<% for trap, trap_title in trap_titles.items() %>

<< trap_title >><% if trap in practice_commands %> \ #dbcode[<< practice_commands[trap] >>]<% endif %>

<% endfor %>
]
<% endif %>
<% for item in questions %>
#dbquestion[#"<< loop.index >>."#h(0.5em)<< item.question.title >>][<< item.score >>]
<< item.question.body | blocks >>

<% for part in item.parts %>
#block(width: 100%, above: 1.2em, inset: (left: 0.9em, y: 0.3em), stroke: (left: 2pt + tones.<< part.tone >>))[
#block(sticky: true, width: 100%)[#bold("(<< part.prompt.letter >>)") #text(fill: tones.<< part.tone >>, bold[<< part.verdict >>]) #h(1fr) << part.score >>]
<< part.prompt.ask | blocks >>

<% for letter, option in part.prompt.options | lettered %>
#dboption[<< letter >>][<< option | line >>]
<% endfor %>
<% if part.result.raw_answer or part.read_as %>
<% if part.result.raw_answer %>#muted[You wrote] #typed(<< quote(part.result.raw_answer) >>)<% else %>#muted[Left blank]<% endif %><% if part.read_as %>#muted[, read as] #typed(<< quote(part.read_as) >>)<% endif %>

<% endif %>
<% if part.explanation %>
#card[<< part.explanation | blocks >>]
<% endif %>
<% if part.rubric %>
#table(columns: (1fr, auto), align: (left, right), stroke: (x: none, y: 0.4pt + luma(200)),
<% for criterion, is_awarded in part.rubric %>
[<< criterion.blocks | blocks >>], <% if is_awarded %>bold(<< quote(criterion.signed_marks) >>)<% else %>muted[not earned]<% endif %>,
<% endfor %>
)
<% endif %>
<% if part.result.comment %>
#card[#bold[From your marker:] #text(<< quote(part.result.comment) >>)]
<% endif %>
<% if part.solution and (part.solution.steps or part.prompt.kind != "text") %>
#block(sticky: true, muted(bold[Worked solution]))
<% for step in part.solution.steps %>
<< step | blocks >>

<% endfor %>
<% if part.prompt.kind != "text" %>
#bold("Answer:") << part.solution.answer | line >>
<% endif %>
<% endif %>
<% if part.withheld_notice %>

#muted[<< part.withheld_notice >>]
<% endif %>
]
<% endfor %>
<% endfor %>
<% for scan in scans %>
<% set name = "Page " ~ scan.page_number if scan.page_number else "An extra sheet" %>
<% if scan.image_url %>
<% set width, height = scan.size %>
#pagebreak(weak: true)
#muted[Your pages · << name >>]

#layout(size => {
  let factor = calc.min(size.width / << width >>, (size.height - 3em.to-absolute()) / << height >>)
  align(center, box(width: << width >> * factor, height: << height >> * factor, stroke: 0.4pt + luma(200), {
    <# Typst takes an image's data only as bytes, and an SVG can hold a JPEG as text. #>
    image(width: 100%, height: 100%, bytes(<< quote('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %s %s"><image width="100%%" height="100%%" href="' % scan.size) >> + "<< scan.image_url | safe >>\"/></svg>"))
<% for position, label in scan.labels %>
    place(bottom + right, dx: << position.right >>% - 100%, dy: << position.bottom >>% - 100.2%, block(
      width: << position.max_width >>%, align(right, box(
        fill: white, stroke: 0.5pt + tones.<< label.tone >>, inset: 1.5pt, radius: 2pt,
        par(leading: 2pt, justify: false, text(6.5pt, fill: tones.<< label.tone >>, bold(<< quote(label.text) >>))),
      )),
    ))
<% endfor %>
  }))
})
<% else %>

#muted[<< name >> is not shown, because another student has yet to hand in.]
<% endif %>
<% endfor %>
]
