"""Reads a QTI zip and marks answers by Canvas's rules. It imports nothing from Drillbook."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from xml.etree import ElementTree
from zipfile import ZipFile

MAX_TEXT_LENGTH = 16 * 1024


@dataclass
class Item:
    ident: str
    title: str
    type: str
    text: str
    options: dict
    conditions: list
    feedback: dict

    def score_response(self, response, rounding=False):
        """Return the fraction earned by `response`: text, or the index of an option."""
        if self.type == "numerical_question":
            number = Decimal(response)
            if rounding:  # As some releases do to whatever is typed.
                number = number.quantize(Decimal("0.0001"), ROUND_HALF_UP)
            return float(any(low <= number <= high for low, high in self._iter_ranges()))
        scoring = [element for element in self.conditions if element.find("setvar") is not None]
        right_values = {
            node.text for element in scoring for node in element.findall("conditionvar/varequal")
        }
        if self.type == "short_answer_question":
            return float(response.strip().lower() in {text.lower() for text in right_values})
        assert self.type == "multiple_choice_question"
        return float(list(self.options)[response] in right_values)

    def _iter_ranges(self):
        """Yield each listed range. Canvas accepts all of them, whatever their score."""
        for condition in self.conditions:
            low, high, exact = (
                condition.findtext(f".//{tag}") for tag in ("vargte", "varlte", "varequal")
            )
            if exact:
                margin = Decimal(high) - Decimal(exact)
                yield Decimal(exact) - margin, Decimal(exact) + margin
            elif low:
                yield Decimal(low), Decimal(high)


@dataclass
class Group:
    title: str
    pick: int
    points: float
    items: list


@dataclass
class Quiz:
    settings: dict
    groups: list


def read_canvas(path):
    """Return the quizzes and the images that the manifest of the zip `path` lists."""
    with ZipFile(path) as package:

        def read_xml(name):
            root = ElementTree.fromstring(package.read(name))
            for node in root.iter():
                node.tag = node.tag.rpartition("}")[2]
            return root

        resources = {
            resource.get("identifier"): resource
            for resource in read_xml("imsmanifest.xml").iter("resource")
        }
        quizzes, images = [], {}
        for resource in resources.values():
            name = resource.find("file").get("href")
            if resource.get("type") == "webcontent":
                images[name] = package.read(name)
            elif resource.get("type") == "imsqti_xmlv1p2":
                meta = resources[resource.find("dependency").get("identifierref")]
                settings = {node.tag: node.text for node in read_xml(meta.get("href"))}
                sections = read_xml(name).findall("assessment/section/section")
                quizzes.append(Quiz(settings, list(map(_read_group, sections))))
    return quizzes, images


def _read_group(section):
    selection = section.find("selection_ordering/selection")
    return Group(
        section.get("title"),
        int(selection.findtext("selection_number")),
        float(selection.findtext("selection_extension/points_per_item")),
        list(map(_read_item, section.findall("item"))),
    )


def _read_item(node):
    metadata = {
        field.findtext("fieldlabel"): field.findtext("fieldentry")
        for field in node.iter("qtimetadatafield")
    }
    text = node.findtext("presentation/material/mattext")
    labels = node.findall(".//render_choice/response_label")
    linked = {link.get("linkrefid") for link in node.iter("displayfeedback")}
    return Item(
        node.get("ident"),
        node.get("title"),
        metadata["question_type"],
        text if len(text) <= MAX_TEXT_LENGTH else "",
        {label.get("ident"): label.findtext("material/mattext") for label in labels},
        node.findall("resprocessing/respcondition"),
        {
            element.get("ident"): element.findtext(".//mattext")
            for element in node.findall("itemfeedback")
            if element.get("ident") in linked
        },
    )
