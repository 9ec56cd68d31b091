"""What a builder knows that its output does not show.

The MkDocs plugin and the Sphinx extension supply it, and the command finds it in the record that they leave.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ..messages import Notice
from ..options import Options, Trait, names_with, values_of
from .tree import Tree

Builder = Literal["mkdocs", "sphinx"]


@dataclass(frozen=True)
class NavItem:
    """An entry of a nav that the author wrote: a page's id, a section, or a section that is a page itself."""

    title: str
    page: str | None = None
    children: tuple["NavItem", ...] = ()


@dataclass(frozen=True)
class Nav:
    """The nav of the site, or of one language, with the id of the home page that it hangs from."""

    home: str
    items: tuple[NavItem, ...]


@dataclass(frozen=True)
class Project:
    """Where a site was built from. The paths are relative if the command could not find the project."""

    builder: Builder
    config: Path  # mkdocs.yml or conf.py
    source_dir: Path


@dataclass(frozen=True)
class Recalled:
    """The tree that a build published, and what it takes to know whether that still holds."""

    record: bytes
    tree: Tree
    options: Options  # those that gave the tree
    fingerprints: Mapping[str, str]
    templates: str | None  # the folder that the build took templates from
    # Why the tree cannot hold, whatever the pages are like.
    outdated: Notice | None = None

    def was_made_with(self, options: Options, *traits: Trait) -> bool:
        """Whether the options that have any of the traits are as they were in the build."""
        return values_of(options, names_with(*traits)) == values_of(self.options, names_with(*traits))


@dataclass(frozen=True)
class BuildFacts:
    """All keys are page ids."""

    navs: tuple[Nav, ...] = ()
    # The menus were made from folders or from our own tree, so they are no evidence.
    automatic_nav: bool = False
    # Trees whose places hold: each language's if the theme's nav was made from it, or one whose lock file is lost.
    published_trees: tuple[Tree, ...] = ()
    # `parent:` in front matter: an id where the plugin could resolve it, else the text as written.
    parents: Mapping[str, str] = field(default_factory=dict)
    titles: Mapping[str, str] = field(default_factory=dict)
    # `breadcrumb_title:` in front matter.
    labels: Mapping[str, str] = field(default_factory=dict)
    # Files to open or to date. Those that the command recalls may not exist.
    sources: Mapping[str, Path] = field(default_factory=dict)
    # The same files as the author names them in options and front matter: `guide/setup.md`.
    source_names: Mapping[str, str] = field(default_factory=dict)
    modified: Mapping[str, str] = field(default_factory=dict)
    # The date of each source's last commit at the time of the build. None means that git has not been asked.
    committed: Mapping[str, str] | None = None
    without_trail: frozenset[str] = frozenset()
    # The names of the blocks that each page turns off.
    without_blocks: Mapping[str, frozenset[str]] = field(default_factory=dict)
    # Whether links name folders (`guide/`) or files (`guide/index.html`); None leaves it to the site's links.
    directory_urls: bool | None = None
    project: Project | None = None
    recalled: Recalled | None = None

    def page_from(self, source: str) -> str | None:
        """The page that is built from a source, named from the sources' folder or from the working folder."""
        name, path = source.strip().replace("\\", "/").removeprefix("./"), Path(source).resolve()
        named = (id_ for id_, own in self.source_names.items() if own == name)
        typed = (id_ for id_, own in self.sources.items() if own.name == path.name and own.resolve() == path)
        return next(named, None) or next(typed, None)


def pages_in(items: Iterable[NavItem]) -> Iterable[str]:
    for item in items:
        if item.page:
            yield item.page
        yield from pages_in(item.children)
