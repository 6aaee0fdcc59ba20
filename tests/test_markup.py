"""Text from a visitor, a model or the web stays text, in the page and in a spreadsheet."""

import csv
import io
from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from atlas.answers import Cell, Table
from atlas.locales import LOCALES
from atlas.page import inputs, markup, tables
from atlas.text import escape

TRICKY = st.lists(
    st.sampled_from(
        [*"<>![]()*_~`$&#|\\\"' \n=+-@", "img src=", "http://a.example", "javascript:", "首都", "1"]
    )
).map("".join)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


@given(TRICKY)
def test_markdown_cannot_fetch_or_run_anything(text):
    page = Page(markup.to_html(text))
    assert not page.tags & {"img", "script", "style", "iframe"}
    assert not any(link.startswith("javascript:") for link in page.links)


@given(TRICKY)
def test_escaped_text_shows_as_written(text):
    assert Page(markup.to_html(f"a {escape(text)} z")).text.split() == ["a", *text.split(), "z"]


@given(TRICKY)
def test_no_cell_is_a_formula(text):
    sheet = tables.to_csv(Table([text], [[text]]), LOCALES["en"]).decode("utf-8-sig")
    assert not any(
        cell.strip().startswith(("=", "+", "-", "@"))
        for row in csv.reader(io.StringIO(sheet))
        for cell in row
    )


def test_a_german_sheet_has_semicolons_and_decimal_commas():
    table = Table(["Land", "Wert"], [["Österreich", Cell("-1.234,5", -1234.5)]])
    assert tables.to_csv(table, LOCALES["de"]) == "\ufeffLand;Wert\r\nÖsterreich;-1234,5\r\n".encode()


JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["user", "assistant", "text"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["role", "content", "text"]), inner),
)


@given(JSON)
def test_any_json_reads_as_a_history_of_text(history):
    assert all(isinstance(message.content, str) for message in inputs.read_history(history))
