"""The kinds of answer, one module each, behind the `AnswerType` protocol."""
