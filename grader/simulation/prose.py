"""Written answers for simulated students: the model's sentences, some dropped and some spoilt."""

import random
import re

from grader.model.master import Cell
from grader.model.scheme import scheme_of

# Several students give each of these, word for word.
NON_ANSWERS = ["I ran out of time.", "I am not sure about this one.", "It depends on the data."]
OPENINGS = ["", "", "", "Here is my reasoning.", "Going by the lecture:", "In short:", "My answer:"]
ENDINGS = [
    *[""] * 6,
    "More data would fix all of this.",
    "So the model must be overfitting.",
    "I tried a few numbers, and they agree.",
    "This is because the loss is always $\\frac{1}{n}\\sum_i (y_i - \\hat y_i)^2$.",
    "I could not work out the rest.",
]
REWORDINGS = {"so": "and therefore", "because": "since", "only": "just", "would": "should"}
REVERSALS = {
    "worse": "better",
    "better": "worse",
    "higher": "lower",
    "lower": "higher",
    "larger": "smaller",
    "smaller": "larger",
    "early": "late",
    "never": "always",
    "cannot": "can",
    "the same": "different",
}
_SENTENCE = re.compile(r"(?:\$\$.*?\$\$|\$[^$]*\$|.)+?(?:[.?!](?= [A-Z])|\Z)", re.DOTALL)


def written_answer(cell: Cell, ability: float, rng: random.Random) -> str:
    model = scheme_of(cell).model_answer
    if cell.cell_type == "code":
        return model
    if rng.random() < 0.4 * (1 - ability):
        return rng.choice(NON_ANSWERS)
    care = ability * rng.uniform(0.6, 1.2)
    paragraphs = [
        " ".join(_retold(s, care, rng) for s in _SENTENCE.findall(paragraph) if rng.random() < care)
        for paragraph in model.split("\n\n")
    ]
    body = [paragraph for paragraph in paragraphs if paragraph] or [rng.choice(NON_ANSWERS)]
    return "\n\n".join(filter(None, [rng.choice(OPENINGS), *body, rng.choice(ENDINGS)]))


def _retold(sentence: str, care: float, rng: random.Random) -> str:
    swaps = {old: new for old, new in REWORDINGS.items() if rng.random() < 0.5}
    swaps |= REVERSALS if rng.random() > care else {}
    words = "|".join([*REWORDINGS, *REVERSALS])
    return re.sub(rf"\b(?:{words})\b", lambda old: swaps.get(old[0], old[0]), sentence.strip())
