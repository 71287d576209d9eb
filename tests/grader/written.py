"""Written answers as students type them, and the pictures that they put in."""

import base64
import io

from PIL import Image

from tests.grader.small_course import find

MATHS = r"""Spaces: $ x^2 + 1 $, brackets \\(a_1 * b_1 * c\\), and $\hat y = \mathbf{w}^\top x$.
\begin{align}
L(w) &= \frac{1}{n}\sum_{i=1}^n (y_i - \hat y_i)^2 \\
&= \lVert r \rVert^2 / n
\end{align}

$$\begin{aligned} a &= b + c \\[4pt] ab &\le \boxed{\bar{x}} \end{aligned} \tag{1}$$

$$f(r) = \begin{cases} r^2 & \text{if $r < 0$ only} \\ 0 & \text{otherwise} \end{cases}
\quad A = \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}$$

$\newcommand{\R}{\mathbb{R}}$ So $w \in \R^d$ and \\[\operatorname*{argmin}_w \sqrt{w}\\]

It costs $5 and $6.

It costs \\$7 or \\$8, and a < b > c & d.

Only $9 here."""

MARKDOWN = """### A heading
One<br>two, x<sup>2</sup>, H<sub>2</sub>O, ~~wrong~~, **bold**, <font color="red">red</font>,
`curves[0](x)`, `$a$ <b>` and https://example.org/page.
1. first
   - inner
2. second

- [x] done

| route | $|r|$ |
|---|--:|
| bridge | 10 |

> quoted

```python
def cost(x): return "$1 or $2"
```"""

WIDE = "\n\n".join(
    [
        "w" * 300,
        "|" + " column |" * 30 + "\n|" + "---|" * 30 + "\n|" + " 123.456 |" * 30,
        "```\n" + "x = 1; " * 60 + "\n```",
        "$$" + "x^2 + " * 60 + "1$$",
        "Inline $" + "x^2 + " * 60 + "1$.",
    ]
)
SVG = (
    b'<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40">'
    b'<circle cx="20" cy="20" r="18"/></svg>'
)


def picture(kind, size=(60, 40), **options):
    saved = io.BytesIO()
    Image.linear_gradient("L").resize(size).convert("RGB").save(saved, kind, **options)
    return saved.getvalue()


def photo():
    """Twelve million pixels, stored on their side as a phone held upright stores them."""
    exif = Image.Exif()
    exif[0x0112] = 6
    return picture("JPEG", (4000, 3000), exif=exif)


def encoded(data):
    return base64.b64encode(data).decode()


def hand_in_pictures(course, student):
    """Seven pictures in the answer, two that it names in vain, and a photo that it never names."""
    answer = f"""![Colab](data:image/png;base64,{encoded(picture("PNG"))})
<img src="attachment:my plot.png" width="30"> ![](attachment:b.webp) ![](attachment:c.svg)
![](figures/My%20Sketch.gif) <img src="./d.svg"> ![](C:/Users/me/e.JPG)
![](https://example.org/far.png) ![](lost.png)"""
    work = course.work(why=answer)
    find(work, "why")["attachments"] = {
        "my plot.png": {"image/png": encoded(picture("PNG"))},
        "b.webp": {"image/webp": encoded(picture("WEBP"))},
        "c.svg": {"image/svg+xml": encoded(SVG)},
    }
    course.hand_in(student, work)
    course.hand_in(student, picture("GIF"), "figures/My Sketch.gif")
    course.hand_in(student, SVG, "d.svg")
    course.hand_in(student, picture("JPEG"), "e.jpg")
    course.hand_in(student, photo(), "IMG_0001.jpg")
