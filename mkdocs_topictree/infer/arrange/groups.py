"""The levels without a page that lie between a page and its parent: captions, tabs, branches and folders."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from ... import urls
from ...layout.title import letters
from ...site import Site
from ..evidence.gather import Evidence
from ..stated.claims import Attachment

_LONGEST_TITLE = 60
# A telephone number, a basket's total, an address, a copyright line or a sentence names no topic.
_NO_NAME = re.compile(
    r"\d(?:[ ()/-]{0,2}\d){6}|^\d+ \W?\d|\d ?[€£$¥₫]|[€£$¥] ?\d|\w@\w|©|https?:|[^\W\d]{3}[.!。！]$"
)


def with_groups(evidence: Evidence, attachments: Mapping[str, Attachment]) -> dict[str, Attachment]:
    found = {
        id_: attachment
        for id_, attachment in attachments.items()
        if attachment.source in ("inferred", "folder")
    }
    from_menus = {page_id: _menu_groups(evidence, page_id, found[page_id].parent) for page_id in found}
    for page_id, attachment in attachments.items():
        # Many themes leave their sidebar's captions out of their breadcrumbs.
        if attachment.source == "declared" and not attachment.groups:
            from_menus[page_id] = _menu_groups(evidence, page_id, attachment.parent) or ()
    unplaced = {page_id: found[page_id].parent for page_id, groups in from_menus.items() if groups is None}
    from_lists = _list_groups(evidence, unplaced)
    from_folders = _folder_groups(
        evidence, {id_: parent for id_, parent in unplaced.items() if id_ not in from_lists}, attachments
    )
    grouped = {}
    for page_id, attachment in attachments.items():
        groups = (
            from_menus.get(page_id)
            or from_lists.get(page_id)
            or from_folders.get(page_id)
            or attachment.groups
        )
        if groups is not attachment.groups:
            groups = tuple(title for title in groups if _is_name(title))
            groups = groups[groups[:1] == (evidence.site.pages[attachment.parent].title,) :]
        branch = evidence.branches.of(page_id)
        is_rootless = (
            branch is not None and branch.root is None and evidence.branches.of(attachment.parent) != branch
        )
        if branch is not None and is_rootless and attachment.source not in ("override", "nav"):
            groups = (branch.name, *groups)
        grouped[page_id] = replace(attachment, groups=groups) if groups != attachment.groups else attachment
    return grouped


def _is_name(title: str) -> bool:
    return any(map(str.isalnum, title)) and len(title) <= 2 * _LONGEST_TITLE and not _NO_NAME.search(title)


def _menu_groups(evidence: Evidence, page_id: str, parent: str) -> tuple[str, ...] | None:
    menus = evidence.menus
    place = menus.firm_place(page_id)
    if place is None or parent != menus.parent(page_id, place):
        return None
    if place.nested_under == parent:
        return place.captions_below(parent)
    tab = evidence.menus.root(page_id, place).tab
    captions = place.captions_below(None)
    if tab is None or evidence.branches.of(page_id) is not evidence.branches.of(parent):
        return captions
    label = tab.menu.bundle.texts[tab.entry]
    return captions if captions[:1] == (label,) else (label, *captions)


def _list_groups(evidence: Evidence, parents: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """The captions in the parent's own list, where they divide its children into several groups."""
    captions = evidence.listings.captions if parents else {}
    found = {
        page_id: captions[parent, page_id]
        for page_id, parent in parents.items()
        if (parent, page_id) in captions
    }
    sizes = Counter((parents[page_id], groups) for page_id, groups in found.items())
    full = Counter(parent for (parent, _), size in sizes.items() if size > 1)
    single = Counter(parent for (parent, _), size in sizes.items() if size == 1)
    return {
        page_id: groups
        for page_id, groups in found.items()
        if full[parents[page_id]] > max(1, single[parents[page_id]])
        and max(map(len, groups)) <= _LONGEST_TITLE
    }


def _folder_groups(
    evidence: Evidence, parents: Mapping[str, str], attachments: Mapping[str, Attachment]
) -> dict[str, tuple[str, ...]]:
    """Folders with no page of their own, where they hold several of a parent's children and tell them apart."""
    between = {page_id: _folders_between(evidence, page_id, parent) for page_id, parent in parents.items()}
    sizes = Counter((parents[page_id], folder) for page_id, folders in between.items() for folder in folders)
    children = Counter(parents.values())
    # A folder whose pages lie all over the tree, as `product/` does, is only where the builder keeps them.
    outside = Counter(
        folder
        for id_, claim in attachments.items()
        for folder in evidence.folders.above(id_)
        if not claim.parent.startswith(folder) and id_ not in evidence.first_pages
    )
    groups, name_of = {}, cache(_FolderNames(evidence.site).of)
    for page_id, folders in between.items():
        parent = parents[page_id]
        is_listed = page_id in evidence.listings.links[parent]
        least = 1 if evidence.hints[page_id] in ("tag", "author") else 2
        kept = [
            folder
            for folder in folders
            if max(least, 0.6 * outside[folder]) <= sizes[parent, folder]
            and not (is_listed and sizes[parent, folder] > 0.9 * children[parent])
        ]
        groups[page_id] = tuple(filter(None, map(name_of, kept)))
    return groups


class _FolderNames:
    """The word of the home page's menus or of a title, of which a path is the plain or the singular form."""

    def __init__(self, site: Site) -> None:
        self._pages = site.tree_pages
        menus = (bundle for bundle in site.pages[site.home].bundles if not bundle.in_body)
        self._menus = {_plain(text): text for bundle in menus for text in bundle.texts}
        self._words = {_plain(page.title): page.title for page in self._pages.values()} | self._menus

    def of(self, folder: str) -> str:
        """Empty for a machine's folder, whose short name the site never uses, and whose pages have only numbers."""
        name = folder[:-1].rpartition("/")[2]
        plain = _plain(name)
        plurals = (
            text for key, text in self._menus.items() if len(plain) > 4 and plain in (key[:-1], key[:-2])
        )
        if word := self._words.get(plain) or next(plurals, ""):
            return word[:1].upper() + word[1:]
        inside = (id_[len(folder) :] for id_ in self._pages if id_.startswith(folder))
        return (
            "" if len(name) <= 4 and all(id_[0].isdecimal() for id_ in inside) else urls.name_as_title(name)
        )


def _plain(text: str) -> str:
    return letters(unicodedata.normalize("NFKD", text))


def _folders_between(evidence: Evidence, page_id: str, parent: str) -> list[str]:
    if page_id in evidence.first_pages:
        return []
    branch = evidence.branches.of(page_id)
    outer = (
        urls.page_stem(parent) + "/",
        branch.folder if branch else "",
        evidence.site.mount_of(page_id)[1],
    )
    between = []
    for folder in evidence.folders.above(page_id):
        if evidence.folders.page_of(folder) is not None or any(path.startswith(folder) for path in outer):
            break
        if any(map(str.isalpha, folder[:-1].rpartition("/")[2])):
            between.append(folder)
    return between[::-1]
