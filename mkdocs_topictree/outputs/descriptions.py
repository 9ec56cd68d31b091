"""What a list of pages says of each."""

from collections import Counter

from ..site import Site

_LONGEST_DESCRIPTION = 200


def own_descriptions(site: Site) -> dict[str, str]:
    """The descriptions that may be quoted, that one page alone has, and that say more than its title."""
    uses = Counter(page.description for page in site.tree_pages.values())
    return {
        page.id: _shortened(page.description)
        for page in site.tree_pages.values()
        if uses[page.description] == 1
        and page.id not in site.kept_back.unquoted
        # MkDocs writes "None" where the site has no description.
        and page.description not in ("", "None", page.title, page.head_title, site.name)
    }


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_DESCRIPTION else text[: _LONGEST_DESCRIPTION - 1].rstrip() + "…"
