"""Plain data as JSON: what an answer may return, and how it travels without pickle."""

import base64
import sys
from datetime import date, datetime, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from helpers.checks import dates

MAX_DEPTH = 20
CONTAINERS = {"list": list, "tuple": tuple, "set": set}


class NotPlain(TypeError):
    """A value that is not made of numbers, text, dates, arrays, tables and containers of them."""


def encode(value: Any, depth: int = 0) -> Any:
    """`value` as something `json.dumps` takes. A subclass loses whatever it overrides."""
    if depth > MAX_DEPTH:
        raise NotPlain(f"containers nested more than {MAX_DEPTH} deep")

    def each(items: Any) -> list[Any]:
        # A long column of words or labels is common, and each entry is its own encoding.
        if depth < MAX_DEPTH and set(map(type, items)) <= {str, int, float}:
            return list(items)
        return [encode(item, depth + 1) for item in items]

    if isinstance(value, np.generic) and value.dtype.kind in "biufU":
        value = value.item()
    if value is None or isinstance(value, bool):
        return value
    for kind in (int, float, str):
        if isinstance(value, kind):
            return kind(value)
    if isinstance(value, dates.KINDS):
        return _encoded_time(dates.builtin(value))
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, np.ndarray):
        if value.dtype.kind in "biufMm":
            data = base64.b64encode(np.asarray(value).tobytes()).decode()
            return ["array", value.dtype.str, value.shape, data]
        return ["objects", value.shape, each(value.ravel().tolist())]
    if isinstance(value, dict):
        return ["dict", each(value.keys()), each(value.values())]
    for name, container in CONTAINERS.items():
        if isinstance(value, container):
            return [name, each(value)]
    if isinstance(value, range):
        return ["list", list(value)]
    # Nobody can hold a table unless pandas is already imported.
    if pd := sys.modules.get("pandas"):
        if isinstance(value, pd.Index | pd.api.extensions.ExtensionArray):
            return encode(np.asarray(value), depth)
        if isinstance(value, pd.Series):
            parts = [value.to_numpy(), value.index.tolist(), value.name]
            return ["series", *each(parts + _index_names(value))]
        if isinstance(value, pd.DataFrame):
            columns = {name: column.to_numpy() for name, column in value.items()}
            return ["table", *each([columns, value.index.tolist(), *_index_names(value)])]
        if dates.is_span(value):
            return str(value)
    raise NotPlain(f"a {type(value).__name__}")


def _encoded_time(value: date | timedelta | None) -> Any:
    if isinstance(value, timedelta):
        return ["duration", value.days, value.seconds, value.microseconds]
    if value is None:
        return ["no time"]
    return ["time" if isinstance(value, datetime) else "date", value.isoformat()]


def _index_names(table: Any) -> list[Any]:
    names = list(table.index.names)
    return names if any(name is not None for name in names) else []


def _decoded_index(labels: Any, names: list[Any]) -> Any:
    import pandas as pd

    index = pd.Index(decode(labels))
    return index.set_names(list(map(decode, names))) if len(names) == index.nlevels else index


def decode(data: Any) -> Any:
    """The inverse of `encode`. It builds only plain data, whoever wrote `data`."""
    match data:
        case None | bool() | int() | float() | str():
            return data
        case ["array", str(dtype), shape, str(text)] if np.dtype(dtype).kind in "biufMm":
            return np.frombuffer(base64.b64decode(text), dtype).reshape(shape).copy()
        case ["objects", shape, list(items)]:
            return np.fromiter(map(decode, items), object).reshape(shape)
        case ["dict", list(keys), list(values)]:
            return dict(zip(map(decode, keys), map(decode, values), strict=True))
        case [str(name), list(items)] if name in CONTAINERS:
            return CONTAINERS[name](map(decode, items))
        case ["time", str(text)]:
            return datetime.fromisoformat(text)
        case ["date", str(text)]:
            return date.fromisoformat(text)
        case ["duration", int(days), int(seconds), int(microseconds)]:
            return timedelta(days, seconds, microseconds)
        case ["no time"]:
            return np.datetime64("NaT", "us")
        case ["series", values, index, name, *names]:
            import pandas as pd

            return pd.Series(decode(values), index=_decoded_index(index, names), name=decode(name))
        case ["table", columns, index, *names]:
            import pandas as pd

            # pandas would stretch a single value down a whole column.
            arrays = decode(columns)
            if all(isinstance(column, np.ndarray) and column.ndim for column in arrays.values()):
                return pd.DataFrame(arrays, index=_decoded_index(index, names))
    raise NotPlain("something that is not plain data")
