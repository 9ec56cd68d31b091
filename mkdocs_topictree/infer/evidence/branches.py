"""Languages, versions and domains. Each is a branch of its own, which only its root may leave."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

from ... import urls
from ...site import Site
from .folders import Folders

_LANGUAGE = re.compile(r"([a-z]{2,3})(?:[-_][A-Za-z]{2,4}){0,2}")
_VERSION = re.compile(
    r"v?(?!0\d)\d{1,3}(?:\.(?:\d+|x))*(?:-\w+)?|latest|stable|next|dev|main|master|nightly|current"
)
_LANGUAGE_SUFFIX = re.compile(r"\.(([a-z]{2})(?:[-_][A-Za-z]{2,4})?)\.html?$")
_DEEPEST_BRANCH = 3
_LEAST_SHARED = 0.4


@dataclass(frozen=True)
class Branch:
    name: str
    folder: str
    root: str | None  # a branch with no page of its own becomes a group
    is_language: bool


class Branches:
    def __init__(self, site: Site, folders: Folders) -> None:
        self._site = site
        self._folders = folders
        self.home_for = cache(self._home_for)
        self._by_folder = {branch.folder: branch for branch in self._folder_branches()}
        self._of = {page_id: self._innermost(page_id) for page_id in site.tree_pages}
        self._add_suffix_branches()
        self._trunk = self._of[site.home]

    def of(self, page_id: str) -> Branch | None:
        """The branch that a page is in; None for the one that holds the site's home."""
        branch = self._of[page_id]
        return None if branch is self._trunk else branch

    def _home_for(self, page_id: str) -> str:
        """The highest page that may be this page's parent."""
        branch = self.of(page_id)
        if branch is None:
            return self._site.home
        if branch.root is not None and branch.root != page_id:
            return branch.root
        outer = urls.folder_of(branch.folder[:-1])
        while (page := self._folders.page_of(outer)) is None and outer:
            outer = urls.folder_of(outer[:-1])
        return self._domain_above(branch) or (
            page if page is not None and page != page_id else self._site.home
        )

    def allows(self, parent: str, child: str) -> bool:
        branch = self._of[child]
        if branch is not None and branch.root == child and branch is not self._trunk:
            return parent == self.home_for(child) or (
                not branch.is_language and self._of[parent] is self._of[self.home_for(child)]
            )
        return self._of[parent] is branch or parent == self.home_for(child)

    def language_homes(self) -> frozenset[str]:
        branches = set(filter(None, self._of.values()))
        return frozenset(branch.root for branch in branches if branch.is_language and branch.root is not None)

    def _domain_above(self, branch: Branch) -> str | None:
        """`docs.example.org` for `api.docs.example.org`."""
        labels = branch.folder.split(".") if branch.folder in self._site.mounts.values() else []
        outer = (self._by_folder.get(".".join(labels[start:])) for start in range(1, len(labels)))
        return next((domain.root for domain in outer if domain is not None), None)

    def _innermost(self, page_id: str) -> Branch | None:
        folder = urls.folder_of(page_id)
        if beside := self._by_folder.get(urls.without_suffix(page_id) + "/"):
            return beside
        while folder and folder not in self._by_folder:
            folder = urls.folder_of(folder[:-1])
        return self._by_folder.get(folder)

    def _folder_branches(self) -> list[Branch]:
        site = self._site
        domains = [folder for folder in site.mounts.values() if folder]
        contents: dict[str, list[str]] = {}
        for page_id in site.tree_pages:
            parts = page_id.split("/")[:-1]
            for depth, name in enumerate(parts[:_DEEPEST_BRANCH]):
                if _LANGUAGE.fullmatch(name) or _VERSION.fullmatch(name):
                    folder = "/".join(parts[: depth + 1]) + "/"
                    contents.setdefault(folder, []).append(page_id[len(folder) :])
        # How many of these folders, side by side, hold a page of each name.
        twins = Counter(
            (urls.folder_of(folder[:-1]), path) for folder in contents for path in contents[folder]
        )
        branches = [Branch(domain[:-1], domain, self._folders.page_of(domain), False) for domain in domains]
        for folder, paths in contents.items():
            outer = urls.folder_of(folder[:-1])
            name = folder[len(outer) : -1]
            shared = sum(
                twins[outer, path] > 1 or outer + path in site.tree_pages or path in site.tree_pages
                for path in paths
                if path not in urls.INDEX_NAMES
            )
            is_parallel = shared > 0 and shared >= _LEAST_SHARED * (len(paths) - 1)
            is_language = self._is_language(name, [folder + path for path in paths], is_parallel)
            is_month = re.search(r"(?:^|/)\d{4}/", outer) is not None
            if is_language or (is_parallel and _VERSION.fullmatch(name) and not is_month):
                branches.append(Branch(name, folder, self._root_of(folder), is_language))
        return branches

    def _root_of(self, folder: str) -> str | None:
        landing = self._site.page_at(urls.encode_path(folder))
        return self._folders.page_of(folder) or (landing if landing and landing.startswith(folder) else None)

    def _is_language(self, name: str, page_ids: list[str], is_parallel: bool) -> bool:
        """`it/` and `api/` may be topics, so the pages must say that they are in that language."""
        code = _LANGUAGE.fullmatch(name)
        if code is None:
            return False
        pages = [self._site.pages[page_id] for page_id in page_ids]
        agreeing = sum(
            _primary(page.lang) == code[1]
            or any(
                _primary(tag) == code[1] and self._site.page_at(at) == page.id for tag, at in page.alternates
            )
            for page in pages
        )
        is_unmistakable = re.fullmatch(r"[a-z]{2}[-_][A-Z]{2}", name) is not None
        is_unmarked = len(name) == 2 and not any(page.lang for page in pages)
        return 2 * agreeing >= len(pages) or is_unmistakable or (is_parallel and is_unmarked)

    def _add_suffix_branches(self) -> None:
        """Translations saved beside their originals, as `setup.de.html`."""
        by_code: dict[str, Branch] = {}
        for page in self._site.tree_pages.values():
            suffix = _LANGUAGE_SUFFIX.search(page.id)
            if suffix and _primary(page.lang) == suffix[2]:
                root = f"index{suffix[0]}"
                branch = Branch(suffix[1], "", root if root in self._site.tree_pages else None, True)
                self._of[page.id] = by_code.setdefault(suffix[1], branch)


def _primary(language_tag: str) -> str:
    return re.split("[-_]", language_tag.strip().lower())[0]
