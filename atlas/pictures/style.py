"""What every picture is given, and the one look that they share."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Heading:
    title: str
    unit: str = ""
    year: str = ""
    source: str = ""


@dataclass(frozen=True)
class Datum:
    label: str
    value: float | None
    text: str  # The figure as people read it.
    code: str = ""  # A country's.


# A picture is laid out once, at this width, and the page scales it to the screen.
WIDTH = 440
MARGIN = 14
INNER = WIDTH - 2 * MARGIN

SANS = "Helvetica Neue, Arial, sans-serif"
SERIF = "Georgia, Times New Roman, serif"

PAPER = "#fffffe"  # Not quite white, so that dark mode can tell it from white.
INK = "#1c2b3a"
FAINT = "#5b6875"
GRID = "#dfe3e8"
SEA = "#e6f0f7"
LAND = "#d9dad3"
BORDER = "#66717d"
MISSING = "#999b9e"
BLUE = "#3b6ea8"
PALE_BLUE = "#9dbddd"
ORANGE = "#c8500a"
PALE_ORANGE = "#f3a564"

# After Okabe and Ito's colours for colour-blind readers, darkened to be read as text.
SERIES = (BLUE, ORANGE, "#00805e", "#b0558a", "#946c00", "#1f8bbf", "#5d4a9c", FAINT)
# ColorBrewer's YlGnBu and RdBu, which are safe for them too.
SEQUENTIAL = ("#ffffcc", "#c7e9b4", "#7fcdbb", "#41b6c4", "#1d91c0", "#225ea8", "#253494")
DIVERGING = ("#b2182b", "#d6604d", "#f4a582", "#fddbc7", "#d1e5f0", "#92c5de", "#4393c3", "#2166ac")

DARK = {
    PAPER: "#161c24",
    INK: "#edf1f5",
    FAINT: "#a3afbc",
    GRID: "#333d49",
    SEA: "#1b2836",
    LAND: "#434b55",
    BORDER: "#10151b",
    PALE_BLUE: "#42709f",
    PALE_ORANGE: "#b8621f",
    **dict(
        zip(
            SERIES,
            ("#6ea6e6", "#f08a45", "#3cc39b", "#e08fbe", "#e3bb45", "#8fd8f7", "#a998ec"),
            strict=False,
        )
    ),
}

# The page scales a picture and recolours it in dark mode. A saved image stays light.
CSS = "\n".join(
    [
        ".altair .vega-embed { width: 520px; max-width: 100%; }",
        ".altair .vega-embed svg.marks { width: 100%; height: auto; border-radius: 8px; }",
        *(
            f'.dark svg.marks [{paint}="{light}"] {{ {paint}: {dark}; }}'
            for light, dark in DARK.items()
            for paint in ("fill", "stroke")
        ),
    ]
)
