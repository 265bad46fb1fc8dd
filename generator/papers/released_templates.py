"""Checksums of the templates that earlier releases copied out with `drillbook templates`.

An unedited copy is not an override, even after the built-in template has changed.
"""

from hashlib import sha256

_CHECKSUMS = frozenset({
    ("html/base.css", "277650783bf1eb44"),
    ("html/base.html", "9fb3a0c92046acf4"),
    ("html/content.css", "9ac471ee524fe0f0"),
    ("html/exam.html", "79dee7d6dbf53573"),
    ("html/exam.html", "9ea7bd1296d58176"),
    ("html/guide.html", "f54c71abbbfe506a"),
    ("html/paper.css", "33677d52b84222ea"),
    ("html/paper.css", "b5116193c68c2724"),
    ("html/paper.html", "3c46eafcfc51d09f"),
    ("html/paper.html", "607cce4bc837700b"),
    ("html/sheet.css", "b4c557dad6fcb8c5"),
    ("html/sheet.html", "0326ed62d8a41f12"),
    ("html/sheet.html", "1012f227ab325f11"),
    ("html/sheet.js", "ccf57dfb3d71a7ea"),
    ("html/solutions.html", "b2011ce69f619bad"),
    ("latex/content.tex", "955f3c9fdf167d7f"),
    ("latex/document.tex", "bd6c89952657a2fb"),
    ("latex/document.tex", "e6a8b66fdf3e4da7"),
    ("latex/exam.tex", "b0b6155560209c93"),
    ("latex/exam.tex", "d641ff6dfcc4d989"),
    ("latex/fields.tex", "9100f9d2cbe7cb05"),
    ("latex/guide.tex", "49cd8a7272f6fb9d"),
    ("latex/guide.tex", "d7457305964918eb"),
    ("latex/paper.tex", "443eac2636164c14"),
    ("latex/paper.tex", "92da4f5550d17dbe"),
    ("latex/sheet.tex", "68fa74ef9fd6abbd"),
    ("latex/sheet.tex", "fb68159834c4ec40"),
    ("latex/solutions.tex", "6d82f05b9e0da4bc"),
    ("latex/solutions.tex", "a62b8ceb9cb047fe"),
    ("markdown/exam.md", "24d1b036367b9696"),
    ("markdown/exam.md", "d5363db0046accaf"),
    ("markdown/guide.md", "f589d9adaa5a9058"),
    ("markdown/paper.md", "1392f493a6cb9ccd"),
    ("markdown/paper.md", "b3c89735ec5cc7ee"),
    ("markdown/sheet.md", "13445db5647e41fe"),
    ("markdown/sheet.md", "464e2797a9af1dc6"),
    ("markdown/solutions.md", "09cbfe1c6e64b9cf"),
    ("text/answers.txt", "80e64dc4a7fceaea"),
    ("typst/content.typ", "455cddf2c6147653"),
    ("typst/document.typ", "39fcafa5170f706f"),
    ("typst/document.typ", "ba19345602e98b5d"),
    ("typst/exam.typ", "031af44d8f049f62"),
    ("typst/exam.typ", "fd807aaff2c32930"),
    ("typst/fields.typ", "9dd9bab382f84bf9"),
    ("typst/guide.typ", "8d2c4bb83ccf5d5f"),
    ("typst/guide.typ", "c635ff809a48956b"),
    ("typst/paper.typ", "9f659aecf1ca6039"),
    ("typst/paper.typ", "e272e61037be8818"),
    ("typst/sheet.typ", "448a8b546ef04884"),
    ("typst/sheet.typ", "f407cb04b59c1716"),
    ("typst/solutions.typ", "58e77ef375a88b29"),
    ("typst/solutions.typ", "edcb084469bca8b2"),
})  # fmt: skip


def is_released_template(name: str, content: bytes) -> bool:
    """Return whether `content` is what a release had as the template `name`."""
    return (name, sha256(content).hexdigest()[:16]) in _CHECKSUMS
