"""Compose the ink of an answer box: a number, or something that a person must read."""

import numpy as np
from PIL import Image

from drillbook.grader.scans.model_inputs import ALPHABET, MARGIN_MM
from training.glyphs import DIGITS, Writer, choose_item
from training.pen import (
    INK_PIXELS_PER_MM,
    Pen,
    add_ink,
    draw_freehand,
    draw_polyline,
    render_line,
)

MARGIN = round(MARGIN_MM * INK_PIXELS_PER_MM)
STRIKE_STYLES = ("line", "lines", "diagonal", "cross", "zigzag", "loops", "hatch")

# The class of BOX_CLASSES that each kind of content belongs to.
CLASS_BY_CONTENT = {
    "number": "number",
    "blank": "blank",
    "crossed-out": "cancelled",
    "struck-through": "cancelled",
    "rewritten": "cancelled",
    "digit-crossed-out": "cancelled",
    "overwritten": "cancelled",
    "scribble": "cancelled",
    "words": "not-a-number",
    "working": "not-a-number",
    "power": "not-a-number",
    "two-lines": "not-a-number",
    "stacked-fraction": "not-a-number",
    "across-edge": "outside-box",
    "sign-outside": "outside-box",
}
# Letters that cannot be mistaken for a character of ALPHABET.
_LETTERS = "acdfhkmnpruvwxyAFHKMNPRVWXY?"
_WORDS = ("yes", "no", "none", "idk", "bits", "True", "False", "NA", "inf", "pi", "see back", "nan")
_WORKING_TEMPLATES = (
    *("{}={}", "={}", "x={}", "P={}", "{}×{}", "{} or {}", "({})", "{} ({})", "{} bits", "{}?"),
    *("ln{}", "log({})", "<{}", ">{}", "{}:{}", "{}'{}", "{};{}", "≈{}", "√{}", "{}k", "{}x"),
    *("{}   {}", "1  1/2", "2  3/4"),
)


def sample_number(rng: np.random.Generator, max_length: int = 9) -> str:
    """Return a random number of at most `max_length` characters, in a notation of ALPHABET."""

    def sample_integer(max_digit_count: int) -> str:
        digit_count = int(rng.integers(1, max_digit_count + 1))
        return str(rng.integers(10 ** (digit_count - 1) if digit_count > 1 else 0, 10**digit_count))

    def sample_decimals(max_digit_count: int) -> str:
        digits = rng.integers(0, 10, rng.integers(1, max_digit_count + 1))
        return choose_item(rng, "..,") + "".join(map(str, digits))

    while True:
        match rng.choice(8, p=(0.17, 0.25, 0.2, 0.03, 0.16, 0.09, 0.08, 0.02)):
            case 0:
                text = sample_integer(choose_item(rng, (2, 4, 6)))
            case 1:
                text = "0" + sample_decimals(5)
            case 2:
                text = sample_integer(3) + sample_decimals(4)
            case 3:
                text = "." + sample_decimals(4)[1:]
            case 4:
                text = sample_integer(3) + "/" + sample_integer(3)
            case 5:
                text = sample_integer(2) + choose_item(rng, ("", sample_decimals(2))) + "%"
            case 6:
                mantissa = sample_integer(1) + choose_item(rng, ("", *[sample_decimals(3)] * 3))
                text = mantissa + choose_item(rng, ("e-", "e-", "e", "e+")) + sample_integer(2)
            case _:
                text = f"{sample_integer(3)},{rng.integers(1000):03}"
        text = choose_item(rng, ["-"] * 7 + ["+"] + [""] * 32) + text
        if len(text) <= max_length:
            return text


def sample_symbols(rng: np.random.Generator, max_length: int) -> str:
    """Return a malformed number, so that the reader learns to transcribe and not to repair."""
    length = rng.integers(1, max_length)
    characters = [choose_item(rng, ALPHABET + DIGITS) for _ in range(length)]
    characters.insert(rng.integers(length + 1), choose_item(rng, DIGITS))
    return "".join(characters)


