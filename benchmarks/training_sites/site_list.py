"""The list of sites. The header of `sites.toml` explains each field."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Literal

import msgspec

SITES = Path(__file__).with_name("sites.toml")

Kind = Literal["manual", "blog", "shop", "organisation", "wiki", "course", "vault"]
Commit = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{40}$")]
Name = Annotated[str, msgspec.Meta(pattern="^[a-z0-9][a-z0-9-]*$")]


class SiteError(Exception):
    """A site cannot be laid out as the list describes it."""


class Recipe(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Where one site's files are, and how its labels and its blind copy are made."""

    kind: Kind
    family: str
    language: str
    round: int

    repository: str = ""
    commit: Commit | None = None
    package: str = ""
    folder: str = ""
    skip: tuple[str, ...] = ()
    home: str = "index.html"
    base_url: str = "https://example.org/"
    copies: dict[str, str] = {}
    later_pages: str = r"page/\d+/(?=index\.html$)"

    trail: str = ""
    json_ld: bool = False
    whole_trail: bool = False
    groups: bool = False
    top: str = ""
    menu: str = ""
    menu_item: str = "li"
    menu_pages: str = ""
    children: str = ""
    unlabelled: tuple[str, ...] = ()
    also: str = ""
    also_lists: dict[str, str] = {}
    blind: tuple[str, ...] = ()

    fields: tuple[str, ...] = ()
    hubs: tuple[str, ...] = ()
    home_is_hub: bool = False

    def __post_init__(self) -> None:
        if bool(self.package) == bool(self.repository and self.commit):
            raise ValueError("Give either a repository and its commit, or a package")
        patterns = (*self.skip, *self.unlabelled, *self.copies, *self.also_lists)
        for pattern in (*patterns, self.later_pages, self.menu_pages):
            try:
                re.compile(pattern)
            except re.error as error:
                raise ValueError(f"{pattern} is no regular expression: {error}") from error


def read_list(file: Path) -> dict[str, Recipe]:
    """Each site's recipe, by its name. Raises SiteError."""
    try:
        tables = msgspec.convert(tomllib.loads(file.read_text("utf-8-sig")), dict[Name, object])
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise SiteError(f"{file} is no list of sites: {error}") from error
    recipes = {}
    for name, table in tables.items():
        try:
            recipes[name] = msgspec.convert(table, Recipe)
        except msgspec.ValidationError as error:
            raise SiteError(f"{file}, [{name}]: {error}") from error
    return recipes


def matches(patterns: tuple[str, ...], path: str) -> bool:
    return any(re.search(pattern, path) for pattern in patterns)
