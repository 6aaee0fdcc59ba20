"""Bars for comparisons and rankings, lines for trends."""

from collections.abc import Collection, Mapping

from babel.numbers import get_decimal_symbol, get_group_symbol

from atlas.answers import Picture
from atlas.locales import Locale
from atlas.pictures.lettering import measure, one_line, wrap
from atlas.pictures.scales import short, spread, ticks
from atlas.pictures.sheet import Sheet, Spec
from atlas.pictures.style import BLUE, FAINT, GRID, INK, INNER, MARGIN, ORANGE, SERIES, WIDTH, Datum, Heading

MOST_BARS = 25
PLOT_HEIGHT = 220


def bars(locale: Locale, heading: Heading, data: list[Datum], highlight: Collection[str] = ()) -> Picture:
    """One bar for each datum, in the order given. `highlight` holds codes, which are never cut off."""
    kept = [datum for datum in data[MOST_BARS:] if datum.code in highlight][:MOST_BARS]
    shown = data[: MOST_BARS - len(kept)] + kept
    sheet = Sheet(locale)
    sheet.head(heading)
    names = [wrap(datum.label, 14, 140, most=2) for datum in shown]
    figures = [sheet.figure(datum) for datum in shown]
    values = [datum.value or 0 for datum in shown]

    # Bars start at zero and are linear, since people compare their lengths.
    left = MARGIN + max((measure(line, 14) for name in names for line in name), default=0) + 10
    right = WIDTH - MARGIN - min(max((measure(figure, 13) for figure in figures), default=0), 150) - 6
    low, high = min([0, *values]), max([0, *values])
    scale = (right - left) / (high - low or 1)
    zero = left - low * scale

    top = sheet.y
    thickness = 24 if len(shown) <= 6 else 17
    rows = []
    for datum, name, figure, value in zip(shown, names, figures, values, strict=True):
        height = max(thickness, 14 * len(name)) + 6
        rows.append(
            {
                "name": name,
                "figure": figure,
                "y": sheet.y + height / 2,
                "end": round(zero + value * scale, 1),
                "marked": datum.code in highlight,
            }
        )
        sheet.y += height

    zero = round(zero, 1)
    sheet.draw("rect", [{}], x=zero - 1, x2=zero, y=top, y2=sheet.y, fill=GRID)
    tooltip = {"expr": "{title: join(datum.name, ' '), '': datum.figure}"}
    bar = {
        "type": "rect",
        "x": zero,
        "x2": {"expr": "datum.end"},
        "y": {"expr": f"datum.y - {thickness / 2}"},
        "y2": {"expr": f"datum.y + {thickness / 2}"},
        "fill": {"expr": f"datum.marked ? '{ORANGE}' : '{BLUE}'"},
        "tooltip": tooltip,
    }
    words = {
        "type": "text",
        "fill": INK,
        "fontWeight": {"expr": "datum.marked ? 700 : 400"},
        "tooltip": tooltip,
    }
    name_mark = {
        "x": round(left - 8),
        "y": {"expr": "datum.y - 7 * (length(datum.name) - 1)"},
        "text": {"expr": "datum.name"},
        "align": "right",
        "lineHeight": 14,
    }
    figure_mark = {
        "x": {"expr": f"max(datum.end, {zero}) + 5"},
        "y": {"expr": "datum.y"},
        "text": {"expr": "datum.figure"},
        "fontSize": 13,
        "limit": 160,
    }
    layers = [{"mark": mark} for mark in (bar, words | name_mark, words | figure_mark)]
    sheet.layers.append({"data": {"values": rows}, "layer": layers})
    sheet.foot(heading.source, _cut_note(locale, len(shown), len(data)))
    return sheet.described("bars", heading.title, [sheet.caption(datum) for datum in shown])


def lines(locale: Locale, heading: Heading, series: Mapping[str, Mapping[int, float]]) -> Picture:
    """One line for each label, named at its end. Years without a value are bridged by dots."""
    known = [(label, dict(sorted(points.items()))) for label, points in series.items() if points]
    shown = known[: len(SERIES)]
    sheet = Sheet(locale)
    sheet.head(heading)
    if shown:
        _plot(sheet, shown)
    if absent := [label for label, points in series.items() if not points]:
        sheet.y += 6
        sheet.write(locale.say("pictures.missing_for", names=locale.join(absent)), 13, FAINT)
    sheet.foot(heading.source, _cut_note(locale, len(shown), len(known)))
    summary = locale.say("pictures.separator").join(
        locale.say("pictures.pair", label=label, text=f"{min(points)}–{max(points)}")
        for label, points in shown
    )
    return sheet.picture(
        heading.title, locale.say("pictures.alt.lines", title=heading.title, summary=summary)
    )


