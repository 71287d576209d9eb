"""Make HTML harmless. nh3 has the last word; a first pass adds pictures and bounds its work."""

from collections.abc import Callable
from html import escape
from html.parser import HTMLParser

import nh3

from grader.markup.pictures import NotShown

# An HTML parser's time grows with the square of the nesting, and it repeats every
# formatting tag that is left open in each paragraph that follows.
MAX_DEPTH = 60
MAX_OPEN_FORMATTING = 8
MAX_TAGS = 20_000

_FORMATTING = {
    "a",
    "b",
    "big",
    "code",
    "em",
    "font",
    "i",
    "s",
    "small",
    "strike",
    "strong",
    "tt",
    "u",
}
_NEED_NO_END = {"br", "hr", "img", "p", "li", "tr", "td", "th", "thead", "tbody", "tfoot"}
_OTHER_TAGS = """
    abbr blockquote caption center cite dd del details div dl dt figcaption figure h1 h2 h3 h4 h5 h6
    ins kbd mark ol pre q samp span sub summary sup table ul var
"""
_TAGS = _FORMATTING | _NEED_NO_END | set(_OTHER_TAGS.split())
# A page travels alone, so a link into the course would lead nowhere.
_LINKS = ("http://", "https://", "mailto:")
_NOT_TEXT = ("script", "style", "title")
# The formgrader has no style sheet of ours.
_STYLES = {
    "img": "display:inline;max-width:100%;max-height:60em;object-fit:contain;border:0",
    "table": "display:block;width:fit-content;max-width:100%;overflow-x:auto",
    "th": "padding:.3em .6em;border-bottom:1px solid #888",
    "td": "padding:.3em .6em",
}
_cleaner = nh3.Cleaner(
    tags=_TAGS,
    # No class or id, by which the page's own styles and scripts could be borrowed.
    attributes={
        "*": {"style", "align"},
        "a": {"href"},
        "img": {"src", "alt", "width", "height"},
        "font": {"color", "size"},
        "ol": {"start", "type"},
        "details": {"open"},
        "td": {"colspan", "rowspan"},
        "th": {"colspan", "rowspan"},
    },
    filter_style_properties={
        *("color", "background-color", "font-weight", "font-style", "font-family"),
        *("text-align", "text-decoration", "display", "overflow-x", "object-fit", "border"),
        *("width", "max-width", "max-height", "padding", "border-bottom"),
    },
    set_tag_attribute_values={"a": {"target": "_blank"}},
    url_schemes={"http", "https", "mailto", "data"},
    attribute_filter=lambda tag, name, value: (
        None if name == "href" and not value.startswith(_LINKS) else value
    ),
)


class TooComplex(Exception):
    """The HTML is past a limit."""


def safe_html(html: str, picture: Callable[[str], str], as_typed: Callable[[str], str]) -> str:
    """`picture` gives an <img>'s data: address. `as_typed` is applied to code and attributes."""
    first_pass = _FirstPass(picture, as_typed)
    try:
        # It is never closed: a browser drops an unfinished tag too, and rereading one is slow.
        first_pass.feed(f"{html}\n")
    except (AssertionError, ValueError):
        raise TooComplex from None
    return _cleaner.clean("".join(first_pass.parts)).strip()


def not_shown(name: str, why: NotShown) -> str:
    name = name if len(name) <= 120 else f"{name[:120]}…"
    return f'<i style="color:#a33">[The picture {escape(name)} {why}.]</i>'


class _FirstPass(HTMLParser):
    def __init__(self, picture: Callable[[str], str], as_typed: Callable[[str], str]) -> None:
        super().__init__()
        self._picture, self._as_typed = picture, as_typed
        self.parts: list[str] = []
        self._open: list[str] = []
        self._tags = 0
        self._is_text, self._is_python = True, False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: self._as_typed(value or "") for name, value in attrs}
        self._is_text = tag not in _NOT_TEXT
        self._is_python = given.get("class") in ("language-python", "language-py")
        if tag == "img":
            self.parts.append(self._img(given))
        elif tag == "input" and given.get("type") == "checkbox":
            self.parts.append("☑" if "checked" in given else "☐")
        elif tag in _TAGS:
            self.parts.append(_start_tag(tag, given))
            self._open += [] if tag in _NEED_NO_END else [tag]
        self._tags += 1
        if (
            self._tags > MAX_TAGS
            or len(self._open) > MAX_DEPTH
            or sum(map(_FORMATTING.__contains__, self._open)) > MAX_OPEN_FORMATTING
        ):
            raise TooComplex

    def handle_endtag(self, tag: str) -> None:
        self._is_text, self._is_python = True, False
        if tag in self._open:
            while (last := self._open.pop()) != tag:
                self.parts.append(f"</{last}>")
            self.parts.append(f"</{tag}>")
        elif tag in _NEED_NO_END:
            self.parts.append(f"</{tag}>")

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag not in _NEED_NO_END:
            self.handle_endtag(tag)

    def handle_data(self, data: str) -> None:
        if "code" in self._open or "pre" in self._open:
            data = self._as_typed(data)
        else:
            # MathJax shows this as a dollar sign.
            data = data.replace(r"\$", "$")
        if self._is_python:
            # Few answers quote code, and the rest need not wait for this import.
            from grader.markup.code import coloured

            self.parts.append(coloured(data))
        elif self._is_text:
            self.parts.append(escape(data))

    def _img(self, given: dict[str, str]) -> str:
        source = given.get("src", "")
        try:
            return _start_tag("img", given | {"src": self._picture(source)})
        except NotShown as why:
            pasted = source.startswith("data:")
            return not_shown(given.get("alt") or "pasted here" if pasted else source, why)


def _start_tag(tag: str, given: dict[str, str]) -> str:
    if tag in _STYLES:
        given = given | {"style": f"{given.get('style', '')};{_STYLES[tag]}"}
    kept = "".join(f' {name}="{escape(value)}"' for name, value in given.items() if name.isalpha())
    return f"<{tag}{kept}>"
