"""A page's pictures as small files that load only when the reader comes near them."""

import hashlib
import io
import re
from base64 import b64decode
from pathlib import Path

from bs4 import BeautifulSoup
from PIL import Image

FOLDER = "pictures"


def lighten(soup: BeautifulSoup, edition: Path) -> None:
    """Lossless WebP has half the size of PNG. With its size stated, a late picture does not move the text."""
    (edition / FOLDER).mkdir(exist_ok=True)
    for picture in soup.select("article img"):
        address = str(picture["src"])
        png = b64decode(address.partition(",")[2]) if address.startswith("data:") else (edition / address).read_bytes()
        name = f"{FOLDER}/{hashlib.sha256(png).hexdigest()[:16]}.webp"
        with Image.open(io.BytesIO(png)) as image:
            image.save(edition / name, lossless=True, method=1, quality=20)
            width, height = image.size
        stated = re.search(r"width: (\d+)px", str(picture.attrs.pop("style", "")))
        shown = int(stated[1] if stated else str(picture.get("width") or width))
        picture.attrs |= {"loading": "lazy", "src": name, "width": str(shown), "height": str(height * shown // width)}