def _plot(sheet: Sheet, series: list[tuple[str, dict[int, float]]]) -> None:
    locale = sheet.locale
    years = sorted({year for _, points in series for year in points})
    values = [value for _, points in series for value in points.values()]
    first, last = (years[0], years[-1]) if len(years) > 1 else (years[0] - 1, years[0] + 1)
    levels = ticks(min(0, *values), max(0, *values), 6)
    names = [wrap(label, 13, 92, most=2) for label, _ in series]

    left = round(MARGIN + max(measure(short(locale, level), 13) for level in levels) + 7)
    right = round(
        MARGIN + INNER - max((measure(line, 13) for name in names for line in name), default=0) - 12
    )
    top = sheet.y + 8
    bottom = top + PLOT_HEIGHT

    def x(year: float) -> float:
        return left + (right - left) * (year - first) / (last - first)

    def y(value: float) -> float:
        return bottom - PLOT_HEIGHT * (value - levels[0]) / (levels[-1] - levels[0])

    grid = [{"y": y(level), "y2": y(level) + 1, "fill": GRID if level else FAINT} for level in levels]
    sheet.draw("rect", grid, x=left, x2=right)
    axis = {"fill": FAINT, "fontSize": 13}
    sheet.draw(
        "text", [{"y": y(v), "text": short(locale, v)} for v in levels], x=left - 6, align="right", **axis
    )
    inner = [
        int(year) for year in ticks(first, last, 6) if year % 1 == 0 and left + 38 < x(year) < right - 38
    ]
    dates = [{"x": x(year), "text": str(year)} for year in (first, *inner, last)]
    sheet.draw("text", dates, y=bottom + 14, align="center", **axis)

    ends = sorted((y(points[max(points)]), index) for index, (_, points) in enumerate(series))
    gap = 14 * max(map(len, names)) + 1
    labels = [
        {"y": middle - 7 * (len(names[index]) - 1), "text": names[index], "fill": SERIES[index]}
        for middle, (_, index) in zip(spread([end for end, _ in ends], gap, top, bottom), ends, strict=True)
    ]
    sheet.draw("text", labels, x=right + 8, fontSize=13, fontWeight=600, lineHeight=14)

    position = {
        "x": {"field": "year", **_scale([first, last], [left, right])},
        "y": {"field": "value", **_scale([levels[0], levels[-1]], [bottom, top])},
        "color": {"field": "colour", "scale": None},
    }
    sheet.layers.append(_curves(series, years) | {"encoding": position})
    numbers = {"decimal": get_decimal_symbol(locale.cldr), "thousands": get_group_symbol(locale.cldr)}
    sheet.config["locale"] = {"number": {**numbers, "grouping": [3], "currency": ["", ""]}}
    sheet.y = bottom + 22


def _curves(series: list[tuple[str, dict[int, float]]], years: list[int]) -> Spec:
    rows = [
        {
            "label": one_line(label),
            "colour": colour,
            "year": years,
            "value": [round(points[year], 3) if year in points else None for year in years],
        }
        for (label, points), colour in zip(series, SERIES, strict=False)
    ]
    known = [{"filter": "isValid(datum.value)"}]
    tooltip = {"expr": "{title: datum.label, '': datum.year + ' · ' + format(datum.value, ',.2~f')}"}
    return {
        "data": {"values": rows},
        "transform": [{"flatten": ["year", "value"]}],
        "layer": [
            {"transform": known, "mark": {"type": "line", "strokeWidth": 1, "strokeDash": [2, 3]}},
            {"mark": {"type": "line", "strokeWidth": 2, "strokeJoin": "round"}},
            # The clear ring makes a small dot easy to point at.
            {
                "transform": known,
                "mark": {
                    "type": "circle",
                    "size": 10 if len(years) > 30 else 28,
                    "stroke": "transparent",
                    "strokeWidth": 14,
                    "tooltip": tooltip,
                },
            },
        ],
    }


def _scale(domain: list[float], pixels: list[float]) -> Spec:
    scale = {"domain": domain, "range": pixels, "nice": False, "zero": False}
    return {"type": "quantitative", "scale": scale, "axis": None}


def _cut_note(locale: Locale, shown: int, total: int) -> str:
    return locale.say("pictures.cut", shown=shown, total=total) if shown < total else ""
