"""A student with no knowledge of the subject, who has seen other papers and their answers."""
