"""Fill a printed page with ink, and degrade it as scanners and phones do.

`demo`, the tests and the benchmark use this. Grading does not.
"""

import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageFilter

from drillbook.generator.papers.layout import AnswerBox, Rectangle
from drillbook.grader.scans.alignment import solve_homography
from drillbook.grader.scans.model_inputs import FloatArray

type Device = Literal["office", "poor", "phone"]

DEVICES: tuple[Device, ...] = ("office", "poor", "phone")
PAGE_PIXELS_PER_MM = 10
_DPI_CHOICES = {"office": (200, 300), "poor": (100, 150, 200), "phone": (170, 250)}
_SCALE_RANGES = {"office": (0.94, 1.0), "poor": (0.88, 0.95), "phone": (0.78, 0.88)}
_A4_HEIGHT_POINTS = 842


def select_bubbles(bubbles: Sequence[AnswerBox], text: str) -> list[AnswerBox]:
    """Return those of one part's `bubbles` that stand for the typed answer `text`.

    Raises KeyError if `text` names an option that has no bubble.
    """
    by_option = {bubble.option: bubble for bubble in bubbles}
    options = [text] if text in by_option else [option.strip() for option in text.split(",")]
    return [by_option[option] for option in options if option]


def add_ink(page: Image.Image, outline: Rectangle, absorption: FloatArray) -> None:
    """Darken `page` by the share `absorption`, centred on `outline`, at PAGE_PIXELS_PER_MM."""
    height, width = absorption.shape
    left = round((outline.x + outline.width / 2) * PAGE_PIXELS_PER_MM - width / 2)
    top = round((outline.y + outline.height / 2) * PAGE_PIXELS_PER_MM - height / 2)
    paper = np.asarray(page.crop((left, top, left + width, top + height)))
    page.paste(Image.fromarray((paper * (1 - absorption)).astype(np.uint8)), (left, top))


def simulate_scan(rng: np.random.Generator, page: Image.Image, device: Device) -> bytes:
    """Return a JPEG of `page` from `device`, in a random orientation."""
    is_office, is_phone = device == "office", device == "phone"
    pixels_per_mm = float(rng.choice(_DPI_CHOICES[device])) / 25.4
    image = _distort_page(rng, page, device, pixels_per_mm)
    sigma = rng.uniform(0.02, 0.08 if is_office else 0.14) * pixels_per_mm
    # A box filter with the variance of that Gaussian, which is three times as fast.
    image = image.filter(ImageFilter.BoxBlur((np.sqrt(12 * sigma**2 + 1).item() - 1) / 2))
    if is_phone:  # The edge of a shadow.
        x = np.linspace(-1, 1, 400)
        distance = x * rng.normal() + x[:, None] * rng.normal() + rng.normal(0, 0.5)
        light = 255 * (0.92 - rng.uniform(0.03, 0.18) * (1 + np.tanh(4 * distance)))
        shadow = Image.fromarray(light.astype(np.uint8))
        image = ImageChops.multiply(image, shadow.resize(image.size, Image.Resampling.NEAREST))
    grey = np.array(image, np.int16)
    if not is_phone and rng.random() < (0.1 if is_office else 0.4):  # Dirt on the glass.
        start = rng.integers(image.width)
        streak = grey[:, start : start + rng.integers(1, 3)]
        streak[:] = streak * rng.uniform(0.4, 0.9)
    noise = rng.normal(0, rng.uniform(1, 6 if is_phone else 3), (256, 256)).round().astype(np.int16)
    tile_counts = image.height // 256 + 1, image.width // 256 + 1
    grey += np.tile(noise, tile_counts)[: image.height, : image.width]
    turn_count = int(rng.integers(4)) if is_phone else 2 * (rng.random() < 0.2)
    image = Image.fromarray(grey.clip(0, 255).astype(np.uint8)).rotate(90 * turn_count, expand=True)
    stream = io.BytesIO()
    image.save(stream, "JPEG", quality=int(rng.integers(*((60, 90) if is_office else (30, 80)))))
    return stream.getvalue()


def write_scan_pdf(path: Path, jpegs: Iterable[bytes]) -> None:
    """Write a PDF with one of `jpegs` on each page, as a scanner does."""
    with pdfium.PdfDocument.new() as document:
        for jpeg in jpegs:
            image = pdfium.PdfImage.new(document)
            image.load_jpeg(io.BytesIO(jpeg), inline=True)
            size = image.get_px_size()
            width, height = (length * _A4_HEIGHT_POINTS / max(size) for length in size)
            image.set_matrix(pdfium.PdfMatrix().scale(width, height))
            page = document.new_page(width, height)
            page.insert_obj(image)
            page.gen_content()
        document.save(path)


def _distort_page(
    rng: np.random.Generator, page: Image.Image, device: Device, pixels_per_mm: float
) -> Image.Image:
    """Return `page` at `pixels_per_mm`: skewed, shrunk and, from a phone, in perspective."""
    width, height = (round(length / PAGE_PIXELS_PER_MM * pixels_per_mm) for length in page.size)
    unit_square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
    angle = np.radians(rng.uniform(-1, 1) * (1 if device == "office" else 3))
    rotation = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
    target = ((unit_square - 0.5) * (width, height)) @ rotation
    target = target * rng.uniform(*_SCALE_RANGES[device]) + (width / 2, height / 2)
    target += rng.uniform(-1, 1, (4, 2)) * width * (0.035 if device == "phone" else 0.001)
    is_coarse = pixels_per_mm < 7
    if is_coarse:  # Point samples would miss thin lines.
        page = page.resize((width, height), Image.Resampling.BOX)
    return page.transform(
        (width, height),
        Image.Transform.PERSPECTIVE,
        solve_homography(target, unit_square * page.size).ravel()[:8].tolist(),
        Image.Resampling.BILINEAR if is_coarse else Image.Resampling.NEAREST,
        fillcolor=int(rng.uniform(50, 170)) if device == "phone" else 255,
    )
