"""The file in which a build leaves its options, facts and tree for the command.

It is published with the site. So it names only pages of the tree, and no path above the project.
"""

import hashlib
import os.path
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from ..markup.marks import ASSET_FOLDER, GENERATED_FILE
from .build_facts import Builder, Nav
from .pages import Page
from .tree import Tree
from .tree_json import check_nodes, load_json

RECORD = ASSET_FOLDER + "build.json"
ABOUT = f"{GENERATED_FILE}, so that its command sees this site as the build did."
ADVICE = "Build the site again, or delete that file to read the site without the build's settings."


class BuildRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Paths count from the project's folder."""

    about: str
    format: Literal[1]
    builder: Builder
    config: str
    source_dir: str
    options: dict[str, Any]  # the public ones that differ from their defaults
    excluded: tuple[str, ...]  # the digest of each id
    lock_digest: str | None
    navs: tuple[Nav, ...]
    automatic_nav: bool
    directory_urls: bool | None
    pages: dict[
        str, dict[str, Any]
    ]  # `fingerprint` and `PAGE_FACTS`, by id, or by its digest if it is kept back
    tree: Tree
    amended: bool = False  # a later render has taken pages out, and put its own tree here

    def column(self, key: str) -> dict[str, Any]:
        """The value of each page that has one."""
        return {id_: row[key] for id_, row in self.pages.items() if row.get(key, "") != ""}


def load_record(folder: Path) -> BuildRecord | None:
    """The record in a site's folder, or None if no build left one. Raises InputError."""
    file = folder / RECORD
    if not os.path.isfile(file):  # noqa: PTH113
        return None
    record = load_json(file, BuildRecord, "a build's record", ADVICE)
    check_nodes(file, record.tree.nodes, ADVICE)
    return record


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def id_digest(page_id: str) -> str:
    return digest(os.fsencode(page_id))


def file_digest(file: str) -> str | None:
    """The digest of a text file, whichever line ends git gave it. None if it cannot be read."""
    try:
        return digest(Path(file).read_bytes().replace(b"\r\n", b"\n"))
    except OSError:
        return None


def fingerprint(page: Page) -> str:
    """A digest of a page's title and links, and one of the parents that it states. A minifier changes neither.

    The first release recorded only the first, so compare with `startswith`.
    """
    addresses = {address for bundle in page.bundles for address in bundle.addresses if address is not None}
    crumbs = [crumb.address for trail in page.trails if trail.kind == "jsonld" for crumb in trail.crumbs]
    parts = [page.head_title, *sorted(addresses)], map(repr, [page.parent_hint, page.up, *crumbs])
    return "".join(digest("\n".join(part).encode(errors="replace")) for part in parts)