def compose_box(
    rng: np.random.Generator,
    writer: Writer,
    pen: Pen,
    text: str,
    size_mm: tuple[float, float] = (48, 12),
    content: str = "number",
) -> Image.Image:
    """Return the ink of a box of `size_mm` and its margin, at INK_PIXELS_PER_MM.

    `content` is a key of CLASS_BY_CONTENT, and `text` the number that is written or crossed out.
    """
    width, height = (round(length * INK_PIXELS_PER_MM) for length in size_mm)
    ink = Image.new("L", (width + 2 * MARGIN, height + 2 * MARGIN))
    if content == "blank":
        return ink
    digit_height = min(rng.triangular(0.22, 0.45, 0.88) * height, 1.25 * width / len(text))
    line = _render_content(rng, writer, pen, text, digit_height, content)
    # Writing may touch the border, and descend 0.4 mm below it.
    scale = min(1, (width - 6) / line.width, (height + 2) / line.height)
    if scale < 1:
        size = (min(line.width, width - 6), max(1, round(line.height * scale**0.6)))
        line = line.resize((size[0], min(size[1], height + 2)), Image.Resampling.BILINEAR)
    left = MARGIN + 3 + (width - 6 - line.width) * rng.beta(1.2, 1.8)
    top = MARGIN + 2 + (height + 2 - line.height) * rng.beta(2.5, 2.5)
    if content == "across-edge":
        horizontal = rng.uniform(9, max(20, 0.7 * line.width))
        vertical = rng.uniform(13, max(20, 0.9 * line.height))
        left, top = choose_item(
            rng,
            (
                (MARGIN - horizontal, top),
                (MARGIN + width + horizontal - line.width, top),
                (left, MARGIN - vertical),
                (left, MARGIN + height + vertical - line.height),
            ),
        )
    elif content == "sign-outside":
        left, y = MARGIN + rng.uniform(3, 25), top + line.height * rng.uniform(0.35, 0.65)
        sign = [(rng.uniform(-15, 3), y), (rng.uniform(12, MARGIN), y + rng.normal(0, 2))]
        draw_freehand(rng, ink, sign, pen.width)
    add_ink(ink, line, left, top)
    return ink


def _render_content(
    rng: np.random.Generator, writer: Writer, pen: Pen, text: str, height: float, content: str
) -> Image.Image:
    """Return `content` cropped to its ink, with digits `height` pixels high."""

    def render_text(characters: str, scale: float = 1) -> Image.Image:
        return render_line(rng, writer, characters, max(16, height * scale), pen)

    match content:
        case "struck-through":  # The lightest way to cross out, and the easiest to miss.
            return _draw_strike(
                rng, render_text(text), pen, choose_item(rng, ("line", "line", "diagonal"))
            )
        case "crossed-out":
            return _draw_strike(rng, render_text(text), pen, choose_item(rng, STRIKE_STYLES))
        case "rewritten":
            cancelled = _draw_strike(rng, render_text(text), pen, choose_item(rng, STRIKE_STYLES))
            images = [cancelled, render_text(sample_number(rng, 5))]
            return _join_images(rng, images[:: choose_item(rng, (1, 1, -1))], height * 0.4)
        case "digit-crossed-out" | "overwritten":
            first, second = map(render_text, rng.choice(list("023456789"), 2, replace=False))
            if content == "overwritten":
                digit = first.crop((0, 0, *np.maximum(first.size, second.size).tolist()))
                add_ink(digit, second, 0, 0)
            else:
                digit = _draw_strike(rng, first, pen, choose_item(rng, STRIKE_STYLES[1:]))
            index = rng.integers(len(text) + 1)
            before, after = ([render_text(s)] if s else [] for s in (text[:index], text[index:]))
            return _join_images(rng, [*before, digit, *after], height * 0.15)
        case "scribble":
            area = Image.new("L", (round(height * rng.uniform(1, 6)), round(height)))
            return _draw_strike(rng, area, pen, choose_item(rng, STRIKE_STYLES[3:]))
        case "words":
            letters = "".join(choose_item(rng, _LETTERS) for _ in range(rng.integers(1, 7)))
            return render_text(choose_item(rng, (letters, choose_item(rng, _WORDS))))
        case "working":
            working = choose_item(rng, _WORKING_TEMPLATES).format(text, sample_number(rng, 4))
            glyphs = writer.glyphs | _create_working_glyphs(rng)
            return render_line(rng, Writer(writer.source, glyphs), working, height, pen)
        case "power":
            base = render_text(choose_item(rng, (text + "×10", text, "10", "2", "e")))
            exponent = render_text(choose_item(rng, ("", "-")) + choose_item(rng, DIGITS), 0.55)
            image = Image.new("L", (base.width + exponent.width + 4, base.height + exponent.height))
            add_ink(image, base, 0, exponent.height * rng.uniform(0.45, 0.9))
            add_ink(image, exponent, base.width + 4, 0)
            return image.crop(image.getbbox())
        case "two-lines" | "stacked-fraction":
            is_fraction = content == "stacked-fraction"
            texts = (text, sample_number(rng))
            if is_fraction:
                texts = (str(rng.integers(10 ** rng.integers(1, 4))) for _ in range(2))
            upper, lower = (render_text(characters, 0.8) for characters in texts)
            gap = rng.uniform(8, 20) if is_fraction else rng.uniform(0, 14)
            width = max(upper.width, lower.width) + 16
            image = Image.new("L", (width, round(upper.height + gap + lower.height)))
            add_ink(image, upper, (width - upper.width) * rng.uniform(0.3, 0.7), 0)
            add_ink(image, lower, (width - lower.width) / 2, upper.height + gap)
            if is_fraction:
                y = upper.height + gap / 2
                draw_freehand(rng, image, [(2, y), (width - 2, y + rng.normal(0, 2))], pen.width)
                if rng.random() < 0.3:
                    prefix = render_text(choose_item(rng, "--123"), 0.8)
                    return _join_images(rng, [prefix, image], 10)
            return image
        case _:
            return render_text(text.upper() if rng.random() < 0.3 else text)


