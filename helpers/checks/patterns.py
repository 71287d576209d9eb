"""What one wrong result has in common with the right one. `diagnosis` weighs what is found."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations
from typing import Any, Literal

import numpy as np

from helpers.arrays import Array
from helpers.checks.chance import numbers_in, sample
from helpers.checks.compare import as_array, difference, near
from helpers.checks.expected import Choice, Raises, Score
from helpers.checks.relations import Arguments, agree, common, named_relations
from helpers.checks.verdict import Case, Trial

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]
# So often made that one simple number on a visible case is reason enough to point them out.
USUAL = ("has the wrong sign.", "is 2 times", "sum mixed up", "1 minus", "exactly 1", "square of")


@dataclass(frozen=True)
class Finding:
    # parts: which parts are wrong. cause: a relation that points at the slip. clue: a looser one.
    # place: which entries are wrong.
    kind: Literal["parts", "cause", "clue", "place"]
    # The rest of a sentence, or a whole one if there is no subject. It quotes no value.
    claim: str
    # The answer's own numbers that bear it out. None for a fact that needs no proof.
    numbers: frozenset[float] | None
    part: str = ""
    subject: str = ""
    # What a visible case may add.
    detail: str = ""
    is_usual: bool = False

    def text(self, hidden: bool) -> str:
        sentence = f"{self.subject} {self.claim} {'' if hidden else self.detail}".strip()
        return f"In {self.part}, {sentence[0].lower()}{sentence[1:]}" if self.part else sentence


def findings(trial: Trial, arguments: Arguments) -> list[Finding]:
    got, case = trial.verdict.value, trial.case
    if trial.verdict.reason or got is None or isinstance(case.expected, Choice | Raises):
        return []
    with np.errstate(all="ignore"):
        if isinstance(case.expected, Score):
            return list(_in_predictions(got, case.expected))
        if parts := _parts(got, case.expected):
            return list(_in_parts(parts, case, arguments))
        return list(_in_values(got, case.expected, case, arguments))


def _ordinal(index: int) -> str:
    return ORDINALS[index] if index < len(ORDINALS) else f"{index + 1}th"


def _parts(got: Any, right: Any) -> dict[str, tuple[Any, Any]]:
    """The parts of a tuple, the columns of a table or the values of a dict, by name."""
    if hasattr(right, "columns") and list(getattr(got, "columns", [])) == list(right.columns):
        pairs = [(got.iloc[:, j], right.iloc[:, j]) for j in range(right.shape[1])]
        return {f"the {_ordinal(j)} column": pair for j, pair in enumerate(pairs)}
    if isinstance(right, dict) and isinstance(got, dict) and set(got) == set(right):
        rows = [row for key in right for row in (got[key], right[key])]
        if all(isinstance(row, tuple | list) and len(row) == len(rows[0]) for row in rows):
            columns = enumerate(zip(*rows, strict=True))
            return {
                f"each key's {_ordinal(j)} value": (list(column[::2]), list(column[1::2]))
                for j, column in columns
            }
        return {f"the {_ordinal(j)} key's value": (got[k], right[k]) for j, k in enumerate(right)}
    is_sequence = isinstance(got, tuple | list) or np.ndim(got) > 0
    if isinstance(right, tuple) and is_sequence and len(got) == len(right):
        return {
            f"the {_ordinal(j)} part": pair for j, pair in enumerate(zip(got, right, strict=True))
        }
    return {}


def _in_parts(
    parts: dict[str, tuple[Any, Any]], case: Case, arguments: Arguments
) -> Iterator[Finding]:
    def is_right(got: Any, right: Any) -> bool:
        return difference(got, right, case.rtol, case.atol) is None

    wrong = {name: pair for name, pair in parts.items() if not is_right(*pair)}
    have, want = (numbers_in([pair[side] for pair in wrong.values()]) for side in (0, 1))
    if 1 < len(wrong) <= 3 and any(
        all(is_right(got, right) for got, (_, right) in zip(order, wrong.values(), strict=True))
        for order in permutations(got for got, _ in wrong.values())
    ):
        yield Finding("cause", "Its parts are right, but in another order.", sample(have))
    if 0 < len(wrong) < len(parts) and len(wrong) <= 3:
        rest = sample(numbers_in([got for name, (got, _) in parts.items() if name not in wrong]))
        verb = "is" if len(wrong) == 1 else "are"
        yield Finding("parts", f"Only {' and '.join(wrong)} {verb} wrong.", rest, is_usual=True)
    if len(wrong) > 1 and have.shape == want.shape and have.size and not agree(have, want):
        subject = "Every part" if len(wrong) == len(parts) else "Each wrong part"
        yield from _related(have, want, subject, arguments)
    for name, (got, right) in list(wrong.items())[:3]:
        for found in _in_values(got, right, case, arguments):
            if found.subject == "It":
                claim = f"{name.capitalize()} {found.claim}"
                yield Finding(found.kind, claim, found.numbers, is_usual=found.is_usual)
            else:
                yield Finding(**{**vars(found), "part": name})


def _in_values(got: Any, right: Any, case: Case, arguments: Arguments) -> Iterator[Finding]:
    try:
        have, want = as_array(got), as_array(right)
    except (ValueError, OverflowError):
        return
    if not have.size or not want.size:
        return
    if have.dtype == object or want.dtype == object:
        if have.shape == want.shape and all(isinstance(e, str) for e in (*have.flat, *want.flat)):
            yield from _in_words(list(have.flat), list(want.flat), case.hidden)
        return
    have, want = have.astype(float), want.astype(float)
    if have.shape != want.shape:
        yield from _in_shape(have, want)
    elif (wrong := ~near(have, want, case.rtol, case.atol)).any():
        if not agree(have, want):
            yield from _mixed_up(have, want, arguments)
        yield from _in_entries(have, want, wrong, arguments)
        yield from _places(have, want, wrong)
        if not case.hidden and not have[wrong].any() and (np.abs(want[wrong]) < 1e-15).all():
            claim = "is 0 where the right value is tiny. Is it lost in rounding, as in 1 − (1 − p)?"
            yield Finding("cause", claim, None, subject="It")


def _in_words(have: list[str], want: list[str], hidden: bool) -> Iterator[Finding]:
    wrong = {(a, b) for a, b in zip(have, want, strict=True) if a != b}
    if not wrong:
        return
    if all(a.strip().casefold() == b.strip().casefold() for a, b in wrong):
        yield Finding("cause", "Only its capital letters or spaces are wrong.", None)
    elif all(len(a) > 1 and b.startswith(a) for a, b in wrong):
        advice = "A NumPy array of text keeps the width that it was made with."
        yield Finding("cause", f"Its words are cut short. {advice}", None)
    elif not hidden and len(have) > 1:
        (a, b), *more = sorted(wrong)
        if not more:
            yield Finding("clue", f"Each wrong entry is {a!r} where {b!r} is right.", None)
        elif more == [(b, a)]:
            yield Finding("clue", f"{a!r} and {b!r} have changed places.", None)


def _in_shape(have: Array, want: Array) -> Iterator[Finding]:
    ways: dict[str, tuple[Any, Any]] = {}
    if have.ndim == 2:
        ways["It is the transpose of the right array."] = have.T, want
    if want.size > 1 and have.squeeze().shape == want.squeeze().shape:
        fault = "an extra" if have.ndim > want.ndim else "a missing"
        words = f"Its numbers are right, but it has {fault} axis of length 1."
        ways[words] = have.squeeze(), want.squeeze()
    if want.size > 1:
        ways["Its numbers are right, and only their shape is not."] = have.ravel(), want.ravel()
    for name, reduce in (("sum", np.sum), ("mean", np.mean), ("maximum", np.max)):
        for axis in (None, 0, -1):
            if have.ndim > want.ndim and have.size > want.size:
                ways.setdefault(f"Its {name}{_ALONG[axis]} is right.", (reduce(have, axis), want))
            elif have.ndim < want.ndim and have.size < want.size:
                words = f"It is the {name}{_ALONG[axis]} of the right array."
                ways.setdefault(words, (have, reduce(want, axis)))
    if have.ndim == want.ndim:
        ways |= _one_end_apart(have, want)
    yield from (Finding("cause", w, sample(have), is_usual=True) for w in ways if agree(*ways[w]))
    yield from (Finding("clue", words, None) for words in _shape_facts(have.shape, want.shape))


_ALONG = {None: "", 0: " down each column", -1: " along each row"}


def _nouns(ndim: int) -> list[str]:
    return {1: ["entry"], 2: ["row", "column"]}.get(ndim, [])


def _one_end_apart(have: Array, want: Array) -> dict[str, tuple[Array, Array]]:
    ways = {}
    for axis, noun in enumerate(_nouns(want.ndim)):
        for index, end in ((0, "first"), (-1, "last")):
            shorter_have, shorter_want = (np.delete(a, index, axis) for a in (have, want))
            ways[f"The {end} {noun} is missing, and the rest is right."] = have, shorter_want
            ways[f"It is right but for an extra {end} {noun}."] = shorter_have, want
    return ways


def _shape_facts(have: tuple[int, ...], want: tuple[int, ...]) -> Iterator[str]:
    if len(want) == 1 and have == want * 2 and want != (1,):
        yield "It is n × n where n entries are due. Is a column broadcast against a flat array?"
    elif len(have) == 2 and have == want[::-1]:
        yield "Its rows and columns have changed places."
    elif len(have) != len(want) and have and want:
        yield f"It has {len(have)} {'axis' if len(have) == 1 else 'axes'}, not {len(want)}."
    elif len(have) == len(want):
        for noun, a, b in zip(_nouns(len(want)), have, want, strict=False):
            if a != b:
                yield f"It has at least one {noun} too {'many' if a > b else 'few'}."


def _mixed_up(have: Array, want: Array, arguments: Arguments) -> Iterator[Finding]:
    """The right numbers in other places, or something else in their stead."""
    ways: dict[str, tuple[Any, Any]] = {}
    for name, arg in arguments.items():
        if isinstance(arg, np.ndarray) and arg.dtype.kind in "iuf":
            ways[f"It is {name}, unchanged."] = have, arg
            if arg.ndim == 1 and np.isin(have, np.arange(arg.size)).all():
                words = f"It gives the position in {name}, not the value there."
                ways[words] = arg[have.astype(int)], want
    if want.ndim == 2:
        ways["It is the transpose of the right array."] = have.T, want
        ways["Its columns are in reverse order."] = have[:, ::-1], want
    if want.ndim and len(want) > 1:
        ways["It is the running total of the right entries."] = have, want.cumsum(axis=0)
    if want.ndim and len(want) > 2:
        ways["It is in reverse order."] = have[::-1], want
        ways["Its entries come one place too late."] = have[1:], want[:-1]
        ways["Its entries come one place too early."] = have[:-1], want[1:]
    for axis, noun in enumerate(("rows", "columns")) if want.ndim == 2 else ():
        lines = [a if noun == "rows" else a.T for a in (have, want)]
        if want.shape[axis] > 1 and want.shape[1 - axis] > 1:
            mine, right = (a[np.lexsort(a.round(6).T)] for a in lines)
            ways[f"It has the right {noun} in another order."] = mine, right
    # A few labels that each come many times are often as many as the right ones by chance.
    if want.size > 2 and len(np.unique(have)) > max(2, want.size / 3):
        ways["It has the right numbers in another order."] = (
            np.sort(have, None),
            np.sort(want, None),
        )
    yield from (Finding("cause", w, sample(ways[w][0])) for w in ways if agree(*ways[w]))


def _related(have: Array, want: Array, subject: str, arguments: Arguments) -> Iterator[Finding]:
    for claim in named_relations(have, want, arguments):
        is_usual = any(words in claim for words in USUAL) and subject != "Each wrong entry"
        yield Finding("cause", claim, sample(have), subject=subject, is_usual=is_usual)


def _in_entries(have: Array, want: Array, wrong: Any, arguments: Arguments) -> Iterator[Finding]:
    subject = "Every entry" if want.size > 1 else "It"
    yield from _related(have, want, subject, arguments)
    got, right = have[wrong], want[wrong]
    if not wrong.all():
        # Among 0s and 1s, any wrong entry is 1 minus the right one.
        if np.isin([got, right], (0, 1)).all():
            return
        yield from _related(got, right, subject := "Each wrong entry", arguments)
    # One number is always some multiple of another, so the first proves nothing.
    rest = frozenset(sorted(sample(got))[1:])
    if rest and (factor := common(got / right)):
        claim = "is the right value times one and the same factor."
        yield Finding("clue", claim, rest, subject=subject, detail=f"Here that is {factor:.4g}.")
    if rest and (offset := common(got - right)):
        claim = "is off by one and the same amount."
        yield Finding("clue", claim, rest, subject=subject, detail=f"Here that is {offset:+.4g}.")
    if want.ndim == 2 and min(want.shape) > 1:
        yield from _in_lines(have, want)
    if agree(got, right, 1e-3):
        claim = "is within 0.1% of the right value, but not close enough."
        yield Finding("clue", claim, sample(got), subject=subject)
    if want.ndim and want.size > 2 and _adds_to_1(want) and not _adds_to_1(have):
        what = "rows" if want.ndim > 1 else "entries"
        yield Finding("clue", f"Its {what} do not add up to 1, as the right ones do.", sample(have))
    for name, arg in arguments.items() if want.ndim == 0 else ():
        options = numbers_in(arg)
        if options.size > 2 and want % 1 and want in options and have not in options:
            yield Finding("clue", f"It is not one of the entries of {name}.", sample(have))
    if want.size > 2 and np.ptp(have) == 0 and np.ptp(want) > 0:
        yield Finding("clue", "All its entries are the same.", frozenset(), is_usual=True)


def _adds_to_1(values: Array) -> bool:
    return bool(np.allclose(values.sum(axis=-1), 1))


def _in_lines(have: Array, want: Array) -> Iterator[Finding]:
    if (have == have[0]).all() and (want != want[0]).any():
        # Two rows are often the same by chance.
        is_likely = len(have) > 2 and not agree(have[0], want[0])
        guess = " Are they one array, changed later?" * is_likely
        yield Finding("clue", f"All its rows are the same.{guess}", None)
    elif len(have) > 2 and (have[1:] == have[-1]).all() and agree(have[-1], want[-1]):
        claim = "Every row after the first is the last row. Are they one array, changed in place?"
        yield Finding("cause", claim, sample(have[-1]))
    for axis, noun in enumerate(("column", "row")):
        for gaps, words in ((have - want, "an amount"), (have / want, "a factor")):
            # 0/0 says nothing of the factor.
            each = np.broadcast_to(np.fmax.reduce(gaps, axis, keepdims=True), gaps.shape)
            known = ~np.isnan(gaps)
            is_told = (known.sum(axis) > 1).any() and not np.isnan(have).any()
            if is_told and agree(gaps[known], each[known]) and gaps[known].any():
                claim = f"Each {noun} is off by {words} of its own, the same all along the {noun}."
                yield Finding("clue", claim, sample(np.delete(have, 0, axis)))


def _places(have: Array, want: Array, wrong: Any) -> Iterator[Finding]:
    if wrong.all():
        return
    claims = []
    for axis, noun in enumerate(_nouns(want.ndim)):
        lines = wrong.any(axis=1 - axis) if want.ndim == 2 else wrong
        if lines.size > 1 and lines.sum() == 1:
            claims += [f"Only the {e} {noun} is wrong." for i, e in _ENDS.items() if lines[i]]
            claims += [f"Only the {_ordinal(lines.argmax())} {noun} is wrong."] * (lines.size < 7)
            claims += [f"Only one {noun} is wrong."]
        elif lines.sum() > 1 and lines.argmax() * want.ndim > 1 and lines[lines.argmax() :].all():
            claims += [
                f"It is right up to the {_ordinal(lines.argmax() - 1)} {noun}, and no further."
            ]
            claims += [f"It starts right, and is wrong from some {noun} on."]
    if want.ndim == 2 and np.array_equal(wrong, np.eye(len(want))):
        claims.insert(0, "Only the diagonal is wrong.")
    for where, words in ((want < 0, "negative"), (want == 0, "0")):
        if wrong.sum() > 1 and np.array_equal(wrong, where):
            place = len(claims) if "Only" in "".join(claims) else 0
            claims.insert(place, f"It is wrong just where the right value is {words}.")
    # Where the answer has only a few kinds of entry, to know which are wrong is to know the rest.
    proof = sample(have[~wrong]) if len(sample(want)) > 2 else frozenset[float]()
    yield from (Finding("place", claim, proof, is_usual=want.size > 2) for claim in claims)


_ENDS = {0: "first", -1: "last"}


def _in_predictions(got: Any, target: Score) -> Iterator[Finding]:
    have, like = numbers_in(got), target.like
    if not (isinstance(like, np.ndarray) and like.dtype.kind in "biuf" and have.size > 2):
        return
    if (shape := getattr(got, "shape", have.shape)) != like.shape:
        yield from (Finding("clue", words, None) for words in _shape_facts(shape, like.shape))
    elif have.size == like.size and np.isfinite(have).all():
        for words in _what_would_meet(target, have.reshape(shape)):
            yield Finding("cause", words, None)


def _what_would_meet(target: Score, have: Array) -> Iterator[str]:
    if np.ptp(have) == 0:
        yield "All its entries are the same."
        return
    errors = have - target.like
    repairs = {
        "It is the wrong way round: 1 minus each entry meets the target.": 1 - have,
        "It has the wrong sign: minus each entry meets the target.": -have,
        "It is in reverse order.": have[::-1],
    }
    if np.isin(target.like, (0, 1)).all() and ((have < 0) | (have > 1)).any():
        repairs["It holds scores, not probabilities."] = 1 / (1 + np.exp(-have))
        repairs["It holds percentages, not probabilities."] = have / 100
    elif np.isin(target.like, (-1, 1)).all():
        repairs["It holds 0 where −1 is due."] = np.where(have == 0, -1, have)
        repairs["It holds scores, not labels: their signs meet the target."] = np.sign(have)
    elif abs(bias := errors.mean()) > errors.std() / 2:
        way = "high" if bias > 0 else "low"
        words = f"It is too {way} on average: moved by one amount, it meets the target."
        repairs[words] = have - bias
    repairs["It is on a log scale: `exp` of each entry meets the target."] = np.exp(have)
    if np.isin([have, target.like], (0, 1)).all() and _prefers_doubt(target, have):
        yield "It holds only 0s and 1s, where probabilities are due."
    for words, repaired in repairs.items():
        # The author's measure was written for answers of the right kind only.
        with suppress(ValueError, TypeError, IndexError):
            if target.is_met_by(repaired):
                yield words


def _prefers_doubt(target: Score, labels: Array) -> bool:
    """Whether less certain labels score better, as they do by log loss and not by accuracy."""
    with suppress(ValueError, TypeError, IndexError):
        gain = target.of(0.1 + 0.8 * labels) - target.of(labels)
        return bool(gain > 0 if np.isfinite(target.at_least) else gain < 0)
    return False
