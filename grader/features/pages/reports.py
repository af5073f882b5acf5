"""PDF reports and photos, as plain pictures. Nothing in those can run, or fetch."""

import io
import posixpath
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

PHOTOS = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".gif", ".bmp", ".tif", ".tiff")
FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "GIF", "BMP", "TIFF")  # not EPS, which is a program
MOST_PAGES = 200
LONGEST_SIDE = 2000  # pixels


class Page(NamedTuple):
    file: str
    number: int
    width: float
    height: float


def pages_of(name: str, content: bytes) -> Iterator[Page]:
    """None, if it is of another kind. A damaged file raises any exception."""
    suffix = posixpath.splitext(name)[1].lower()
    if suffix == ".pdf":
        from pypdfium2 import PdfDocument

        document = PdfDocument(content)
        for number in range(len(document)):
            yield Page(name, number, *document.get_page_size(number))
    elif suffix in PHOTOS:
        yield Page(name, 0, *_photo(content).size)


def picture(page: Page, content: bytes) -> bytes:
    """As JPEG."""
    if page.file.lower().endswith(".pdf"):
        from pypdfium2 import PdfDocument

        scale = LONGEST_SIDE / max(page.width, page.height)
        image = PdfDocument(content)[page.number].render(scale=scale).to_pil()
    else:
        image = _photo(content)
    image.convert("RGB").save(jpeg := io.BytesIO(), "jpeg", quality=85)
    return jpeg.getvalue()


def _photo(content: bytes) -> "Image":
    import pi_heif
    from PIL import Image, ImageOps

    pi_heif.register_heif_opener()
    opened = Image.open(io.BytesIO(content), formats=FORMATS)
    opened.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image = ImageOps.exif_transpose(opened).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)  # a tablet's ink