def _create_working_glyphs(rng: np.random.Generator) -> dict:
    """Return polylines for the signs `=`, `≈` and `√`, which no data set has."""
    x = np.linspace(0, rng.uniform(0.6, 1.1), 9)
    bars = [np.column_stack([x, y + x * rng.normal(0, 0.07)]) for y in (0, 0.4)]
    waves = [bar + np.column_stack([0 * x, 0.08 * np.sin(7 * x)]) for bar in bars]
    root = np.array([(0, 0.7), (0.2, 1.2), (0.4, 0), (1, 0)])
    return {"=": [bars], "≈": [waves], "√": [[root]]}


def _join_images(rng: np.random.Generator, images: list[Image.Image], gap: float) -> Image.Image:
    """Return `images` side by side, `gap` pixels apart on average."""
    height = max(image.height for image in images)
    row = Image.new("L", (round(sum(image.width + 2 * gap for image in images)), height))
    x = 0.0
    for image in images:
        add_ink(row, image, x, (height - image.height) * rng.uniform(0.2, 0.8))
        x += image.width + gap * rng.uniform(0.2, 1.8)
    return row.crop(row.getbbox())


def _draw_strike(rng: np.random.Generator, line: Image.Image, pen: Pen, style: str) -> Image.Image:
    """Return `line` struck through in `style`, one of STRIKE_STYLES."""
    padding = 70
    image = line.crop((-padding, -padding, line.width + padding, line.height + padding))
    max_overhang = choose_item(rng, (18, 18, 18, 50))
    overhang = rng.uniform(-0.04 * line.width, max_overhang, 2) + max(0, 40 - line.width) / 3
    left, right = padding - overhang[0], padding + line.width + overhang[1]

    def sample_y(relative_y: float, deviation: float = 0.08) -> float:
        return padding + line.height * rng.normal(relative_y, deviation)

    count = max(4, round((right - left) / rng.uniform(4, 22)))
    match style:
        case "line":
            strokes = [[(left, sample_y(0.5, 0.1)), (right, sample_y(0.5, 0.1))]]
        case "lines":
            levels = np.linspace(0.33, 0.67, rng.integers(2, 5))
            strokes = [[(left, sample_y(y)), (right, sample_y(y))] for y in levels]
        case "diagonal" | "cross":
            levels = (0.03, 0.97) if style == "cross" else (choose_item(rng, (0.03, 0.97, 0.97)),)
            strokes = [[(left, sample_y(y)), (right, sample_y(1 - y))] for y in levels]
        case "zigzag" if rng.random() < 0.4:
            levels = enumerate(np.linspace(0.15, 0.85, rng.integers(4, 12)))
            strokes = [[((left, right)[index % 2], sample_y(y)) for index, y in levels]]
        case "zigzag":
            columns = enumerate(np.linspace(left, right, count))
            strokes = [[(x, sample_y(0.1 + 0.8 * (index % 2))) for index, x in columns]]
        case "loops":
            angles = np.arange(count * 5) * 0.9
            x = np.linspace(left, right, len(angles)) + rng.uniform(6, 16) * np.cos(angles)
            y = sample_y(0.5) + line.height * rng.uniform(0.25, 0.5) * np.sin(angles)
            strokes = [np.column_stack([x, y])]
        case _:
            columns = np.linspace(left, right, max(3, count // 2))
            strokes = [[(x - 12, sample_y(1)), (x + 12, sample_y(0))] for x in columns]
    width, is_ruled = max(2.6, pen.width * rng.uniform(0.7, 1.3)), rng.random() < 0.2
    for stroke in strokes:
        if is_ruled:
            draw_polyline(image, np.array(stroke), width)
        else:
            draw_freehand(rng, image, stroke, width)
    return image.crop(image.getbbox())
