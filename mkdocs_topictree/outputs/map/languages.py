"""The branches of the tree that are translations, and what each language calls itself."""

from typing import NamedTuple

from ...site import Site, Tree
from ...site.tree import Node
from ..words import language_name, language_tag


class Language(NamedTuple):
    tag: str
    name: str  # empty for a language that is unknown


def translations(site: Site, tree: Tree) -> dict[str, Language]:
    """By the id of each translation's top: its home page, or the group that has its folder's name."""
    home_tag = language_tag(site.pages[site.home].lang)
    tags = {node.id: tag for node in tree.nodes if (tag := _tag(site, tree, node, home_tag))}
    languages = [tag.partition("-")[0].lower() for tag in [home_tag, *tags.values()]]
    return {
        top: Language(tag, language_name(tag, in_full=languages.count(tag.partition("-")[0].lower()) > 1))
        for top, tag in tags.items()
    }


def _tag(site: Site, tree: Tree, node: Node, home_tag: str) -> str:
    if node.id in tree.language_homes and node is not tree.home:
        tag = language_tag(site.pages[node.id].lang)
        # Some builders leave the main language's `lang` on every page, or set none.
        return (
            tag if tag not in ("", home_tag) else language_tag(node.id.rpartition("/")[0].rpartition("/")[2])
        )
    if node.kind == "group" and node.parent == site.home:
        tags = {language_tag(site.pages[child.id].lang) for child in tree.children[node.id] if child.url}
        folder = language_tag(node.title).lower()
        return next(
            (tag for tag in sorted(tags - {home_tag}) if f"{tag.lower()}-".startswith(f"{folder}-")), ""
        )
    return ""
