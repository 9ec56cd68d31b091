"""The parents, labels and order of a nav that the author wrote."""

from dataclasses import dataclass, field

from ...site import BuildFacts, Site, Tree
from .claims import Attachment


@dataclass
class WrittenNav:
    claims: dict[str, Attachment] = field(default_factory=dict)
    implied: dict[str, Attachment] = field(default_factory=dict)
    # In the nav's order. A page that is listed twice keeps its first place.
    labels: dict[str, str] = field(default_factory=dict)


def written_nav(site: Site, facts: BuildFacts) -> WrittenNav:
    written = WrittenNav()
    homes = {nav.home for nav in facts.navs} | {site.home}
    for nav in facts.navs:
        top = Attachment(nav.home if nav.home in site.tree_pages else site.home, "nav")
        waiting = [(item, top) for item in reversed(nav.items)]
        while waiting:
            item, attachment = waiting.pop()
            page_id = item.page
            if page_id is not None and page_id in site.tree_pages:
                if item.is_listed and page_id not in written.labels:
                    written.labels[page_id] = item.title
                    if page_id not in homes:
                        (written.implied if item.is_implied else written.claims)[page_id] = attachment
                below = Attachment(page_id, "nav")
            else:
                below = Attachment(attachment.parent, "nav", (*attachment.groups, item.title))
            waiting += [(child, below) for child in reversed(item.children)]
    return written


def locked_against_nav(site: Site, tree: Tree, facts: BuildFacts) -> dict[str, Attachment]:
    """The written nav's place for each page that the lock file puts elsewhere. The sidebar shows the nav's."""
    claims = written_nav(site, facts).claims if tree.locked else {}
    locked = ((id_, claim) for id_, claim in claims.items() if id_ in tree.locked)
    return {id_: claim for id_, claim in locked if tree.place(id_) != (claim.parent, claim.groups)}
