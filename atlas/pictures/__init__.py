"""Flags, maps, charts and posters, as Vega-Lite specs that the browser draws."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"

# Saved chats name files by this prefix, so it and the names under it must never change.
STATIC_URL = "/atlas/static/"
