"""Rendering one page in a small site, and reading the trail that it gets."""

import json

from sites import BASE_URL, links, page, soup, topictree

TRAIL = 'nav[data-topictree="breadcrumbs"]'
MAP_LINK = 'a[data-topictree="map-link"]'
LEAF = "guide/leaf.html"


def small_site(leaf=None):
    """Home, a guide, and under it the page that a test is about."""
    return {
        "index.html": page("Home", links(("guide/", "Guide"))),
        "guide/index.html": page("Guide", links(("leaf.html", "Leaf"))),
        LEAF: page("Leaf") if leaf is None else leaf,
    }


def render(root, *flags, status=0):
    return topictree("render", root, "--base-url", BASE_URL, *flags, status=status)


def crumbs(file):
    """The text and link of each item of our trail."""
    items = soup(file).select(f"{TRAIL} li")
    return [(item.get_text(), item.a["href"] if item.a else None) for item in items]


def breadcrumb_lists(file):
    """Every BreadcrumbList in a page's JSON-LD, however deep it lies."""
    found = []

    def note(data):
        if data.get("@type") == "BreadcrumbList":
            found.append(data)
        return data

    for script in soup(file).select('script[type="application/ld+json"]'):
        json.loads(script.string, object_hook=note)
    return found


def without_sitemap(files):
    return {path: content for path, content in files.items() if not path.startswith("sitemap.xml")}
