"""The parents of the pages that nobody placed."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..arborescence import best_parents
from ..evidence.gather import Evidence
from ..evidence.listings import LISTS, MENTIONS
from ..stated.claims import Attachment

if TYPE_CHECKING:
    from .scorer import Scorer

# Nothing links to such a page, so its place could not be measured against anything.
FOLDER_CONFIDENCE = 0.5
# Only what somebody stated is certain.
_SUREST = 0.99
_MOST_WEIGHT, _WEIGHT_OF_BRANCH = 30, 0.5
_MOST_STEPS_UP = 12
_MOST_MENTIONS = 4


def infer_rest(
    evidence: Evidence, settled: Mapping[str, Attachment], scorer: "Scorer | None", min_confidence: float
) -> dict[str, Attachment]:
    """Without a scorer, the shipped one is used."""
    home = evidence.site.home
    open_pages = [id_ for id_ in evidence.site.tree_pages if id_ != home and id_ not in settled]
    if not open_pages:
        return {}
    from .choices import Chooser  # numpy is slow to import, and a site with a full nav never needs it

    chooser = Chooser(evidence, open_pages, scorer)
    choices = {page_id: {claim.parent: 1.0} for page_id, claim in settled.items()} | chooser.odds
    # Overrides may put any candidate below a page, and a way out of every cycle must remain.
    parents = best_parents(
        {id_: odds if id_ in settled else {home: 0.0} | odds for id_, odds in choices.items()}
    )
    below = Counter(above for id_ in parents for above in _line(id_, parents)[1:])
    safe = {
        id_: _safe_parent(evidence, id_, choices[id_], parents, _least(min_confidence, below[id_]))
        for id_ in open_pages
    }
    attachments = {}
    for page_id, parent in _shortened(evidence, safe).items():
        confidence = min(round(choices[page_id].get(parent, 0.0), 2), _SUREST)
        if page_id in chooser.unlinked and parent in (evidence.folders.parent(page_id), home):
            attachments[page_id] = Attachment(
                parent, "folder", (), min(confidence, FOLDER_CONFIDENCE if parent == home else 1)
            )
        else:
            attachments[page_id] = Attachment(parent, "inferred", (), confidence)
    return attachments


def _least(min_confidence: float, below: int) -> float:
    """How sure a page's parent must be. A wrong one misleads on all the pages below it too, so they raise the odds."""
    odds: float = min_confidence * min(1 + below, _MOST_WEIGHT) ** _WEIGHT_OF_BRANCH
    return odds / (odds + 1 - min_confidence)


def _safe_parent(
    evidence: Evidence, page_id: str, odds: Mapping[str, float], parents: Mapping[str, str], least: float
) -> str:
    """The chosen parent if it is sure enough, else its nearest ancestor that the true parent surely lies under."""
    if odds.get(parents[page_id], 0) >= least or len(odds) == 1:
        return parents[page_id]
    lines = {candidate: _line(candidate, parents) for candidate in odds}
    possible = {candidate: line for candidate, line in lines.items() if page_id not in line}
    total = sum(odds[candidate] for candidate in possible)
    home = evidence.branches.home_for(page_id)
    for ancestor in _line(parents[page_id], parents):
        below = sum(odds[candidate] for candidate, line in possible.items() if ancestor in line)
        if ancestor == home or below >= least * total:
            return ancestor
    return home if home in possible else evidence.site.home


def _shortened(evidence: Evidence, parents: dict[str, str]) -> dict[str, str]:
    """Notes that each mention the next are a walk through a topic, not ever deeper levels of it."""
    children: dict[str, list[str]] = {}
    for page_id, parent in parents.items():
        children.setdefault(parent, []).append(page_id)
    waiting = [(page_id, 0) for page_id in children if page_id not in parents]
    for parent, mentions in waiting:
        for page_id in children.get(parent, ()):
            ways = evidence.listings.links[parent].get(page_id, 0)
            is_mention = ways & (MENTIONS | LISTS) == MENTIONS and parent != evidence.folders.parent(page_id)
            if is_mention and mentions == _MOST_MENTIONS and not evidence.menus.place(page_id):
                parents[page_id] = parents[parent]
            waiting.append((page_id, min(mentions + is_mention, _MOST_MENTIONS)))
    return parents


def _line(page_id: str, parents: Mapping[str, str]) -> list[str]:
    line = [page_id]
    while line[-1] in parents and len(line) < _MOST_STEPS_UP:
        line.append(parents[line[-1]])
    return line
