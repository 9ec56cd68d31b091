"""What a run tells its user about the pages that it changed, or could not."""

import shlex
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..messages import Notice, counted
from ..site import Role, Site, Tree
from ..site.planned import Outcome
from ..site.unsure import unsure_pages
from .apply_plan import Changes


@dataclass(frozen=True)
class RenderReport:
    """What `render` or `clean` did or, in a dry run, would do. Paths count from the site's folder."""

    changed: tuple[str, ...]
    removed: tuple[str, ...]
    notices: tuple[Notice, ...]
    _lines: tuple[str, ...] = field(default=(), repr=False)

    def summary(self) -> list[str]:
        """A few lines for a person to read."""
        return list(self._lines)


# Each message is given the number of pages, as in "3 pages".
_ADVICE = {
    Outcome.HYDRATED: (
        "No visible trail or map link was added to {}: a script takes them over in the browser (hydration), "
        "and would drop it or leave it stale. Only a missing BreadcrumbList is added. Use the theme's own "
        "breadcrumbs, and link to the map from its menu. If they are plain pages, set breadcrumbs_selector."
    ),
    Outcome.WHOLLY_HYDRATED: (
        "Nothing was added to {}: a script takes over the whole document in the browser (hydration), so no "
        "trail or BreadcrumbList would survive. Use the framework's own breadcrumbs, and link to the map."
    ),
    Outcome.TRAIL_IN_APP: (
        "The trail is where breadcrumbs_selector says on {} that look like a script's app. If that script "
        "hydrates them, the trail will not survive. Check one in a browser."
    ),
    Outcome.SELECTOR_MISSED: (
        "breadcrumbs_selector matches no place for a trail on {}, so the usual place was used. "
        "Widen the selector if they should match."
    ),
    Outcome.PLAIN_PLACE: (
        "The trail is at the start of the content on {}, as the theme's rows leave no safe place by the title. "
        "Check one in a browser, and choose a place with breadcrumbs_selector if need be."
    ),
    Outcome.NOT_REPLACED: (
        "The theme's trail or BreadcrumbList was kept on {}, as it cannot be taken out safely. "
        "Close its tags and mend its JSON, or turn it off in the theme."
    ),
    Outcome.STATEFUL_ENCODING: (
        "Left {} alone: markup cannot be inserted safely in UTF-16 or ISO-2022-JP. Save them as UTF-8."
    ),
    Outcome.NO_SAFE_SPOT: (
        "Left {} alone, for want of a safe place to insert markup: a frameset, or tags that are never "
        "closed. Mend them, or exclude them."
    ),
    Outcome.BLOCKS_IN_APP: (
        "No blocks were added to {}: a script takes them over in the browser (hydration), and would drop "
        "them. If they are plain pages, give each block a placeholder."
    ),
    Outcome.NO_SPOT_FOR_BLOCKS: (
        "No blocks were added to {}, as tags that are never closed leave it unclear where the text ends. "
        "Close them, or give each block a placeholder."
    ),
    Outcome.AMP: (
        "Only placeholders were filled on {} in AMP, which allows no style sheet of ours. "
        "To show a trail there, add its placeholder, and style it in the page's own amp-custom style."
    ),
    Outcome.PAST_LIMIT: "Left {} alone, as too large to be edited and read again. Split them, or exclude them.",
    Outcome.UNREADABLE: "Could not open {}, which may still hold our markup. Check the permissions.",
}
_SOURCES = {
    "override": "set by you",
    "nav": "from the nav",
    "term": "from their terms",
    "declared": "declared by the pages",
    "inferred": "inferred",
    "folder": "from folders",
    "topic": "from topics",
}


def report(changes: Changes, notices: Sequence[Notice], lines: Sequence[str]) -> RenderReport:
    changed = tuple(sorted([*changes.edited, *changes.saved, *changes.copied]))
    return RenderReport(changed, tuple(changes.removed), (*notices, *_notices(changes)), tuple(lines))


