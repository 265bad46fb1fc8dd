"""Compile a spec's YAML tree into a `Spec`. Every error carries its file and line."""

import ast
import keyword
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from drillbook.common.errors import SourceLocation, SpecError, suggest_choice
from drillbook.generator.content.display_values import MarkdownValue
from drillbook.generator.formula.arrays import map_entries
from drillbook.generator.formula.compiler import Formula, Scope, compile_formula, compile_tree
from drillbook.generator.formula.intermediate import Call, Constant, Program
from drillbook.generator.formula.syntax import parse_formula
from drillbook.generator.formula.template import Loop, Template, compile_loop, compile_template
from drillbook.generator.formula.values import Value, from_yaml, parse_number_or_text
from drillbook.generator.library import load_functions
from drillbook.generator.spec import fields
from drillbook.generator.spec.marking_rules import parse_tolerance
from drillbook.generator.spec.markup_text import MarkupText, parse_constant_text
from drillbook.generator.spec.model import PartSpec, Spec, SpecFunction, Step, Trap
from drillbook.generator.spec.rubric import compile_rubric
from drillbook.generator.spec.step_domain import parse_step_domain
from drillbook.generator.spec.validation import ValidatedMapping, as_mapping, as_text
from drillbook.generator.spec.yaml_reader import LocatedText, attach_location, get_location
lazy from drillbook.generator.formula.symbolic_operations import build_symbols
lazy from drillbook.generator.spec.stored_markup import apply_markup
lazy from drillbook.generator.spec.variables import read_formula_options, read_variables

MAX_NAME_COUNT = 300
SIGNATURE_PATTERN = re.compile(r"([A-Za-z_]\w*)\(([\w\s,]*)\)")
LOOP_SEPARATOR_PATTERN = re.compile(r",\s*(?=[A-Za-z_]\w*\s+in\s)")
NAME_SECTIONS = ("facts", "settings", "draw", "steps")


def compile_spec(spec_id: str, source: Mapping[str, Any], location: SourceLocation) -> Spec:
    """Return the `Spec` for `source`, or raise `SpecError`.

    `source` must already contain its stories, shared functions and trap text; see `Bank.compile`.
    """
    spec_tree, library = source, load_functions()
    if fields.MARKUP_KEY in source:
        spec_tree, library = apply_markup(source, library, location)
    spec = ValidatedMapping(spec_tree, fields.SPEC_FIELDS, "A spec", location)
    stories = {
        str(name): from_yaml(as_mapping(story, f"The story '{name}'", location))
        for name, story in spec.get_mapping("stories").items()
    }
    signatures = {text: _parse_signature(text, location) for text in spec.get_mapping("functions")}
    arities = {name: len(parameters) for name, parameters in signatures.values()}
    names = _collect_names(spec) | ({"story"} if stories else set())
    symbols = _compile_symbols(spec, names)
    repeated_steps = frozenset(
        name
        for name, tree in spec.get_mapping("steps").items()
        if _expand_shorthand(tree).get("for")
    )
    scope = Scope(
        library,
        names.union(symbols),
        arities,
        has_variables=bool(symbols),
        repeated_steps=repeated_steps,
    )
    steps = {
        str(name): _compile_step(name, tree, scope, get_location(name, location))
        for name, tree in spec.get_mapping("steps").items()
    }
    parts = tuple(_compile_part(tree, spec, steps, scope) for tree in spec.get_list("parts"))
    needs = [
        ValidatedMapping(tree, fields.NEED_FIELDS, "A need", location)
        for tree in spec.get_list("needs")
    ]
    for text in spec.get_mapping("draw").values():
        if isinstance(text, LocatedText) and re.fullmatch(r"[\d.]+ ?- ?[\d.]+", text):
            raise SpecError(f"`{text}` is a subtraction.", text.location, "Write a range as 0..3.")
    functions = {}
    for text, tree in spec.get_mapping("functions").items():
        name, parameters = signatures[text]
        mapping = ValidatedMapping(
            _expand_shorthand(tree), fields.FUNCTION_FIELDS, f"The function '{name}'", location
        )
        functions[name] = SpecFunction(
            parameters,
            _compile_formula_field(mapping, "formula", scope.add_local_names(*parameters)),
        )
    return Spec(
        id=spec_id,
        title=str(spec.get_text("title")),
        location=location,
        source=source,
        stories=stories,
        facts=from_yaml(spec.get_mapping("facts")),
        settings={
            str(name): _read_setting_choices(tree)
            for name, tree in spec.get_mapping("settings").items()
        },
        functions=functions,
        draw=_compile_formulas(spec.get_mapping("draw"), scope, location),
        needs=tuple(
            (
                _compile_formula_field(need, "that", scope),
                _compile_template_field(need, "else", scope),
            )
            for need in needs
        ),
        fair=_compile_formulas(spec.get_mapping("fair"), scope, location),
        balance=_compile_optional_formula(spec, "balance", scope),
        question=_compile_optional_template(spec, "question", scope),
        steps=steps,
        parts=parts,
        symbols=symbols,
        traps={
            str(name): _compile_trap(name, tree, spec, steps, scope)
            for name, tree in spec.get_mapping("traps").items()
        },
    )


