"""What a tool hands back, and what a turn adds up to."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

Route = Literal["instant", "chat", "model", "passage", "none"]


@dataclass(frozen=True)
class Source:
    name: str
    url: str
    as_of: str = ""


@dataclass(frozen=True)
class Picture:
    """A Vega-Lite spec that the browser draws, or an image file."""

    alt: str
    spec: dict[str, Any] | None = None
    path: Path | None = None


@dataclass(frozen=True)
class Cell:
    """A figure as people read it, and as a spreadsheet does."""

    text: str
    number: float


@dataclass(frozen=True)
class Table:
    """Plain text, not Markdown."""

    columns: list[str]
    rows: list[list[str | Cell]]


@dataclass
class Answer:
    """A tool's artifact. Only `text`, which is Markdown, travels to a language model."""

    text: str
    table: Table | None = None
    pictures: list[Picture] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    suggestions: list[str] = field(default_factory=list)


@dataclass
class Step:
    """One tool call, as the visitor sees it. `seconds` is None while it runs."""

    tool: str
    arguments: dict[str, Any]
    seconds: float | None = None


@dataclass
class Reply:
    """A turn's reply so far."""

    language: str
    route: Route
    text: str = ""
    steps: list[Step] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    suggestions: list[str] = field(default_factory=list)
