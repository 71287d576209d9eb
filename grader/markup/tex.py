"""TeX as MathML. JupyterLab's MathJax reads more than math-core does, so the rest is spelt out."""

import re
from collections.abc import Iterator
from itertools import accumulate

import nh3
from math_core import LatexError, LatexToMathML

# math-core recurses on the machine's stack, so a formula must not be able to exhaust it.
MAX_LENGTH = 5000
MAX_DEPTH = 40

# How many arguments a macro takes, and the tokens that it stands for.
Macros = dict[str, tuple[int, list[str]]]

_TOKEN = re.compile(
    r"\\(?:begin|end)\{[a-zA-Z]+\*?\}|\\\\\[[-\d. ]+[a-z]{2}\]|\\[a-zA-Z]+|\\.|#\d|.", re.DOTALL
)
_DEFINERS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\def", r"\DeclareMathOperator")
_TEXTS = (r"\text", r"\textbf", r"\textit", r"\textrm", r"\texttt", r"\textsf")
_SIZES = ("tiny", "small", "normalsize", "large", "Large", "LARGE", "huge", "Huge")
# JupyterLab numbers no equation by itself.
_ENVIRONMENTS = {
    "aligned": ("align", "align*", "split", "flalign", "flalign*"),
    "gathered": ("equation", "equation*", "gather", "gather*", "multline", "multline*"),
    "matrix": ("smallmatrix",),
}
_SPELLINGS = {
    r"\mbox": (0, r"\text"),
    r"\hbox": (0, r"\text"),
    r"\fbox": (1, r"\boxed{\text{#1}}"),
    r"\textcolor": (2, r"{\color{#1}#2}"),
    r"\cr": (0, r"\\"),
    r"\newline": (0, r"\\"),
    r"\substack": (1, r"\begin{subarray}{c}#1\end{subarray}"),
    r"\displaylines": (1, r"\begin{gathered}#1\end{gathered}"),
    r"\tag": (1, r"\qquad\text{(#1)}"),
    r"\label": (1, ""),
    r"\require": (1, ""),
    r"\href": (2, "{#2}"),
    r"\nonumber": (0, ""),
    r"\notag": (0, ""),
    **{rf"\{size}": (0, "") for size in _SIZES},
    **{
        rf"\{edge}{{{name}}}": (0, rf"\{edge}{{{known}}}")
        for known, names in _ENVIRONMENTS.items()
        for name in names
        for edge in ("begin", "end")
    },
    **{rf"\begin{{eqnarray{star}}}": (0, r"\begin{darray}{rcl}") for star in ("", "*")},
    **{rf"\end{{eqnarray{star}}}": (0, r"\end{darray}") for star in ("", "*")},
    **{rf"\begin{{alignat{end}}}": (1, r"\begin{aligned}") for end in ("", "*")},
    **{rf"\end{{alignat{end}}}": (0, r"\end{aligned}") for end in ("", "*")},
}
BUILT_IN: Macros = {name: (n, _TOKEN.findall(body)) for name, (n, body) in _SPELLINGS.items()}

# math-core must never see a definition, as it puts no bound on the size of an expansion.
_DEFINITION = re.compile(r"\\(?:[gex]?def|let|(?:new|renew|provide)command)(?![a-zA-Z])")
_converter = LatexToMathML(
    ignore_unknown_commands=True,
    allow_unreliable_rendering=True,
    fancy_error=False,
)
_TAGS = """
    math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover
    mmultiscripts mprescripts mtable mtr mtd mstyle mpadded mphantom menclose merror
"""
_ATTRIBUTES = """
    display displaystyle scriptlevel mathvariant stretchy symmetric largeop movablelimits form
    accent accentunder lspace rspace minsize maxsize width height depth voffset linethickness
    notation style
"""
_cleaner = nh3.Cleaner(tags=set(_TAGS.split()), attributes={"*": set(_ATTRIBUTES.split())})
_STYLED = {
    # Brackets stretch, and hats clear their letters, only in a font that was made for maths.
    "<math": "<math style=\"font-family:'Latin Modern Math','STIX Two Math','Cambria Math',"
    "'Noto Sans Math','DejaVu Math TeX Gyre',math\"",
    # Chromium sets a bar so low that it touches a tall letter.
    '<mo stretchy="false">¯': '<mo stretchy="false" style="padding-bottom:.1em">¯',
    # Chromium leaves the ends of a wide brace unpainted, so a border stands in for it.
    '<munder accentunder="true">': '<munder accentunder="true" style="position:relative">',
    "<mo>⏟</mo>": '<mrow><mspace height=".4em"></mspace><mspace style="position:absolute;'
    "inset:auto 0 0;height:.25em;border:solid;border-width:0 .05em .05em;"
    'border-radius:0 0 .3em .3em"></mspace></mrow>',
    # Chromium draws neither a box nor a stroke by itself.
    '<menclose notation="box">': '<menclose style="border:1px solid;padding:.25em">',
    '<menclose notation="updiagonalstrike">': '<menclose style="background:linear-gradient('
    'to top left,#0000 47%,currentcolor 50%,#0000 53%)">',
}


