"""A small site for the map's tests, and an independent reading of a map."""

from urllib.parse import unquote, urljoin, urlsplit

from sites import links, page, soup

MAP = '[data-topictree="map"]'
PLACEHOLDER = '<div data-topictree="map"></div>'

KITCHEN = {
    "": "Kitchen",
    "baking/": "Baking",
    "baking/bread/": "Bread",
    "baking/bread/rye/": "Rye loaf",
    "baking/bread/sourdough/": "Sourdough",
    "baking/creme/": "Crème Brûlée",
    "soups/": "Soups",
    **{f"soups/{number:02}/": f"Soup number {number}" for number in range(1, 13)},
    "about/": "About",
}


def folder_site(titles=KITCHEN, *, heads=None, lang="en"):
    """An index page in each folder, which lists the folders directly below it."""
    files = {}
    for folder, title in titles.items():
        below = [
            (other.removeprefix(folder), name) for other, name in titles.items() if _above(other) == folder
        ]
        head = (heads or {}).get(folder, "")
        files[folder + "index.html"] = page(title, links(*below), head=head, lang=lang)
    return files


def _above(folder):
    return folder[: folder.rfind("/", 0, -1) + 1] if folder else None


def description(text):
    return f'<meta name="description" content="{text}">'


def file_at(root, source, href):
    """The file that a static host serves for a link on the page `source`, or None."""
    path = unquote(urlsplit(urljoin(f"/{source}", href)).path).lstrip("/")
    tries = [path, f"{path}.html", f"{path.rstrip('/')}/index.html".lstrip("/")]
    return next((file for file in tries if (root / file).is_file()), None)


def listed(root, map_file):
    """Each page that one page of a map lists, with the nearest page that it is nested under."""
    found = {}
    for link in soup(root / map_file).select(f"{MAP} li > a:first-child"):
        above = (item.find(True) for item in link.parent.find_parents("li"))
        parent = next((file_at(root, map_file, tag["href"]) for tag in above if tag.name == "a"), None)
        found[file_at(root, map_file, link["href"])] = parent
    return found


def dead_references(root, file):
    """The links and assets of a page, within the site, that lead to no file or to no element."""
    dead = []
    for tag in soup(root / file).select("[href], [src], [data-links]"):
        written = tag.get("href") or tag.get("src") or tag.get("data-links") or ""
        if urlsplit(written).scheme:
            continue
        target, fragment = file_at(root, file, written), unquote(urlsplit(written).fragment)
        if target is None or (fragment and soup(root / target).find(id=fragment) is None):
            dead.append(written)
    return dead