def _notices(changes: Changes) -> Iterator[Notice]:
    for outcome, message in _ADVICE.items():
        if pages := changes.pages_with[outcome]:
            yield Notice(message.format(counted(len(pages), "page")), tuple(pages))
    if changes.outside:
        yield Notice(
            f"Left {counted(len(changes.outside), 'file')} alone that symbolic links bring in from outside "
            "the folder. Copy them into the site to have them written.",
            tuple(sorted(changes.outside)),
        )
    if changes.kept:
        yield Notice(
            f"Kept {counted(len(changes.kept), 'file')} of your own in place of what topictree would write "
            "there. Remove or rename yours to get topictree's.",
            tuple(changes.kept),
        )
    if manifests := changes.stale_manifests():
        yield Notice(
            f"The edited pages no longer have the hashes listed in {counted(len(manifests), 'file')}. "
            "A service worker may then refuse the pages, or keep old copies. Make the list after topictree has run.",
            tuple(manifests),
            "warning",
        )
    if changes.stale_twins:
        yield Notice(
            f"Could not update {counted(len(changes.stale_twins), 'compressed file')}, which may now be "
            "stale. Compress the site after topictree has run.",
            tuple(changes.stale_twins),
        )


def reading_line(site: Site, tree: Tree) -> str:
    sources = Counter[str](node.source for node in tree.nodes if node.kind == "page")
    read = f"Read {counted(sources.total(), 'page')}"
    if others := sum(role not in (Role.PAGE, Role.MAP) for role in site.roles.values()):
        read += f", and left out {counted(others, 'other HTML file')}"
    parents = [f"{sources[source]:,} {words}" for source, words in _SOURCES.items() if sources[source]]
    return f"{read}. Parents: {', '.join(parents)}." if parents else f"{read}."


def unsure_lines(tree: Tree, folder: Path) -> list[str]:
    if not (unsure := unsure_pages(tree)):
        return []
    command = shlex.join(["topictree", "review", str(folder), "--out", "review.html"])
    return [
        f"Unsure where {counted(len(unsure), 'page')} should go. To check and correct that, run: {command}"
    ]


def output_line(changes: Changes, map_pages: Sequence[str], files: Collection[str]) -> str:
    """What the site has once the run is over, whichever run put it there."""
    counts = {outcome: len(changes.pages_with[outcome]) for outcome in Outcome}
    written = {*files} - {*changes.outside, *changes.kept}
    parts = [
        f"the map at {map_pages[0]}" if map_pages else "",
        counted(counts[Outcome.TRAIL], "trail") if counts[Outcome.TRAIL] else "",
        counted(counts[Outcome.JSONLD], "BreadcrumbList") if counts[Outcome.JSONLD] else "",
        f"blocks on {counted(counts[Outcome.BLOCKS], 'page')}" if counts[Outcome.BLOCKS] else "",
        *(name for name in ("sitemap.xml", "llms.txt") if name in written),
    ]
    line = f"Output: {', '.join(filter(None, parts)) or 'none'}."
    if kept := counts[Outcome.THEME_TRAIL_KEPT]:
        line += f" The theme's own trail stays on {counted(kept, 'page')}."
    return line


def changes_line(changes: Changes, folder: Path, *, dry: bool) -> str:
    deeds = (
        ("edit", "edited", len(changes.edited), "page"),
        ("write", "wrote", len(changes.saved), "file"),
        ("copy", "copied", len(changes.copied), "file"),
        ("remove", "removed", len(changes.removed), "file"),
    )
    done = ", ".join(
        f"{do if dry else did} {counted(count, noun)}" for do, did, count, noun in deeds if count
    )
    if dry:
        return f"Dry run: would {done or 'change nothing'} in {folder}."
    return f"{done.capitalize() or 'Nothing needed changing'} in {folder}."
