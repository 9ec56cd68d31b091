"""Putting one level of a written nav in the tree's order, with as little change as that allows."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import TypeVar

Other = TypeVar("Other")


def in_tree_order(written: Sequence[str | Other], wanted: Sequence[str]) -> Iterator[str | Other]:
    """The ids that are `wanted`, in their order, among the other entries that are `written`, such as links.

    The ids that are in order already stay where they are. Any other goes just before the next of those, or last.
    """
    ids = [entry for entry in written if isinstance(entry, str)]
    runs = SequenceMatcher(None, ids, wanted, autojunk=False).get_matching_blocks()
    staying = {wanted[at]: at for run in runs for at in range(run.b, run.b + run.size)}
    done = 0
    for entry in written:
        if not isinstance(entry, str):
            yield entry
        elif entry in staying:
            yield from wanted[done : (done := staying[entry] + 1)]
    yield from wanted[done:]
