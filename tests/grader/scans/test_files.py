"""A PDF page gives the same picture whether its JPEG is decoded directly or rasterised."""

import io

import numpy as np
import pypdf
import pytest
from PIL import Image
from pypdf.annotations import Rectangle
from pypdf.generic import ArrayObject, NameObject, NumberObject

from drillbook.grader.scans import files
from drillbook.grader.scans.page_simulation import write_scan_pdf


def invert_levels(writer):
    [image] = writer.pages[0]["/Resources"]["/XObject"].values()
    image.get_object()[NameObject("/Decode")] = ArrayObject(map(NumberObject, (1, 0)))


def crop_to_top_left(writer):
    writer.pages[0].cropbox.lower_left, writer.pages[0].cropbox.right = (0, 421), 421


def annotate_bottom_right(writer):
    writer.add_annotation(0, Rectangle((421, 0, 842, 421), interior_color="000000"))


@pytest.mark.parametrize(
    ("background", "edit_pdf", "expected_quadrants"),
    [
        (255, lambda writer: None, [1, 0, 0, 0]),
        (255, lambda writer: writer.pages[0].rotate(90), [0, 1, 0, 0]),
        (255, crop_to_top_left, [1, 1, 1, 1]),
        (255, annotate_bottom_right, [1, 0, 0, 1]),
        (0, invert_levels, [1, 0, 0, 0]),
    ],
)
def test_page_is_rendered_as_a_viewer_shows_it(tmp_path, background, edit_pdf, expected_quadrants):
    image, stream, path = Image.new("L", (64, 64), background), io.BytesIO(), tmp_path / "a.pdf"
    image.paste(255 - background, (0, 0, 32, 32))
    image.save(stream, "JPEG")
    write_scan_pdf(path, [stream.getvalue()])
    edit_pdf(writer := pypdf.PdfWriter(clone_from=path))
    writer.write(path)
    with files.open_scan(path) as document:
        quadrants = files.render_page(document, 0).resize((2, 2), Image.Resampling.BOX)
    assert (np.asarray(quadrants) < 128).ravel().tolist() == expected_quadrants
