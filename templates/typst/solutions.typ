<% extends "typst/paper.typ" %>
<% block type_size %>9<% endblock %>

<% block cover %>
<% if paper | fits_columns(answers) %>
#show: columns.with(2, gutter: 7mm)
<% endif %>
<< super() >>
<% endblock %>

<% block part %>
<% set solution = answers[item.number][part.letter] %>
#<< "dbonlypart" if item.has_one_part else "dbpart" >>(sticky: true, above: 1.3em, bold("(<< part.letter >>)"), "<< part.marks | marks >>")[<% block ask scoped %><< super() >><% endblock %>]
<% for step in solution.steps %>
<< step | blocks >>

<% endfor %>
<% if solution.answer %>
#bold("Answer:") << solution.answer | line >>
<% endif %>

<% endblock %>
