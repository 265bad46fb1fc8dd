<% extends "typst/paper.typ" %>
<% block instructions %>
<< front.instructions | blocks >>

#emph[Give exact values, or work to at least << front.precision >>.]
<% block hand_in %>
#emph[<< hand_in_instructions >>]
<% endblock %>
<% endblock %>
