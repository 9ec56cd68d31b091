"""Why a file that the user names is not in the tree."""

from .pages import Role
from .site import Site, named_files

_LEFT_OUT = {
    Role.REDIRECT: "it redirects to no page of the site",
    Role.NOT_FOUND: "it is an error page",
    Role.FRAGMENT: "no page links to it, and it is embedded in another or has no title, so it is taken for a fragment",
    Role.COPY: "it is a copy of a page that is left out",
    Role.SEARCH_RESULTS: "it is a page of search results",
    Role.MACHINERY: "it is an app's empty shell, a feed or the source of a nav, and no page for readers",
    Role.UNLISTED: "it is marked noindex and no page links to it. Give it a parent to bring it in",
    Role.PROTECTED: "it is protected by a password",
    Role.MAP: "it is the map that topictree generated",
    Role.EXCLUDED: "the exclude option matches it",
    Role.UNREADABLE: "it could not be read",
}


def why_left_out(site: Site, written: str) -> str | None:
    """A sentence with the reason, or None if the name is not that of an HTML file outside the tree."""
    files = (file for file in named_files(site.locator, written) if site.roles.get(file) in _LEFT_OUT)
    return next((f"{file} is not in the tree: {_LEFT_OUT[site.roles[file]]}." for file in files), None)
