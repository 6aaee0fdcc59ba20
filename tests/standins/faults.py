"""The ways in which any JSON service fails, and the key of the Problem that each should become."""

import gzip

from atlas.services import web
from tests.standins.server import Response

FAULTS = {
    "hang": (Response(fault="hang"), "service_slow"),
    "drip": (Response({}, fault="drip"), "service_slow"),
    "drop": (Response(fault="drop"), "service_failed"),
    "500": (Response(status=500), "service_failed"),
    "429": (Response(status=429, headers={"Retry-After": "600"}), "service_busy"),
    "redirect": (Response(status=302, headers={"Location": "/elsewhere"}), "service_failed"),
    "blank": (Response(), "service_failed"),
    "html": (Response(b"<html>"), "service_failed"),
    "huge": (Response(b" " * web.MAX_REPLY_BYTES + b"{}"), "service_failed"),
    "huge once unzipped": (
        Response(gzip.compress(b" " * web.MAX_REPLY_BYTES + b"{}"), headers={"Content-Encoding": "gzip"}),
        "service_failed",
    ),
}
