"""The linear algebra primer's self-test."""

from fractions import Fraction
from math import hypot
from random import Random

from matplotlib.axes import Axes

from helpers.demos import kit
from helpers.demos.arrows import arrow, squared_paper
from helpers.pencil.generator import problem, require
from helpers.pencil.problem import Choice, Number, Part, Plot, Problem, Step
from helpers.pencil.tex import column, factor, matrix, num, point, products, squares, terms

SMALL = [-3, -2, -1, 1, 2, 3, 4]


def _inner(u: list[int], v: list[int]) -> int:
    return sum(p * q for p, q in zip(u, v, strict=True))


def _entries(name: str, vector: list[int]) -> list[Number]:
    return [Number(f"${name}_{i} =$", value) for i, value in enumerate(vector, 1)]


@problem("Two arrows", "read a plot", minutes=3)
def two_arrows(rng: Random) -> Problem:
    u, v = [rng.randint(2, 4), rng.randint(1, 3)], [-rng.randint(1, 3), rng.choice([-1, 1, 2, 3])]
    require(u[0] * v[1] != u[1] * v[0] and _inner(u, v))
    s, square = [2 * p - q for p, q in zip(u, v, strict=True)], _inner(u, u)

    def draw(axes: Axes) -> None:
        squared_paper(axes, (-4, 5), (-2, 4))
        arrow(axes, u, "$u$", kit.BLUE)
        arrow(axes, v, "$v$", kit.RED)

    return Problem(
        "The picture shows two vectors, $u$ and $v$. Their entries are whole numbers.",
        [
            Part(
                "Find the entries of $s = 2u - v$.",
                _entries("s", s),
                [
                    Step(f"Read across, then up: $u = {point(u)}$, $v = {point(v)}$.", "Reading"),
                    Step(
                        "Double $u$, and subtract entry by entry:"
                        f" $s = {point(2 * each for each in u)} - {point(v)} = {point(s)}$.",
                        "The vector",
                    ),
                ],
            ),
            Part(
                "Find their inner product, and the length of $u$.",
                [
                    Number(r"$u \cdot v =$", _inner(u, v)),
                    Number(r"$\lVert u \rVert =$", hypot(*u), {"Take the root.": square}, places=1),
                ],
                [
                    Step(rf"$u \cdot v = {products(u, v)} = {_inner(u, v)}$.", "The inner product"),
                    Step(
                        rf"$\lVert u \rVert = \sqrt{{{squares(u)}}} \approx {num(hypot(*u), 1)}$.",
                        "The length",
                    ),
                ],
            ),
        ],
        given={"u": u, "v": v},
        plot=Plot(draw, f"Arrows from the origin: u to {tuple(u)}, and v to {tuple(v)}."),
    )


@problem("The closest multiple", "calculate", minutes=3)
def closest_multiple(rng: Random) -> Problem:
    x, w, away = rng.sample(range(1, 5), 2), rng.randint(2, 4), rng.choice([-2, -1, 1, 2])
    r = [-away * x[1], away * x[0]]
    y = [w * p + q for p, q in zip(x, r, strict=True)]
    require(all(y))
    top, bottom = _inner(x, y), _inner(x, x)
    return Problem(
        f"Let $x = {point(x)}$ and $y = {point(y)}$.",
        [
            Part(
                "The projection of $y$ onto $x$ is $wx$, the multiple of $x$ closest to"
                " $y$. Find $w$.",
                [Number("$w =$", w, {r"Divide by $x \cdot x$.": top})],
                [
                    Step(
                        rf"$x \cdot y = {products(x, y)} = {top}$ and $x \cdot x = {bottom}$.",
                        "Both inner products",
                    ),
                    Step(f"So $w = {top}/{bottom} = {w}$.", "Their ratio"),
                ],
            ),
            Part(
                "Find the remainder, $r = y - wx$, and check that it is at right angles to $x$.",
                _entries("r", r),
                [
                    Step(
                        f"$r = {point(y)} - {point(w * each for each in x)} = {point(r)}$.", "$r$"
                    ),
                    Step(rf"$x \cdot r = {products(x, r)} = 0$.", "An inner product of zero"),
                ],
            ),
        ],
        given={"x": x, "y": y},
    )


@problem("Matrix products", "calculate", minutes=3)
def matrix_products(rng: Random) -> Problem:
    X, w = [rng.sample(SMALL, 2) for _ in range(3)], rng.sample([-2, -1, 2, 3], 2)
    p, (u, v) = [_inner(row, w) for row in X], ([row[j] for row in X] for j in range(2))
    shapes = {r"X^\top X": "2 by 2", r"XX^\top": "3 by 3", r"X^\top": "2 by 3"}
    asked = rng.choice(list(shapes))
    others = {
        shape: f"That is the shape of ${name}$." for name, shape in shapes.items() if name != asked
    }
    product_rule = (
        " A product has as many rows as its first matrix, and as many columns as its second."
        f" So ${asked}$ is {shapes[asked]}."
    )
    return Problem(
        rf"Let $$X = {matrix(X)}, \qquad w = {column(w)}.$$",
        [
            Part(
                "Find $p = Xw$.",
                _entries("p", p),
                [
                    Step(
                        "Each entry is a row of $X$ times $w$: $p_1 ="
                        f" {products(X[0], w)} = {p[0]}$.",
                        "Row times column",
                    ),
                    Step(
                        f"In the same way, $p_2 = {p[1]}$ and $p_3 = {p[2]}$.", "The other entries"
                    ),
                ],
            ),
            Part(
                f"What is the shape of ${asked}$, in rows by columns?",
                [Choice(shapes[asked], others, True)],
                [
                    Step(
                        r"$X$ is 3 by 2, so $X^\top$ is 2 by 3."
                        + product_rule * (asked != r"X^\top"),
                        "The shape",
                    )
                ],
            ),
            Part(
                r"Find the entry in row 1 and column 2 of $X^\top X$.",
                [Number("entry =", _inner(u, v))],
                [
                    Step(
                        r"Row 1 of $X^\top$ is column 1 of $X$, so the entry is"
                        f" ${products(u, v)} = {_inner(u, v)}$.",
                        "The entry",
                    ),
                ],
            ),
        ],
        given={"X": X, "w": w, "asked": asked},
    )


