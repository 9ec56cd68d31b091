"""The parents that a vault states in its notes' fields, or by keeping a hub note for each folder."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from .labels import Claim, Parent, settle
from .site_list import Recipe
from .vault import HOME_PAGE, MARKDOWN_LINK, WIKI_LINK, Vault


def vault_parents(vault: Vault, recipe: Recipe) -> dict[str, Parent]:
    claims = _field_claims(vault, recipe.fields) if recipe.fields else _hub_claims(vault, recipe)
    return settle(claims, HOME_PAGE, recipe.unlabelled)


def _field_claims(vault: Vault, fields: tuple[str, ...]) -> Iterator[Claim]:
    names = "|".join(map(re.escape, fields))
    # A field's value is the rest of its line, and any list of links right below.
    field = re.compile(
        rf"^[-_*> \t]*(?:{names})[*_]*[ \t]*:(.*(?:\n[ \t]*- *[\"']?\[.*[])][\"']?[ \t]*$)*)",
        re.IGNORECASE | re.MULTILINE,
    )
    for note, text in vault.notes.items():
        for value in field.findall(text):
            linked = [link["note"].lstrip("[\"' ") for link in WIKI_LINK.finditer(value)]
            linked += [unquote(link["note"]) for link in MARKDOWN_LINK.finditer(value)]
            for name in filter(None, linked):
                page = vault.target(note, name)
                yield vault.page_of[note], Parent(page) if page else None
            # Words beside a link may name a second parent, or cast doubt on the first.
            if linked and re.search(r"\w", MARKDOWN_LINK.sub("", WIKI_LINK.sub("", value))):
                yield vault.page_of[note], None


def _hub_claims(vault: Vault, recipe: Recipe) -> Iterator[Claim]:
    """Each note under the hub of the nearest folder that has one."""
    for note, page in vault.page_of.items():
        folders = PurePosixPath(note).parents[:-1]
        hubs = [hub.format(path=folder, name=folder.name) for folder in folders for hub in recipe.hubs]
        if hub := next((hub for hub in hubs if hub in vault.notes and hub != note), None):
            yield page, Parent(vault.page_of[hub])
        elif recipe.home_is_hub:
            yield page, Parent(HOME_PAGE)
