"""A variant as a question, a worked solution, marker's notes or JSON."""
