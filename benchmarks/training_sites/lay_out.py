"""Writing one site's folder: `published/`, `blind/` and `truth.json`."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from .blind import blind_copy, linked_share, pages_with_trails
from .html_labels import other_categories, stated_parents
from .labels import Parent
from .pages import Pages
from .site_list import Recipe, SiteError
from .sources import Files, read_files
from .vault import HOME_PAGE, Vault
from .vault_labels import vault_parents
from .vault_pages import vault_pages

TRUTH = "truth.json"


@dataclass(frozen=True)
class LabelledSite:
    pages: Pages
    parents: dict[str, Parent]
    also: dict[str, list[str]] = field(default_factory=dict)


def labelled_site(recipe: Recipe, clones: str | None) -> LabelledSite:
    """The site's pages as published, with their labels. Raises SiteError."""
    files = read_files(recipe, clones)
    if recipe.home not in files:
        raise SiteError(f"It has no {recipe.home}. Check `folder` and `home`.")
    if recipe.kind == "vault":
        vault = Vault(files, recipe.home)
        pages = Pages(vault_pages(vault, recipe.fields), msgspec.structs.replace(recipe, home=HOME_PAGE))
        return LabelledSite(pages, vault_parents(vault, recipe))
    pages = Pages(files, recipe)
    parents = stated_parents(pages)
    return LabelledSite(pages, parents, other_categories(pages, parents))


def lay_out(name: str, recipe: Recipe, destination: Path, clones: str | None) -> str:
    """Writes the site into its folder in `destination`, and gives a line about it. Raises SiteError."""
    site = labelled_site(recipe, clones)
    if not site.parents:
        raise SiteError("Its rule gives no page a parent. Check `base_url` and the selectors.")
    folder = destination / name
    (folder / TRUTH).unlink(missing_ok=True)  # written last, it shows that the folder is whole
    _write(folder / "published", site.pages.files)
    blind = blind_copy(site.pages)
    linked = linked_share(site.pages, blind, site.parents)
    _write(folder / "blind", blind)
    truth = {
        "name": name,
        "source": recipe.package or f"{recipe.repository}@{recipe.commit}",
        "kind": recipe.kind,
        "family": recipe.family,
        "language": recipe.language,
        "round": recipe.round,
        "home": site.pages.recipe.home,
        "base_url": recipe.base_url,
        "linked": round(linked, 3),
        "parents": site.parents,
        "also": site.also,
    }
    (folder / TRUTH).write_bytes(msgspec.json.format(msgspec.json.encode(truth), indent=1))

    line = (
        f"{len(site.pages.files)} pages, {len(site.parents)} labelled, {linked:.1%} linked from their parent"
    )
    if leaks := pages_with_trails(site.pages, blind):
        return f"{line}; {len(leaks)} blind pages may still show a trail, such as {leaks[0]}"
    return line


def _write(folder: Path, files: Files) -> None:
    if folder.exists():
        shutil.rmtree(folder)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
