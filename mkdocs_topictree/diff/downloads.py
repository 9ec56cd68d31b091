"""Files that readers fetch and bookmark, as opposed to those that pages are made of."""

import hashlib
import re
from collections.abc import Collection

from .. import urls
from ..errors import reading
from ..markup import marks
from ..site import Site
from ..site.pages import holders

_DOCUMENT = re.compile(
    r"\.(pdf|epub|mobi|docx?|xlsx?|pptx?|od[tsp]|rtf|csv|ics|zip|7z|rar|tgz|tar(\.\w+)?|dmg|exe|msi|deb|rpm|apk|iso)$",
    re.IGNORECASE,
)
# Builders name these by their content, so their addresses come and go with every build.
_PART_OF_A_PAGE = re.compile(r"\.(css|m?js|map|png|jpe?g|gif|webp|avif|svg|ico|woff2?)$", re.IGNORECASE)


def find_downloads(site: Site) -> dict[str, str | None]:
    """Documents, and whatever else a page's content links to, each with a page that links to it."""
    found: dict[str, str | None] = dict.fromkeys(filter(_DOCUMENT.search, site.files))
    for bundle, pages in holders(site.tree_pages.values()).items():
        for link in bundle.links() if bundle.in_body else ():
            file = site.locate(link.address).file
            if file and may_be_download(file) and not found.get(file):
                found[file] = pages[0]
    return found


def may_be_download(path: str) -> bool:
    return not (urls.is_html(path) or marks.is_asset(path) or _PART_OF_A_PAGE.search(path))


def renamed_downloads(old: Site, new: Site, gone: Collection[str], fresh: Collection[str]) -> dict[str, str]:
    """The new path of each file that is known by its bytes and name, or by either where no other shares it."""
    if not gone or not fresh:
        return {}
    sides = [
        {file: (_digest(site, file), file.rpartition("/")[2]) for file in files}
        for site, files in ((old, gone), (new, fresh))
    ]
    renamed = {}
    for part in (slice(2), slice(1), slice(1, 2)):
        sharing: dict[object, tuple[list[str], list[str]]] = {}
        for at, side in enumerate(sides):
            for file, features in side.items():
                sharing.setdefault(features[part], ([], []))[at].append(file)
        for olds, news in sharing.values():
            if len(olds) == len(news) == 1:
                renamed[olds[0]] = news[0]
                del sides[0][olds[0]], sides[1][news[0]]
    return renamed


def _digest(site: Site, file: str) -> str:
    """The digest of a file's bytes. It is empty for a file that is known only from a sitemap."""
    if file not in site.files:
        return ""
    with reading(site.root / file), (site.root / file).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
