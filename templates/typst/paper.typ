<# What sheets, exams, solutions and guides share. #>
#dbdocument(
  paper: <% if front.size == "a4" %>"a4"<% else %>"us-letter"<% endif %>,
  size: <% if candidate.large_print and not subtitle %>18<% else %><% block type_size %>10<% endblock %><% endif %>pt,
  header: (page, pages) => [<% block header %>#if page > 1 [<< [front.course or front.title, subtitle] | dotted >> #h(1fr) #box[<< candidate | identity >>]]<% endblock %>],
  footer: (page, pages) => [<% block footer %>Paper << candidate.code >> #h(1fr) Page #page of #pages<% endblock %>],
)[
<% block cover %>
#block(sticky: true)[
<% block logo %>
<% if logo %>
#box(image("<< logo >>", height: 12mm))

<% endif %>
<% endblock %>
<< [front.course, front.date] | dotted >>

#block(text(1.7em, strong[<< [front.title, subtitle] | dotted >>]))
<% if candidate.name or candidate | identity %>
<% if candidate.name %>#box[<< candidate.name >>]<< " · " if candidate | identity >><% endif %><< candidate | identity >> #h(1fr) #box[<< paper.marks | marks >>]
<% endif %>
#dbrule
<% block instructions %><% endblock %>
]
<% endblock %>
<% for section in paper.sections %>
<% if section.title %>
#dbsection[<< section.title >>]
<% endif %>
<% if section.intro and not subtitle %>
#block(sticky: true)[<< section.intro | blocks >>]
<% endif %>
<% for item in section.items %>
// question << item.number >>
<% block question scoped %>
#dbquestion[#"<< item.number >>."#h(0.5em)<< item.question.title >>][<< item.marks | marks >>]
<% block statement scoped %>
<% if subtitle %>
<< item.question.body | blocks >>

<% elif item.question.body %>
#block(sticky: true, width: 100%)[<< item.question.body | blocks >>]
<% endif %>
<% endblock %>
<% for part in item.question.parts %>
<% set last = loop.last %>
<% block part scoped %>
#<< "dbonlypart" if item.has_one_part else "dbpart" >>(sticky: << "false" if last else "true" >>, "(<< part.letter >>)", "<< part.marks | marks >>")[<% block ask scoped %>
<< part.ask | blocks >><% if part.form %> #emph[(<< part.form >>)]<% endif %>

<% if part.options | fits_one_line %>
#block(above: 0.85em)[
<% for letter, option in part.options | lettered %>
#box[#bold[<< letter >>]#h(0.7em);<< option | line >>#h(1.7em)]
<% endfor %>
]
<% else %>
<% for letter, option in part.options | lettered %>
#dboption[<< letter >>][<< option | line >>]
<% endfor %>
<% endif %>
<% endblock %>]
<% endblock %>
<% endfor %>
<% endblock %>
<% endfor %>
<% endfor %>
// end of questions
<% block ending %><% endblock %>
<% block appendix %>
<% for heading, content in front | appendices if not subtitle %>
#dbsection[<< heading >>]
<< content | blocks >>

<% endfor %>
<% endblock %>
]
