<% extends "typst/paper.typ" %>
<% block instructions %>#emph[<< rules >>]<% endblock %>
<% block statement %><% endblock %>

<% block part %>
<% set notes = answers[item.number][part.letter] %>
#<< "dbonlypart" if item.has_one_part else "dbpart" >>(above: 1.2em, breakable: << "true" if (part.ask + notes.remarks) | is_tall(notes.answer) else "false" >>, bold("<< item.number >><< part.letter >>"), "<< part.marks | marks >>")[
#set par(spacing: 0.7em)
<< part.ask | blocks >>

#bold("Answer:") << notes.answer | line >><% if notes.accepted %> #h(2em) #bold("Accept") << notes.accepted >><% endif %>


<< notes.remarks | blocks >>

#set text(0.9em)
<% for value, meaning in notes.mistakes %>

If you see << value | line >>: << meaning >>
<% endfor %>
]
<% endblock %>
