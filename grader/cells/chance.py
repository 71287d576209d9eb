"""Make code that forgets to seed draw the same numbers on every run."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

# `default_rng()` asks this module's `randbits` for its seed.
_entropy: Any = np.random.bit_generator


@contextmanager
def seeded() -> Iterator[None]:
    before = random.getstate(), np.random.get_state(), _entropy.randbits  # noqa: NPY002
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    _entropy.randbits = random.Random(0).getrandbits
    try:
        yield
    finally:
        random.setstate(before[0])
        np.random.set_state(before[1])  # noqa: NPY002
        _entropy.randbits = before[2]
