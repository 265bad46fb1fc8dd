"""Reads Moodle XML and marks answers by Moodle's rules. It imports nothing from Drillbook."""

import html
import re
from base64 import b64decode
from dataclasses import dataclass
from xml.etree import ElementTree

GAP_START = re.compile(r"\{(\d*):(NUMERICAL|SHORTANSWER|MULTICHOICE_V):")
NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


@dataclass
class Alternative:
    fraction: float
    answer: str
    feedback: str


@dataclass
class Gap:
    weight: int
    type: str
    alternatives: list

    def score_response(self, response):
        """Return the fraction and feedback for `response`: text, or the index of an option."""
        if self.type == "MULTICHOICE_V":
            return self.alternatives[response].fraction, self.alternatives[response].feedback
        matches = _matches_number if self.type == "NUMERICAL" else _matches_text
        first = next(
            (
                alternative
                for alternative in self.alternatives
                if matches(alternative.answer, response)
            ),
            None,
        )
        return (first.fraction, first.feedback) if first else (0, "")


@dataclass
class Question:
    category: tuple
    type: str
    name: str
    text: str
    gaps: list
    solution: str
    files: dict


def _matches_number(answer, response):
    value, tolerance = map(float, re.fullmatch(f"({NUMBER}):({NUMBER})", answer).groups())
    leading = re.match(NUMBER, response)
    epsilon = 1e-14 * max(abs(value), tolerance, 1e-14)
    return bool(leading) and abs(float(leading[0]) - value) <= tolerance + epsilon


def _matches_text(answer, response):
    literals = (
        re.escape(segment.replace(r"\*", "*")) for segment in re.split(r"(?<!\\)\*+", answer)
    )
    return bool(re.fullmatch(".*".join(literals), response.strip(), re.IGNORECASE))


def read_moodle(path):
    questions, category = [], ()
    for node in ElementTree.parse(path).getroot():
        if node.get("type") == "category":
            levels = re.split(r"(?<!/)/(?!/)", node.findtext("category/text"))
            category = tuple(level.replace("//", "/") for level in levels)
            continue
        text, gaps = node.findtext("questiontext/text"), []
        while node.get("type") == "cloze" and (start := GAP_START.search(text)):
            alternatives, end = _parse_alternatives(text, start.end())
            gaps.append(Gap(int(start[1] or 1), start[2], alternatives))
            text = f"{text[: start.start()]}{{#{len(gaps)}}}{text[end:]}"
        files = {
            (field.tag, file.get("name")): b64decode(file.text)
            for field in node
            for file in field.findall("file")
        }
        name, solution = node.findtext("name/text"), node.findtext("generalfeedback/text")
        questions.append(Question(category, node.get("type"), name, text, gaps, solution, files))
    return questions


def _parse_alternatives(text, index):
    """Scans to the first unescaped }, splitting at each ~ and at each alternative's first #."""
    pieces = [[""]]
    while text[index] != "}" or text[index - 1] == "\\":
        character, escaped = text[index], text[index - 1] == "\\"
        in_entity = text.endswith(("&", "&amp;"), 0, index)
        if character == "~" and not escaped:
            pieces.append([""])
        elif character == "#" and len(pieces[-1]) == 1 and not (escaped or in_entity):
            pieces[-1].append("")
        else:
            pieces[-1][-1] += character
        index += 1
    return [_parse_alternative(*piece) for piece in pieces], index + 1


def _parse_alternative(answer, feedback=""):
    def decode_text(text):
        return html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")

    prefix = re.match(r"=|%(-?\d+)%|", answer)
    fraction = int(prefix[1]) / 100 if prefix[1] else float(prefix[0] == "=")
    return Alternative(fraction, decode_text(answer[prefix.end() :]), decode_text(feedback))
