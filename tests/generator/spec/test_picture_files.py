"""Which picture files are accepted, and what is stored of them."""

from io import BytesIO

import pytest
from PIL import Image
from support.specs import write_text_file

from drillbook.common.errors import SpecError
from drillbook.generator.presentation.question import build_question
from drillbook.generator.spec import picture_files
from drillbook.generator.spec.bank import Bank
from drillbook.generator.variant.sampler import draw_variant

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="2in" height="1in">{}</svg>'


def load_picture(directory, target):
    text = f"title: T\nquestion: |\n  See\n  ![A plot]({target})\nparts: [{{ask: Go., answer: 3}}]"
    spec = Bank().load_file(write_text_file(directory / "spec.yaml", text))
    return build_question(draw_variant(spec, "1").variant).body[1]


def read_load_error(directory, target):
    with pytest.raises(SpecError) as error:
        load_picture(directory, target)
    assert error.value.place.line == 4 and error.value.remedy
    return error.value.problem


def test_only_the_specs_directory_is_read(tmp_path):
    directory = tmp_path / "course"
    (directory / "my plots").mkdir(parents=True)
    for path in (tmp_path / "private.png", directory / "my plots" / "a.png"):
        Image.new("L", (4, 4)).save(path)
    (directory / "link.png").symlink_to(tmp_path / "private.png")
    (directory / "parent").symlink_to(tmp_path)
    (directory / "alias.png").symlink_to(directory / "my plots" / "a.png")
    for target in ("../private.png", "%2e%2e/private.png", "link.png", "parent/private.png"):
        assert "outside" in read_load_error(directory, target)
    assert "outside" in read_load_error(directory, tmp_path / "private.png")
    for target in ("my plots/a.png", "<my plots/a.png>", 'my%20plots/a.png "A"', "alias.png"):
        assert load_picture(directory, target).alt == "A plot"


def test_unusable_files_are_refused(tmp_path, monkeypatch):
    (tmp_path / "text.png").write_text("not a picture")
    (tmp_path / "directory.png").mkdir()
    (tmp_path / "loop.png").symlink_to("loop.png")
    Image.effect_noise((64, 64), 50).save(tmp_path / "noise.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "noise.png").read_bytes()[:200])
    for target in ("missing.png", "directory.png", "loop.png"):
        assert "no picture" in read_load_error(tmp_path, target)
    for target in ("text.png", "cut.png"):
        assert "damaged" in read_load_error(tmp_path, target)
    assert "unsupported type" in read_load_error(tmp_path, "a.pdf")
    assert "not a file name" in read_load_error(tmp_path, "a%00.png")
    monkeypatch.setattr(picture_files, "MAX_PIXEL_COUNT", 1000)
    assert "million pixels" in read_load_error(tmp_path, "noise.png")
    monkeypatch.setattr(picture_files, "MAX_FILE_BYTES", 1000)
    assert "MB" in read_load_error(tmp_path, "noise.png")


def test_a_photograph_is_turned_upright_scaled_and_stripped_of_metadata(tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "The answer is B"  # Orientation and description.
    Image.new("CMYK", (2000, 100)).save(tmp_path / "a.JPG", exif=exif, comment="The answer is B")
    data = load_picture(tmp_path, "a.JPG").file.data
    assert Image.open(BytesIO(data)).size == (90, 1800) and b"answer" not in data


@pytest.mark.parametrize(
    ("mode", "colour", "expected"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 257 * 100, 100)]
)
def test_transparent_and_16_bit_pictures_keep_their_look(tmp_path, mode, colour, expected):
    Image.new(mode, (4, 4), colour).save(tmp_path / "a.png")
    image = Image.open(BytesIO(load_picture(tmp_path, "a.png").file.data))
    assert image.getpixel((0, 0)) == (expected,) * 3


def test_an_svg_is_stored_as_pixels(tmp_path):
    shapes = '<defs><rect id="r" width="50%" height="100%" fill="red"/></defs><use href="#r"/>'
    (tmp_path / "a.svg").write_text(SVG.format(shapes))
    file = load_picture(tmp_path, "a.svg").file
    image = Image.open(BytesIO(file.data))
    assert (image.format, file.width, file.height) == ("PNG", 144, 72)
    assert [image.getpixel((x, 400)) for x in (400, 1400)] == [(255, 0, 0), (255, 255, 255)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (SVG.format("<script>f()</script>"), "has a script"),
        (SVG.format('<g onload="f()"/>'), "has a script"),
        (SVG.format('<image href="other.png"/>'), "another file"),
        (SVG.format('<use xmlns:x="http://www.w3.org/1999/xlink" x:href="b.svg#a"/>'), "another"),
        (SVG.format("<style>@import 'other.css';</style>"), "another file"),
        (SVG.format('<g fill="url( other.svg#a)"/>'), "another file"),
        (SVG.format("<foreignObject/>"), "HTML"),
        ('<!DOCTYPE svg [<!ENTITY e SYSTEM "spec.yaml">]>' + SVG.format("&e;"), "not valid SVG"),
        ("<svg", "not valid SVG"),
    ],
)
def test_an_active_or_incomplete_svg_is_refused(tmp_path, source, expected):
    (tmp_path / "a.svg").write_text(source)
    assert expected in read_load_error(tmp_path, "a.svg")
