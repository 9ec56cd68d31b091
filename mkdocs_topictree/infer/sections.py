"""The rule, shared by navs and sidebars, for when a section counts as a page."""

from collections.abc import Sequence

from .. import urls


def is_section_page(first: str, others: Sequence[str]) -> bool:
    """Whether a section's first entry is the index of a folder that holds most of the section's other pages."""
    if not urls.is_index(first) and not first.endswith("README.html"):
        return False
    folder = urls.folder_of(first)
    return 2 * sum(page_id.startswith(folder) for page_id in others) > len(others)
