"""Proofs written by hand and photographed: each letter is drawn a little askew."""

import io
from functools import cache
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from samples.term.seats import dice

FONT = Path(matplotlib.get_data_path()) / "fonts/ttf/DejaVuSans-Oblique.ttf"
PROPOSITION = """\
Question 1.2   (f minimises Rn)
fa minimises R, so R(fa) ≤ R(f).
R(f) ≤ Rn(f) + Δ
       ≤ Rn(fa) + Δ    (f is best on the sample)
       ≤ R(fa) + 2Δ
Also Rn(f) ≤ Rn(fa), and fa is fixed, so
E[Rn(f)] ≤ E[Rn(fa)] = R(fa).   □"""
THEOREM = """\
Question 2.1
For one h, by Hoeffding on [0, M]:
P(|R(h) − Rn(h)| ≥ ε) ≤ 2 exp(−2nε²/M²)
The h are independent, so we add:
P(Δ ≥ ε) ≤ 2|H| exp(−2nε²/M²) = δ
⇒ ε = M √((log|H| + log(2/δ)) / 2n)
So R(f) ≤ R(fa) + 2ε.   Base e."""


@cache
def photo(text: str) -> bytes:
    sheet = _sheet(text, 1100).rotate(
        dice(text).uniform(-3, 3), Image.Resampling.BICUBIC, expand=True, fillcolor="#6b5540"
    )
    shadow = Image.linear_gradient("L").resize(sheet.size).point(lambda level: level // 4)
    sheet.paste("black", mask=shadow)
    file = io.BytesIO()
    sheet.filter(ImageFilter.GaussianBlur(0.7)).save(file, "JPEG", quality=70)
    return file.getvalue()


@cache
def pasted_picture() -> bytes:
    file = io.BytesIO()
    _sheet(PROPOSITION, 540).quantize(16).save(file, "PNG")
    return file.getvalue()


def _sheet(text: str, height: int) -> Image.Image:
    sheet, hand = Image.new("RGB", (860, height), "#f8f5ea"), dice(text, "hand")
    pen = ImageDraw.Draw(sheet)
    for y in range(90, height, 60):
        pen.line([(0, y), (860, y)], "#b9c8e0")
    pen.line([(60, 0), (60, height)], "#e0a0a0")
    fonts = [ImageFont.truetype(FONT, size) for size in (26, 28, 30)]
    for row, line in enumerate(text.splitlines()):
        x, slope = 75 + hand.uniform(0, 12), hand.uniform(-0.015, 0.005)
        for letter in line:
            font, ink = hand.choice(fonts), Image.new("L", (60, 60))
            ImageDraw.Draw(ink).text((10, 42), letter, 255, font, anchor="ls")
            ink = ink.rotate(hand.uniform(-9, 9), Image.Resampling.BICUBIC)
            top = 44 + 60 * row + slope * x + hand.uniform(-2, 2)
            sheet.paste("#1c2a78", (round(x) - 10, round(top)), ink)
            x += font.getlength(letter) + hand.uniform(-1, 1.5)
    return sheet
