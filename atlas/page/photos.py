"""Uploads. Only a small copy of a photo's pixels is kept, in memory, under a name that cannot be guessed.

These routes take the place of Gradio's own, which would store any file as it came and serve it back.
"""

import asyncio
import secrets
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from math import prod
from typing import BinaryIO

from cachetools import TTLCache
from PIL import Image, ImageOps
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from atlas.problems import Problem

FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "AVIF"]
SIDE = 1024
MAX_PIXELS = 52_000_000  # A phone's best JPEG, which can be decoded at a fraction of its size.
MAX_DECODED_PIXELS = 16_000_000

# A photo, or the key of the problem that the reply will explain.
_uploads: TTLCache[str, bytes | str] = TTLCache(maxsize=100, ttl=3600)
_decoder = ThreadPoolExecutor(1, thread_name_prefix="photos")  # One at a time bounds the memory.


def shrink(file: BinaryIO) -> bytes:
    """A JPEG, upright and at most SIDE pixels a side. It is drawn afresh, so no location comes with it."""
    try:
        with Image.open(file, formats=FORMATS) as image:
            pixels = prod(image.size)
            image.draft("RGB", (SIDE, SIDE))
            if pixels > MAX_PIXELS or prod(image.size) > MAX_DECODED_PIXELS:
                raise Image.DecompressionBombError
            small = ImageOps.exif_transpose(image).convert("RGBA")
        small.thumbnail((SIDE, SIDE))
    except Image.DecompressionBombError:
        raise Problem("photo_pixels") from None
    except Exception:  # Each decoder has its own errors for a damaged file.
        raise Problem("photo_kind") from None
    canvas, jpeg = Image.new("RGB", small.size, "white"), BytesIO()
    canvas.paste(small, mask=small)
    canvas.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


async def upload(request: Request) -> Response:
    name = secrets.token_hex(16)
    async with request.form(max_files=1, max_fields=1) as form:
        if not isinstance(file := form.get("files"), UploadFile):
            return Response(status_code=400)
        try:
            _uploads[name] = await asyncio.wrap_future(_decoder.submit(shrink, file.file))
        except Problem as problem:
            _uploads[name] = problem.key
    return JSONResponse([name])


async def preview(request: Request) -> Response:
    photo = _uploads.get(request.path_params["name"])
    if isinstance(photo, bytes):
        return Response(photo, media_type="image/jpeg")
    return Response(status_code=204 if photo else 404)


def data_url(name: str) -> str:
    photo = _uploads.get(name, "photo_expired")
    if isinstance(photo, str):
        raise Problem(photo)
    return f"data:image/jpeg;base64,{b64encode(photo).decode()}"
