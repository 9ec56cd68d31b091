"""What a builder knows that its output does not show.

The MkDocs plugin and the Sphinx extension supply it, and the command finds it in the record that they leave.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from ..messages import Notice
from ..options import Options, Trait, names_with, values_of
from .terms import PageTerms
from .tree import Tree

Builder = Literal["mkdocs", "sphinx"]

_URL_ADVICE = {
    None: "Give it with --base-url https://example.org/.",
    "mkdocs": "Set site_url in mkdocs.yml.",
    "sphinx": "Set html_baseurl in conf.py.",
}


class NavItem(Struct, frozen=True, omit_defaults=True):
    """An entry of a nav that the author wrote: a page's id, a section, a section that is a page itself, or a link."""

    title: str
    page: str | None = None
    children: tuple["NavItem", ...] = ()
    link: str = ""
    is_implied: bool = False  # for a blog's post, which the builder puts here, and a term may put elsewhere
    is_listed: bool = True  # False for a page that only heads a list of its own, and has no place in the nav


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

    tree: Tree | None  # None if a later render has amended it, with options that were not recorded
    options: Options  # those that gave the tree
    fingerprints: Mapping[str, str]
    # Why the tree cannot hold, whatever the pages are like.
    outdated: Notice | None = None

    def was_made_with(self, options: Options, *traits: Trait) -> bool:
        """Whether the options that have any of the traits are as they were in the build."""
        return values_of(options, names_with(*traits)) == values_of(self.options, names_with(*traits))


def _recorded_as(key: str) -> Any:
    """A field with a value for some pages, which the build's record keeps under `key` for those of the tree."""
    return field(default_factory=dict, metadata={"key": key})


@dataclass(frozen=True)
class BuildFacts:
    """All keys are page ids."""

    navs: tuple[Nav, ...] = ()
    # The menus were made from folders or from our own tree, so they are no evidence.
    automatic_nav: bool = False
    # Trees whose places hold: each language's if the theme's nav was made from it, or one whose lock file is lost.
    published_trees: tuple[Tree, ...] = ()
    # `parent:` in front matter: an id where the plugin could resolve it, else the text as written.
    parents: Mapping[str, str] = _recorded_as("parent")
    titles: Mapping[str, str] = _recorded_as("title")
    # `breadcrumb_title:` in front matter.
    labels: Mapping[str, str] = _recorded_as("label")
    terms: Mapping[str, PageTerms] = _recorded_as("terms")
    # Files to open or to date. Those that the command recalls may not exist.
    sources: Mapping[str, Path] = field(default_factory=dict)
    # The same files as the author names them in options and front matter: `guide/setup.md`.
    source_names: Mapping[str, str] = _recorded_as("source")
    modified: Mapping[str, str] = _recorded_as("modified")
    # The date of each source's last commit at the time of the build. None means that git has not been asked.
    committed: Mapping[str, str] | None = field(default=None, metadata={"key": "committed"})
    wants_trail: Mapping[str, bool] = _recorded_as("trail")
    # The pages that a plugin or a hook keeps out of the nav.
    hidden_from_nav: Mapping[str, bool] = _recorded_as("hidden_from_nav")
    # The pages that the builder's settings keep out of sitemap.xml, where its own file may not show that.
    not_in_sitemap: Mapping[str, bool] = _recorded_as("not_in_sitemap")
    # The names of the blocks that each page turns off.
    without_blocks: Mapping[str, frozenset[str]] = _recorded_as("without_blocks")
    # Whether links name folders (`guide/`) or files (`guide/index.html`); None leaves it to the site's links.
    directory_urls: bool | None = None
    project: Project | None = None
    recalled: Recalled | None = None

    @property
    def without_trail(self) -> frozenset[str]:
        return frozenset(id_ for id_, is_wanted in self.wants_trail.items() if not is_wanted)

    @property
    def url_advice(self) -> str:
        """A sentence on where to give the site's URL."""
        return _URL_ADVICE[self.project.builder if self.project else None]

    def page_from(self, source: str) -> str | None:
        """The page that is built from a source, named from the sources' folder or from the working folder."""
        name, path = source.strip().replace("\\", "/").removeprefix("./"), Path(source).resolve()
        named = (id_ for id_, own in self.source_names.items() if own == name)
        typed = (id_ for id_, own in self.sources.items() if own.name == path.name and own.resolve() == path)
        return next(named, None) or next(typed, None)


# The key of each field in a page's row of the record.
PAGE_FACTS: dict[str, str] = {own.name: own.metadata["key"] for own in fields(BuildFacts) if own.metadata}


def pages_in(items: Iterable[NavItem]) -> Iterable[str]:
    for item in items:
        if item.page:
            yield item.page
        yield from pages_in(item.children)