class BadFormula(Exception):
    """It is not valid TeX, or it is past a limit."""


def _joined(tokens: list[str]) -> str:
    """A line break outside any environment gets one, and \\limits after a group is dropped."""
    edges = (token.startswith(r"\begin") - token.startswith(r"\end") for token in tokens)
    has_lines = (r"\\", 0) in zip(tokens, accumulate(edges), strict=True)
    tex = "".join(tokens).replace(r"}\limits ", "}")
    return rf"\begin{{gathered}}{tex}\end{{gathered}}" if has_lines else tex


class Typesetter:
    """Turns formulas into MathML. What they define is added to `macros`."""

    def __init__(self, macros: Macros, room: int) -> None:
        # How many more tokens macros may produce.
        self._macros, self._room = macros, room
        # The tokens yet to be read, with the next one last.
        self._ahead: list[str] = []

    def mathml(self, tex: str, is_displayed: bool) -> str:
        if len(tex) > MAX_LENGTH:
            raise BadFormula
        self._ahead = _TOKEN.findall(tex)[::-1]
        plain = _joined(list(self._expanded()))
        depths = accumulate(1 if brace == "{" else -1 for brace in re.findall("[{}]", plain))
        if len(plain) > MAX_LENGTH or max(depths, default=0) > MAX_DEPTH:
            raise BadFormula
        if _DEFINITION.search(plain):
            raise BadFormula
        try:
            mathml = _converter.convert_with_local_state(plain, displaystyle=is_displayed)
        except LatexError:
            raise BadFormula from None
        for unstyled, styled in _STYLED.items():
            mathml = mathml.replace(unstyled, styled)
        return _cleaner.clean(mathml)

    def _expanded(self) -> Iterator[str]:
        while self._ahead:
            token = self._ahead.pop()
            if token == "%":
                self._up_to("\n")
            elif token in _DEFINERS:
                self._define(token)
            elif token in self._macros:
                self._expand(*self._macros[token])
            elif token in _TEXTS:
                yield self._text(token)
            elif token.startswith(r"\\["):
                yield r"\\"
            elif token[1:].isalpha() and self._ahead[-1:] != ["*"]:
                # A macro may have left a letter next to this command.
                yield f"{token} "
            else:
                yield token

    def _expand(self, count: int, body: list[str]) -> None:
        arguments = {f"#{number + 1}": self._argument() for number in range(count)}
        for token in reversed(body):
            self._put_back(arguments.get(token, [token]))

    def _put_back(self, tokens: list[str]) -> None:
        self._room -= 1 + len(tokens)
        if self._room < 0:
            raise BadFormula
        self._ahead += reversed(tokens)

    def _define(self, definer: str) -> None:
        star = "*" if self._ahead[-1:] == ["*"] and self._ahead.pop() else ""
        name, signature = "".join(self._argument()).strip(), self._up_to("{")
        body = self._argument()
        if definer == r"\DeclareMathOperator":
            body = [r"\operatorname", *star, "{", *body, "}"]
        # Both [2] and #1#2 end in the number of arguments.
        counts = re.findall("[0-9]", "".join(signature))
        self._macros[name] = (int(counts[-1]) if counts else 0, body)

    def _text(self, command: str) -> str:
        """Words up to any formula among them. That formula and the rest are read next."""
        tokens = self._argument()
        if tokens.count("$") >= 2:
            start = tokens.index("$")
            stop = tokens.index("$", start + 1)
            formula, rest = tokens[start + 1 : stop], tokens[stop + 1 :]
            self._put_back(["{", *formula, "}", command, "{", *rest, "}"])
            tokens = tokens[:start]
        words = "".join(f"\\{token}" if token in "_&%#$" else token for token in tokens)
        return f"{command}{{{words}}}"

    def _up_to(self, stop: str) -> list[str]:
        tokens = []
        while self._ahead and self._ahead[-1] != stop:
            tokens.append(self._ahead.pop())
        return tokens

    def _argument(self) -> list[str]:
        """The next token, or all that lies within the next braces."""
        tokens, depth = [], 0
        while self._ahead:
            token = self._ahead.pop()
            depth += (token == "{") - (token == "}")
            if depth or not token.isspace():
                tokens.append(token)
                if not depth:
                    return tokens[1:-1] if token == "}" else tokens
        raise BadFormula
