"""What Python's and NumPy's commonest errors mean, in words that quote no input."""

import re

# Tried in order, on the exception's name and text.
MEANINGS = {
    r"for \^|'bitwise_xor'": "In Python a power is `**`. The sign `^` means something else.",
    r"truth value of an? (array|Series|DataFrame)": (
        "`if`, `and`, `or`, `max(a, b)` and `a < b < c` need one True or False, and here they get "
        "many. For arrays use `np.where`, `&`, `|` and `np.maximum`."
    ),
    r"'bitwise_(and|or)'|for [&|]:": (
        "`&` and `|` are worked out before `==` and `<`. Put each comparison in brackets."
    ),
    r"could not be broadcast together|non-broadcastable": (
        "Two arrays that are combined entry by entry have shapes that do not line up. NumPy "
        "matches the last axes first, so one number per row needs the shape (n, 1)."
    ),
    r"mismatch in its core dimension|not aligned": (
        "In a matrix product, the first factor needs as many columns as the second has rows. "
        "Print both shapes: is the order wrong, or a `.T` missing?"
    ),
    r"only (length-1|size-1|0-dimensional) arrays can be converted": (
        "An array went where one number is due, as in `float`, `math.exp` or `math.log`. "
        "NumPy's `np.exp` and `np.log` take arrays."
    ),
    r"math (range|domain) error": (
        "A function of `math` got a number outside its range: too large for `exp`, or not "
        "positive for `log`."
    ),
    r"must be of integer|only integers, slices|indices must be integers or slices, not .*float": (
        "An index must be an integer. `/`, `np.zeros` and `np.ones` all give floats."
    ),
    r"boolean index did not match": "A mask is not as long as the array that it selects from.",
    r"is out of bounds for axis|index out of range": (
        "An index is past the end. With n entries the last index is n − 1, and the row comes "
        "before the column."
    ),
    r"Singular matrix": "The matrix has no inverse, as some of its columns depend on the others.",
    r"Input \w* ?contains NaN": "A NaN reached the fit. Fill or leave out the blanks first.",
    r"'(float|int|numpy\.\w+)' object is not callable": (
        "A number or an array is followed by `(`. Is a `*` missing, or does a variable have a "
        "function's name?"
    ),
    r"'(float|int|numpy\.float\d+)' object has no attribute": (
        "A name holds a plain number where the code expects something else. Was it given a new "
        "value further up?"
    ),
    r"UnboundLocalError": (
        "A variable is read before the function gives it a value. Assigning to a name also hides "
        "anything outside the function that has that name."
    ),
    r"NameError": "A name is misspelt, or is never imported or defined before this line runs.",
}


def meaning_of(reason: str) -> str:
    """Advice for "It raised ...", or "" if the error is not a common one."""
    found = (words for pattern, words in MEANINGS.items() if re.search(pattern, reason))
    return next(found, "") if reason.startswith("It raised") else ""
