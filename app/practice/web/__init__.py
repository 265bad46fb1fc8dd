"""The tutor's browser front end."""
