"""Values that an instructor fixes in place of random ones."""

from collections.abc import Mapping
from typing import Any

from drillbook.common.errors import SourceLocation, SpecError, suggest_choice
from drillbook.generator.formula.traced import describe_value
from drillbook.generator.formula.values import format_label, from_yaml
from drillbook.generator.formula.written_precision import list_padded_numerals
from drillbook.generator.spec.model import Spec
from drillbook.generator.spec.yaml_reader import get_location
from drillbook.generator.variant.data_file import DataFile, pin_data_file
from drillbook.generator.variant.written_numbers import add_numerals


def read_pins(
    spec: Spec, settings: Mapping[str, Any], data_file: DataFile | None, location: SourceLocation
) -> dict[str, Any]:
    """Return the validated pins for `spec`, from a YAML `set` mapping and a table file."""
    pins, numerals = {}, {}
    for name, tree in settings.items():
        known_names = [*spec.settings, *spec.draw, *(["story"] if spec.stories else [])]
        matched_name = {known_name.lower(): known_name for known_name in known_names}.get(
            name.lower()
        )
        if matched_name is None:
            remedy = suggest_choice(name, known_names)
            raise SpecError(
                f"{spec.id} has no '{name}' to set.", get_location(name, location), remedy
            )
        pin_name = name if name in known_names else matched_name
        pins[str(pin_name)] = _validate_pin(
            spec, pin_name, from_yaml(tree), get_location(name, location)
        )
        numerals[str(pin_name)] = list_padded_numerals(tree)
    if data_file is not None:
        if "data" not in spec.draw:
            remedy = f"Set its values instead: {', '.join(spec.draw)}."
            raise SpecError(f"{spec.id} takes no table.", location, remedy)
        pins = pin_data_file(spec, pins, data_file)
    return add_numerals(pins, numerals)


def _validate_pin(spec: Spec, name: str, value: Any, location: SourceLocation) -> Any:
    """Return `value` as the pin `name`, normalised to one of its choices if it has any."""
    if name == "story":
        choices: tuple[Any, ...] = () if isinstance(value, dict) else tuple(spec.stories)
    elif len(spec.settings.get(name, ())) == 1:
        is_numeric = isinstance(spec.settings[name][0], int | float)
        if is_numeric and not isinstance(value, int | float):
            raise SpecError(f"'{name}' must be a number, not {describe_value(value)}.", location)
        return value
    else:
        choices = spec.settings.get(name, ())
    if not choices:
        return value
    text = "" if isinstance(value, list | dict) else format_label(value).lower()
    for candidate in (text, {"true": "yes", "false": "no"}.get(text)):
        for choice in choices:
            if format_label(choice).lower() == candidate:
                return choice
    allowed = ", ".join(map(format_label, choices))
    raise SpecError(
        f"'{name}' cannot be {describe_value(value)}.", location, f"Choose from: {allowed}."
    )
