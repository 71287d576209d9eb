"""Python source in colour."""

from functools import lru_cache
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

# Longer code than any real answer is shown plain, as colouring it could take very long.
MAX_COLOURED = 20_000

_lexer, _formatter = PythonLexer(), HtmlFormatter(nowrap=True, noclasses=True)


@lru_cache(maxsize=256)
def coloured(source: str) -> str:
    """HTML for the inside of a <pre>. It carries its own colours."""
    return escape(source) if len(source) > MAX_COLOURED else highlight(source, _lexer, _formatter)