def _collect_names(spec: ValidatedMapping) -> frozenset[str]:
    """Return the names that `spec` defines in `NAME_SECTIONS`, each checked to be valid."""
    names: set[str] = set()
    for section in NAME_SECTIONS:
        for name in spec.get_mapping(section):
            location = get_location(name, spec.location)
            is_reserved = keyword.iskeyword(name) or name == "story" or name in fields.TRAP_FIELDS
            if is_reserved or not name.isidentifier():
                remedy = "Choose another, of letters, digits and underscores."
                raise SpecError(f"'{name}' cannot be a name.", location, remedy)
            if name in names:
                raise SpecError(f"'{name}' is defined twice.", location, "Rename one.")
            names.add(str(name))
    if len(names) > MAX_NAME_COUNT:
        raise SpecError(
            f"The spec defines {len(names)} names; the limit is {MAX_NAME_COUNT}.",
            spec.location,
            "Split it.",
        )
    return frozenset(names)


def _compile_symbols(spec: ValidatedMapping, names: frozenset[str]) -> dict[str, Value]:
    """Return the values that `variables` defines. `names` are those of the other sections."""
    if not spec.get_mapping("variables"):
        return {}
    for name in spec.get_mapping("variables"):
        location = get_location(name, spec.location)
        if name in names:
            raise SpecError(f"'{name}' is defined twice.", location, "Rename one.")
        if keyword.iskeyword(name) and name != "lambda":
            raise SpecError(f"'{name}' cannot be a name.", location, "Choose another.")
    symbols = build_symbols(read_variables(spec))
    return {name: value for name, value in symbols.items() if name not in names}


def _parse_signature(text: str, location: SourceLocation) -> tuple[str, tuple[str, ...]]:
    """Return the name and parameters in `text`, such as `odds(p)`."""
    match = SIGNATURE_PATTERN.fullmatch(text)
    if not match:
        remedy = "Write it as `odds(p): p / (1 - p)`."
        raise SpecError(
            f"'{text}' in `functions` is not a function's signature.",
            get_location(text, location),
            remedy,
        )
    return match[1], tuple(re.findall(r"\w+", match[2]))


def _read_setting_choices(tree: Any) -> tuple[Any, ...]:
    return tuple(from_yaml(tree)) if isinstance(tree, list) and tree else (from_yaml(tree),)


def _expand_shorthand(tree: Any) -> Any:
    return tree if isinstance(tree, dict) else {"formula": tree}


def _compile_formula_field(mapping: ValidatedMapping, name: str, scope: Scope) -> Formula:
    text = mapping.get_text(name)
    return compile_formula(text, text.location, scope)


def _compile_optional_formula(mapping: ValidatedMapping, name: str, scope: Scope) -> Formula | None:
    return _compile_formula_field(mapping, name, scope) if name in mapping else None


def _compile_formulas(
    trees: Mapping[str, Any], scope: Scope, location: SourceLocation
) -> dict[str, Formula]:
    texts = {str(name): as_text(tree, f"`{name}`", location) for name, tree in trees.items()}
    return {name: compile_formula(text, text.location, scope) for name, text in texts.items()}


def _compile_template_field(mapping: ValidatedMapping, name: str, scope: Scope) -> Template:
    text = mapping.get_text(name)
    if isinstance(text, MarkupText):
        return text.compile_template(scope)
    return compile_template(text, text.location, scope)


def _compile_optional_template(
    mapping: ValidatedMapping, name: str, scope: Scope
) -> Template | None:
    return _compile_template_field(mapping, name, scope) if name in mapping else None


def _compile_loops(mapping: ValidatedMapping, scope: Scope) -> tuple[tuple[Loop, ...], Scope]:
    """Return the loops in the `for` key, and `scope` extended with their variables."""
    text = mapping.get_text("for")
    loops = []
    for clause in LOOP_SEPARATOR_PATTERN.split(text) if text else ():
        loops.append(compile_loop(clause, text.location, scope))
        scope = scope.add_local_names(loops[-1].name)
    return tuple(loops), scope


