"""Markdown from a tool, a model or the web, as HTML that shows it as written and fetches nothing."""

import re

from markdown_it import MarkdownIt

# Tags stay text, an image becomes a link, and with no strikethrough or maths, 1~2 and $5 mean themselves.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable(["image", "strikethrough"])

# Two characters that Unicode keeps for a program's own use stand in while the text is parsed.
_LETTER, _STAR = "\ufdd0", "\ufdd1"
_BOLD = re.compile(r"(?<![*\\])\*\*([^*\s](?:[^*\n]*[^*\s\\])?)\*\*(?!\*)")
_TIMES = re.compile(r"(?<=\d)\*+(?=\d)")


def to_html(markdown: str) -> str:
    text = _TIMES.sub(lambda stars: _STAR * len(stars[0]), markdown)  # 2*3*4 is a product.
    # Markdown will not close bold between punctuation and a letter, as in **首都：**北京.
    text = _BOLD.sub(rf"**{_LETTER}\1{_LETTER}**", text)
    return str(_MARKDOWN.render(text)).replace(_LETTER, "").replace(_STAR, "*")
