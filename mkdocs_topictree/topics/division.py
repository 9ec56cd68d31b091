"""Dividing some siblings into named topics."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..site import Node
from ..site.terms import term_key
from .clusters import FEWEST, clusters
from .names import Namer
from .texts import Texts

_FEWEST_IF_CLEAR = 5
_BROAD = 7  # a page with fewer below it may well have a narrow title


class Topic(NamedTuple):
    title: str
    head: Node | None  # the sibling that stands for the topic, and is no member
    members: list[Node]


def divide(
    texts: Texts,
    siblings: Sequence[Node],
    branches: Sequence[Sequence[str]],
    most: int,
    may_head: Callable[[Node], bool] = lambda node: False,
    taken: Sequence[str] = (),
    *,
    only_clear: bool = False,
) -> list[Topic]:
    """At most so many topics, the largest first, none of which has a `taken` name.

    `branches` holds the pages of each sibling, which goes where most of those do. One that fits no topic is left out.
    """
    level = texts.level([page_id for branch in branches for page_id in branch])
    owners = np.repeat(np.arange(len(branches)), list(map(len, branches)))
    found = clusters(level, most, only_clear=only_clear)
    votes = np.array(
        [np.zeros(len(branches)), *(np.bincount(owners[rows], None, len(branches)) for rows in found)]
    )
    chosen = votes.argmax(axis=0)
    heads = {node.id: node for node in siblings if may_head(node)}
    namer, keys, topics = (
        Namer(texts, level, {id_: own.title for id_, own in heads.items()}),
        set(map(term_key, taken)),
        [],
    )
    for number in sorted(set(chosen) - {0}, key=lambda number: (-(chosen[owners] == number).sum(), number)):
        own, rows = np.flatnonzero(chosen == number).tolist(), np.flatnonzero(chosen[owners] == number)
        members = [siblings[at] for at in own]
        if len(rows) < FEWEST or (only_clear and len(own) < _FEWEST_IF_CLEAR):
            continue
        title: str | None = _by_branches(members, [len(branches[at]) for at in own])
        title = (
            title if title and term_key(title) not in keys else namer.name(rows, keys, only_clear=only_clear)
        )
        if title is not None:
            keys.add(key := term_key(title))
            namesakes = (
                node
                for node in members
                if term_key(node.title) == key and (node.id in heads or len(own) == 1)
            )
            head = next(namesakes, None)
            topics.append(
                Topic(head.title if head else title, head, [node for node in members if node is not head])
            )
    return topics


def _by_branches(members: Sequence[Node], sizes: Sequence[int]) -> str:
    """The title of a lone member, or those of the two largest if they hold most pages. Else the empty string."""
    largest = sorted(range(len(members)), key=lambda at: -sizes[at])[:2]
    are_broad = all(sizes[at] > (FEWEST if members[at].source == "term" else _BROAD) for at in largest)
    are_most = are_broad and 2 * sum(sizes[at] for at in largest) > sum(sizes)
    return ", ".join(members[at].title for at in largest) if are_most or len(members) == 1 else ""
