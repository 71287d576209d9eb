"""The global names that a cell's source binds and reads, found without running it."""

import re
import symtable
import warnings
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple


class Names(NamedTuple):
    defines: frozenset[str]
    imports: frozenset[str]
    reads: frozenset[str]

    @property
    def binds(self) -> frozenset[str]:
        return self.defines | self.imports


@lru_cache(maxsize=512)
def names_in(source: str) -> Names:
    without_magics = re.sub(r"^([ \t]*)[%!].*", r"\1pass", source, flags=re.MULTILINE)
    for text in (source, without_magics):
        try:
            with warnings.catch_warnings(action="ignore"):
                table = symtable.symtable(text, "<cell>", "exec")
            symbols = table.get_symbols()
            return Names(
                frozenset(symbol.get_name() for symbol in symbols if symbol.is_assigned()),
                frozenset(symbol.get_name() for symbol in symbols if symbol.is_imported()),
                frozenset(_global_reads(table)),
            )
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    # A cell with a syntax error still shows which function it was meant to be.
    meant = re.findall(r"^def +(\w+)", source, flags=re.MULTILINE)
    return Names(frozenset(meant), frozenset(), frozenset())


def _global_reads(table: symtable.SymbolTable) -> set[str]:
    own = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    return own.union(*map(_global_reads, table.get_children()))


def relied_on(names: Iterable[str], sources: Iterable[str]) -> set[str]:
    """`names`, and every name that is read on the way to them by the `sources` that bind them."""
    reads = defaultdict[str, set[str]](set)
    for found in map(names_in, sources):
        for name in found.binds:
            reads[name] |= found.reads
    reached, waiting = set[str](), list(names)
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting += reads[name]
    return reached