def _compile_step(name: str, tree: Any, scope: Scope, location: SourceLocation) -> Step:
    mapping = ValidatedMapping(
        _expand_shorthand(tree), fields.STEP_FIELDS, f"The step '{name}'", location
    )
    loops, scope = _compile_loops(mapping, scope)
    symbol, rule, say, then = (
        _compile_optional_template(mapping, field, scope)
        for field in ("symbol", "rule", "say", "then")
    )
    formula = _compile_formula_field(mapping, "formula", scope)
    domain_text = mapping.get_text("domain")
    return Step(
        str(name),
        loops,
        formula,
        symbol,
        rule,
        say,
        then,
        is_shown=symbol is not None,
        domain=parse_step_domain(domain_text, domain_text.location),
    )


def _compile_part(
    tree: Any, spec: ValidatedMapping, steps: dict[str, Step], outer_scope: Scope
) -> PartSpec:
    mapping = ValidatedMapping(tree, fields.PART_FIELDS, "A part", spec.location)
    loops, scope = _compile_loops(mapping, outer_scope)
    is_hand_marked = mapping.get_text("kind") == "text"
    if is_hand_marked == ("answer" in mapping):
        remedy = "Give it `answer`, or `kind: text` to mark it by hand."
        raise SpecError("A part needs one of `answer` and `kind: text`.", mapping.location, remedy)
    step, indexes = (
        (None, ()) if is_hand_marked else _resolve_answer_step(mapping, loops, steps, scope)
    )
    tolerance = mapping.get_text("tolerance")
    return PartSpec(
        location=mapping.location,
        loops=loops,
        when=_compile_optional_formula(mapping, "when", scope),
        ask=_compile_template_field(mapping, "ask", scope),
        step=step,
        indexes=indexes,
        marks=mapping.get_number("marks", 1),
        kind=str(mapping.get_text("kind")),
        choices=_compile_list_field(mapping, "choices", scope, parse_number_or_text),
        options=_compile_list_field(mapping, "options", scope, MarkdownValue),
        mistakes=_compile_optional_formula(mapping, "mistakes", scope),
        recalls=_compile_optional_formula(mapping, "recalls", scope),
        hint=_compile_optional_template(mapping, "hint", scope)
        or _compile_optional_template(spec, "hint", outer_scope),
        solution=_compile_optional_template(mapping, "solution", scope),
        tolerance=parse_tolerance(tolerance, tolerance.location),
        requires_evaluation=mapping.get_flag("evaluated"),
        allows_trivial=mapping.get_flag("trivial"),
        rubric=compile_rubric(mapping),
        alternatives=_compile_alternatives(mapping, scope),
        formula_options=read_formula_options(mapping, read_variables(spec))
        if scope.has_variables
        else None,
        up_to=str(mapping.get_text("up_to")),
    )


def _compile_alternatives(mapping: ValidatedMapping, scope: Scope) -> tuple[Formula, ...]:
    """Compile each item of `alternatives`. A nested YAML list is one set or ordering."""
    if mapping.get_list("alternatives") and "answer" not in mapping:
        remedy = "Give it `answer`, or describe the right answers in `solution`."
        raise SpecError(
            "A part marked by hand cannot have `alternatives`.", mapping.location, remedy
        )
    formulas = []
    for item in mapping.get_list("alternatives"):
        is_list = isinstance(item, list)
        texts = [
            _to_answer_formula(
                mapping, as_text(element, "An item of `alternatives`", mapping.location), scope
            )
            for element in (item if is_list else [item])
        ]
        source = f"[{', '.join(texts)}]" if is_list else texts[0]
        formulas.append(compile_formula(source, get_location(item, mapping.location), scope))
    return tuple(formulas)


def _compile_list_field(
    mapping: ValidatedMapping, name: str, scope: Scope, parse_item: Callable[[str], Any]
) -> Formula | None:
    """Compile the key `name`: a formula, or a YAML list whose items go through `parse_item`."""
    if not isinstance(mapping.values.get(name), list):
        return _compile_optional_formula(mapping, name, scope)
    texts = [
        parse_constant_text(as_text(item, f"An item of `{name}`", mapping.location))
        for item in mapping.get_list(name)
    ]
    items = list(map(parse_item, texts))
    return Formula(", ".join(texts), mapping.location, frozenset(), Program(Constant(items)))


