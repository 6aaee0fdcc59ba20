"""The sheet that a picture is drawn on, top to bottom: heading, marks, source.

Text enters a spec only as data, never as part of an expression, a field name or a URL.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from atlas.answers import Picture
from atlas.locales import Locale
from atlas.pictures.lettering import one_line, wrap
from atlas.pictures.style import FAINT, INK, INNER, MARGIN, PAPER, SANS, SERIF, WIDTH, Datum, Heading

Spec = dict[str, Any]

LINE_HEIGHT = 1.25
MOST_DESCRIBED = 6


def marks(kind: str, rows: list[Spec], **look: Any) -> Spec:
    """A layer with one mark for each row, whose keys are the mark's properties, in pixels."""
    own = {key: {"expr": f"datum.{key}"} for row in rows for key in row}
    values = [{k: round(v, 1) if isinstance(v, float) else v for k, v in row.items()} for row in rows]
    return {"data": {"values": values}, "mark": {"type": kind, **look, **own}}


@dataclass
class Sheet:
    locale: Locale
    paper: str = PAPER
    y: float = MARGIN  # How far down it is filled.
    layers: list[Spec] = field(default_factory=list)
    params: list[Spec] = field(default_factory=list)
    config: Spec = field(default_factory=dict)

    def draw(self, kind: str, rows: list[Spec], **look: Any) -> None:
        if rows:
            self.layers.append(marks(kind, rows, **look))

    def write(self, text: str, size: float, colour: str, width: float = INNER, **look: Any) -> None:
        """Add a paragraph below what is there."""
        if lines := wrap(text, size, width):
            step = round(size * LINE_HEIGHT)
            look = {"x": MARGIN, "y": self.y, "baseline": "top", "lineHeight": step} | look
            self.draw("text", [{"text": lines}], fontSize=size, fill=colour, **look)
            self.y += step * len(lines) + 3

    def head(self, heading: Heading) -> None:
        # The right-hand corner is left for the menu that saves the picture.
        self.write(heading.title, 19, INK, INNER - 56, font=SERIF, fontWeight=600)
        self.write(" · ".join(filter(None, [heading.unit, heading.year])), 14, FAINT)
        self.y += 7

    def foot(self, source: str, note: str = "") -> None:
        self.y += 10
        self.write(note, 12, FAINT)
        if source:
            self.write(self.locale.say("pictures.source", source=source), 12, FAINT)

    def figure(self, datum: Datum) -> str:
        return self.locale.say("pictures.missing") if datum.value is None else one_line(datum.text)

    def caption(self, datum: Datum) -> str:
        return self.locale.say("pictures.pair", label=datum.label, text=self.figure(datum))

    def described(self, kind: str, title: str, items: list[str]) -> Picture:
        """The picture, with alt text that gives its kind, its title and the first of its items."""
        first = items[:MOST_DESCRIBED] + ["…"] * (len(items) > MOST_DESCRIBED)
        summary = self.locale.say("pictures.separator").join(first)
        return self.picture(title, self.locale.say(f"pictures.alt.{kind}", title=title, summary=summary))

    def picture(self, title: str, alt: str) -> Picture:
        height = round(self.y + MARGIN - 5)
        paper = marks("rect", [{}], x=0, y=0, x2=WIDTH, y2=height, fill=self.paper)
        spec = {
            "$schema": "https://vega.github.io/schema/vega-lite/v5.json",
            "description": one_line(alt),
            "width": WIDTH,
            "height": height,
            "padding": 0,
            "autosize": "none",
            "background": None,
            "config": {
                "font": SANS,
                "view": {"stroke": None},
                "mark": {"aria": False, "opacity": 1},
                "text": {"align": "left", "fontSize": 14},
                **self.config,
            },
            "params": self.params,
            "layer": [paper, *self.layers],
            "usermeta": {"embedOptions": self._embed_options(title)},
        }
        return Picture(one_line(alt), spec)

    def _embed_options(self, title: str) -> Spec:
        return {
            "renderer": "svg",  # Scales with the page and keeps its tooltips in place.
            "ast": True,  # Interprets expressions, so the page's policy need not allow `eval`.
            # An exported SVG would only link to its flag, and the editor is on another site.
            "actions": {"export": {"svg": False}, "source": False, "compiled": False, "editor": False},
            "scaleFactor": 3,
            "downloadFileName": "-".join(re.findall(r"\w+", title[:80])),
            "i18n": dict.fromkeys(["PNG_ACTION", "CLICK_TO_VIEW_ACTIONS"], self.locale.say("pictures.save")),
        }
