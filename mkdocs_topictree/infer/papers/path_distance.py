"""What the two papers read from paths and pages: path distance, link type and entry pages.

`liu-yang` is Liu and Yang, "Mining Web Site's Topic Hierarchy" (WWW 2005). `link-type` is a later paper's
refinement of it, which tells upward links from the rest.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ... import urls
from ...site import Site
from ...site.pages import Page

# The paper names the signs of an entry page but gives no thresholds; these are ours.
_ENTRY_NAMES = frozenset({"index", "default", "home", "main"})
_MANY_LINKS = 10
_MOST_TEXT_FOR_LINK_TEXT = 2


class Fork(NamedTuple):
    """Where the paths of a link's source and target part, in the papers' letters.

    The distances are plain arithmetic, so that they also work on arrays of `k` and `m`.
    """

    k: int  # the first position at which the tokens differ, counted from 1
    n: int  # the number of the source's tokens
    m: int  # the number of the target's tokens

    @classmethod
    def between(cls, source: Sequence[str], target: Sequence[str]) -> "Fork":
        shared = 0
        while shared < min(len(source), len(target)) and source[shared] == target[shared]:
            shared += 1
        return cls(shared + 1, len(source), len(target))

    @property
    def is_upward(self) -> bool:
        return (self.k == self.m) & (self.m < self.n)

    @property
    def liu_yang_distance(self) -> float:
        return 1 - 2 * (self.k - 1) / (self.m + self.n)

    @property
    def link_type_distance(self) -> float:
        """1 for an upward link, else 1 - 2k / (m + n + 2)."""
        return 1 - (1 - self.is_upward) * 2 * self.k / (self.m + self.n + 2)


def path_tokens(site: Site) -> dict[str, tuple[str, ...]]:
    """Each page's folders and file name, led in a mirror of several domains by its sub-domain labels."""
    labels = _subdomain_labels(site.mounts)
    tokens = {}
    for page_id in site.tree_pages:
        url, folder = site.mount_of(page_id)
        tokens[page_id] = (*labels[url], *page_id.removeprefix(folder).split("/"))
    return tokens


def _subdomain_labels(mounts: Mapping[str, str]) -> dict[str, list[str]]:
    """Each domain's labels, the most general first, without those that they all share."""
    domains = {url: urls.split_url(url)[0].partition(":")[0].split(".")[::-1] for url in mounts}
    shared = Fork.between(min(domains.values()), max(domains.values())).k - 1
    return {url: labels[shared:] for url, labels in domains.items()}


def is_entry_page(page: Page) -> bool:
    """Whether a page opens a topic, by two of three signs: its name, many links, and little other text.

    Only the main content counts, since a sidebar would give every page the last two.
    """
    name = urls.without_suffix(page.id).rpartition("/")[2].lower()
    links = [link for bundle in page.bundles if bundle.in_body for link in bundle.links()]
    has_many_links = len({link.address for link in links}) >= _MANY_LINKS
    link_text = sum(len(link.text) for link in links)
    has_little_text = page.text_length - link_text < _MOST_TEXT_FOR_LINK_TEXT * link_text
    return sum((name in _ENTRY_NAMES, has_many_links, has_little_text)) >= 2
