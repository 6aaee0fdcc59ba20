"""What the router makes of a question."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from atlas.locales import Locale


class Call(NamedTuple):
    tool: str
    arguments: dict[str, Any]


@dataclass
class Reading:
    locale: Locale
    # instant: every word is understood. small_talk: a greeting or the like. unclear: understood, but
    # something must be asked back, such as which country. open: anything else.
    kind: Literal["instant", "small_talk", "unclear", "open"]
    calls: list[Call] = field(default_factory=list)
    # What to try if those all fail, as they do when a live service is down.
    fallback: Call | None = None
    # What to say without a language model, before the tools' sentences or in place of them.
    remark: str = ""
    # The codes of the countries named or referred to, and the fields named, whatever the kind.
    countries: list[str] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)
    on_topic: bool = False  # Whether it names a country and a Factbook topic, and nothing else.
    # The question folded, without the countries' names; and as a search that needs no history.
    gist: str = ""
    standalone: str = ""