@problem("Two equations", "calculate", minutes=3)
def two_equations(rng: Random) -> Problem:
    (a, c), (b, d) = rng.sample(range(1, 6), 2), rng.sample(range(2, 6), 2)
    w, determinant = rng.sample(SMALL, 2), a * d - b * c
    p, q = _inner([a, b], w), _inner([c, d], w)
    require(determinant and p and q)
    return Problem(
        rf"Let $$A = {matrix([[a, b], [c, d]])}, \qquad y = {column([p, q])}.$$",
        [
            Part(
                "Find the determinant of $A$.",
                [Number("determinant =", determinant, {"Subtract the products.": a * d + b * c})],
                [Step(rf"${a} \times {d} - {b} \times {c} = {determinant}$.", "The determinant")],
            ),
            Part(
                "Solve $Aw = y$.",
                _entries("w", w),
                [
                    Step(
                        f"The rows say ${terms((a, 'w_1'), (b, 'w_2'))} = {p}$ and"
                        f" ${terms((c, 'w_1'), (d, 'w_2'))} = {q}$.",
                        "The two equations",
                    ),
                    Step(
                        f"Take {d} times the first, minus {b} times the second. That leaves"
                        f" ${terms((determinant, 'w_1'))} = {d * p - b * q}$, so $w_1 = {w[0]}$.",
                        "One unknown",
                    ),
                    Step(
                        f"The first then says ${b}w_2 = {p} - {factor(a * w[0])} = {b * w[1]}$, so"
                        f" $w_2 = {w[1]}$.",
                        "The other",
                    ),
                ],
            ),
        ],
        given={"A": [[a, b], [c, d]], "y": [p, q]},
    )


@problem("A column that adds nothing", "derive", minutes=3)
def dependent_column(rng: Random) -> Problem:
    a, b = rng.randint(2, 4), rng.choice([-2, -1, 2, 3])
    u, v = [1, 0, rng.randint(2, 5)], [rng.randint(1, 3), 1, rng.randint(2, 5)]
    top, k = a + b * v[0], a * u[2] + b * v[2]
    rows = rf"1 & {v[0]} & {top} \\ 0 & 1 & {b} \\ {u[2]} & {v[2]} & k"
    return Problem(
        rf"One entry of this matrix is unknown. $$\begin{{pmatrix}} {rows} \end{{pmatrix}}$$",
        [
            Part(
                "For which $k$ is its rank less than 3?",
                [Number("$k =$", k)],
                [
                    Step(
                        "Neither of the first two columns is a multiple of the other. So the third"
                        " must be $a$ times the first plus $b$ times the second.",
                        "The third column as a weighted sum",
                    ),
                    Step(
                        f"Row 2 gives $b = {b}$. Row 1 gives $a + {factor(b * v[0])} = {top}$, so"
                        f" $a = {a}$.",
                        "Both weights",
                    ),
                    Step(f"Row 3 then gives $k = {products([a, b], [u[2], v[2]])} = {k}$.", "$k$"),
                    Step("Two independent columns remain, so the rank is 2."),
                ],
            )
        ],
        given={"u": u, "v": v, "known": [top, b]},
    )


@problem("Eigenvalues", "calculate", minutes=4)
def eigenvalues(rng: Random) -> Problem:
    # The eigenvectors are (1, t) and (-t, 1).
    t, size = Fraction(rng.choice([-2, 2])) ** rng.choice([-1, 1]), rng.randint(1, 2)
    low = rng.randint(1, 8)
    high = low + 5 * size
    a, b = int(low + 5 * size / (1 + t**2)), int(5 * size * t / (1 + t**2))
    d = low + high - a
    return Problem(
        f"Let $$H = {matrix([[a, b], [b, d]])}.$$",
        [
            Part(
                "Find the two eigenvalues of $H$.",
                [
                    Number("smaller =", low, {"They are not the diagonal entries.": min(a, d)}),
                    Number("larger =", high, {"They are not the diagonal entries.": max(a, d)}),
                ],
                [
                    Step(
                        f"They add up to the trace, ${a} + {d} = {a + d}$, and multiply to the"
                        rf" determinant, ${a} \times {d} - {factor(b)}^2 = {low * high}$.",
                        "The trace and the determinant",
                    ),
                    Step(
                        f"So they solve $c^2 - {a + d}c + {low * high} = 0$, and are"
                        f" {low} and {high}.",
                        "Both roots",
                    ),
                ],
            ),
            Part(
                "The larger eigenvalue has an eigenvector $(1, t)$. Find $t$.",
                [Number("$t =$", t, {"That belongs to the smaller eigenvalue.": -1 / t})],
                [
                    Step(
                        f"$H$ must multiply $(1, t)$ by {high}. Its first row gives"
                        f" ${terms((a, ''), (b, 't'))} = {high}$.",
                        "The equation",
                    ),
                    Step(f"So $t = {num(t)}$.", "Its solution"),
                ],
            ),
        ],
        given={"H": [[a, b], [b, d]]},
    )
