"""Pages that are better known in the tree by another name than their title."""

import re
from collections import Counter
from collections.abc import Mapping

from ... import urls
from ...layout.title import letters
from ...site import Site
from ..evidence.gather import Evidence
from ..evidence.listings import plain_name
from ..stated.claims import Attachment

_PAGE_WORD = re.compile(r"(?<![^\W_])(?!index|start|offset)([^\W\d_]{4,8})[-_/=]?\d+$")
_IN_DATE = re.compile(r"(?:^|/)(?:19|20)\d\d(?:/\d\d?){0,2}$")
_KIND_FIRST = re.compile(r"([^:：]+)(?:: |：)(.+)")
_BEFORE_TAIL = re.compile(r" [|\-–—·•»«›/] ")
_FEWEST_OF_A_KIND = 3


def inferred_labels(evidence: Evidence, attachments: Mapping[str, Attachment]) -> dict[str, str]:
    pages, labels = evidence.site.pages, _without_additions(evidence.site)
    # Where most pages are titled with the site's name, and have no heading to go by, only their paths differ.
    nameless = [id_ for id_, page in evidence.site.tree_pages.items() if page.title == evidence.site.name]
    if len(nameless) > max(_FEWEST_OF_A_KIND, len(evidence.site.tree_pages) // 2):
        labels |= {id_: urls.name_as_title(urls.page_stem(id_).rpartition("/")[2]) for id_ in nameless}
    # A page that stands for a section of a sidebar is called what the section is, not "Overview".
    for page_id in {attachment.parent for attachment in attachments.values()} - {evidence.site.home}:
        place = evidence.menus.firm_place(page_id)
        label = place.section_label if place else None
        if label and plain_name(label) != plain_name(pages[page_id].title):
            labels[page_id] = label
    # The years and months of an archive may all repeat one title. Their numbers tell them apart in any language,
    # while the words of a path may be foreign to the reader or a machine's.
    echoes = {
        id_: own.parent
        for id_, own in attachments.items()
        if pages[id_].title == pages[own.parent].title and id_ not in evidence.first_pages
    }
    sizes = Counter(echoes.values())
    for page_id, parent in echoes.items():
        if _IN_DATE.search(urls.page_stem(page_id)) and (
            sizes[parent] > 1 or parent in echoes or page_id in sizes
        ):
            labels.setdefault(page_id, urls.page_stem(page_id).rpartition("/")[2])
    # Under its list, a later page needs only its number, with the site's own word for "page".
    numbers = Counter[str]()
    for page_id in sorted(evidence.first_pages, key=lambda id_: (len(id_), id_)):
        numbers[first := evidence.first_pages[page_id]] += 1
        word = _PAGE_WORD.search(urls.page_stem(page_id).removeprefix(urls.page_stem(first)))
        if page_id in attachments and attachments[page_id].parent == first:
            labels[page_id] = f"{word[1].capitalize() if word else ''} {numbers[first] + 1}".strip()
    return labels


def _without_additions(site: Site) -> dict[str, str]:
    """Titles without the kind of page before them, as in "Tag: soil", or the categories after them.

    The links to a page say which part is its name. For a kind, the page's path may say so too.
    """
    titles = {id_: page.title for id_, page in site.tree_pages.items() if id_ != site.home}
    kinds = {id_: found for id_, title in titles.items() if (found := _KIND_FIRST.fullmatch(title))}
    starts = {
        id_: [title[: dash.start()] for dash in _BEFORE_TAIL.finditer(title)][::-1]
        for id_, title in titles.items()
        if title != site.pages[id_].heading and _BEFORE_TAIL.search(title)
    }
    texts = {text for id_, own in starts.items() for text in (titles[id_], *own)}
    texts.update(text for found in kinds.values() for text in found.group(0, 2))
    bundles = {bundle for page in site.tree_pages.values() for bundle in page.bundles} if texts else ()
    links = (link for bundle in bundles if not texts.isdisjoint(bundle.texts) for link in bundle.links())
    called = {(site.page_at(link.address), link.text) for link in links if link.text in texts}

    labels = {
        id_: next((text for text in (titles[id_], *own) if (id_, text) in called), titles[id_])
        for id_, own in starts.items()
    }
    named = {
        id_: found
        for id_, found in kinds.items()
        if (id_, found[0]) not in called
        and ((id_, found[2]) in called or letters(urls.page_stem(id_)).endswith(letters(found[2]) or "/"))
    }
    sizes, agreeing = (Counter(found[1] for found in each.values()) for each in (kinds, named))
    for id_, found in kinds.items():
        if agreeing[found[1]] >= max(_FEWEST_OF_A_KIND, 0.7 * sizes[found[1]]):
            labels[id_] = found[2]
    return labels