def _to_answer_formula(mapping: ValidatedMapping, text: LocatedText, scope: Scope) -> LocatedText:
    """Return `text` as a formula. It may be option letters, one of `choices`, or yes or no."""
    choices = mapping.values.get("choices")
    if text in scope.names | scope.local_names:
        return text
    if "options" in mapping and text.isdigit():
        raise SpecError(
            f"`answer` is the option number {text}.", text.location, "Give its letter, such as B."
        )
    if "options" in mapping and re.fullmatch(r"[A-Z](, ?[A-Z])*", text):
        indexes = [ord(letter) - ord("A") for letter in re.findall("[A-Z]", text)]
        return attach_location(str(indexes if len(indexes) > 1 else indexes[0]), text.location)
    if isinstance(choices, list) and text in choices:
        return attach_location(repr(parse_number_or_text(text)), text.location)
    return attach_location({"yes": "true", "no": "false"}.get(text.lower(), text), text.location)


def _resolve_answer_step(
    mapping: ValidatedMapping, loops: tuple[Loop, ...], steps: dict[str, Step], scope: Scope
) -> tuple[str, tuple[Formula, ...]]:
    """Return the name and index formulas of the step that `answer` refers to.

    An `answer` that is any other formula is added to `steps` as a new step.
    """
    text = _to_answer_formula(mapping, mapping.get_text("answer"), scope)
    if (
        mapping.get_text("kind") in ("set", "order", "sequence")
        and "options" in mapping
        and text.isdigit()
    ):
        text = attach_location(
            f"[{text}]", text.location
        )  # A single letter is a list of one option.
    node = parse_formula(text, text.location)
    indexes: list[ast.expr] = []
    while isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
        indexes.insert(0, node.slice)
        node = node.value
    name = node.id if isinstance(node, ast.Name) and node.id not in scope.local_names else ""
    if name not in steps or len(steps[name].loops) != len(indexes):
        name = f"answer {len(steps) + 1}"
        formula = _evaluate_eagerly(compile_formula(text, text.location, scope))
        steps[name] = Step(name, loops, formula, is_shown="solution" not in mapping)
        indexes = [ast.Name(loop.name) for loop in loops]
    return name, tuple(compile_tree(index, str(text), text.location, scope) for index in indexes)


def _evaluate_eagerly(formula: Formula) -> Formula:
    """Return `formula` with any repeated step in its value evaluated, and so recorded as read."""
    body = Call(map_entries, (Constant(lambda entry: entry), formula.program.body))
    return replace(formula, program=Program(body))


def _compile_trap(
    trap_id: str, tree: Any, spec: ValidatedMapping, steps: Mapping[str, Step], scope: Scope
) -> Trap:
    location = get_location(trap_id, spec.location)
    if not re.fullmatch(r"[A-Za-z0-9][\w-]*", trap_id):
        raise SpecError(f"'{trap_id}' cannot be a trap's id.", location, "Write it like-this.")
    entries = as_mapping(tree, f"The trap '{trap_id}'", location)
    metadata = {name: value for name, value in entries.items() if name in fields.TRAP_FIELDS}
    mapping = ValidatedMapping(metadata, fields.TRAP_FIELDS, f"The trap '{trap_id}'", location)
    replaceable_names = {*spec.get_mapping("settings"), *spec.get_mapping("draw"), *steps}
    replaceable_names &= scope.names
    formulas: dict[str, Formula] = {}
    for name in [name for name in entries if name not in metadata]:
        if name not in replaceable_names:
            remedy = suggest_choice(name, [*replaceable_names, *fields.TRAP_FIELDS])
            if entries[name] == "":
                remedy = "Inside { }, quote a formula that has a comma."
            raise SpecError(
                f"There is no step '{name}' to replace.", get_location(name, location), remedy
            )
        loops = steps[name].loops if name in steps else ()
        step_scope = scope.add_local_names(*(loop.name for loop in loops))
        formulas |= _compile_formulas({name: entries[name]}, step_scope, location)
    credit = mapping.get_number("credit", 0)
    if credit >= 1:
        raise SpecError(
            f"A trap cannot earn full marks, but `credit` of '{trap_id}' is {credit:g}.",
            location,
            "Set `credit` below 1.",
        )
    return Trap(
        id=str(trap_id),
        formulas=formulas,
        when=_compile_optional_formula(mapping, "when", scope),
        title=str(mapping.get_text("title")),
        why=parse_constant_text(mapping.get_text("why")),
        avoid=parse_constant_text(mapping.get_text("avoid")),
        explain=_compile_optional_template(mapping, "explain", scope),
        credit=credit,
        charges_each_part=mapping.get_flag("charge_each_part"),
    )
