"""Resolving links as a browser does, and spelling ours."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from urllib.parse import quote, unquote

from ada_url import URL, join_url

INDEX_NAMES = ("index.html", "index.htm")

# Links are resolved before the site's URL is known, against a stand-in. Its folders are all named differently,
# so that a link which climbs out of the site shows how far it climbed.
_ORIGIN = "https://topictree.invalid"
_FOLDERS = [f"~topictree{level}" for level in range(8)]
_ROOT = f"{_ORIGIN}/{'/'.join(_FOLDERS)}/"
_CLIMBED = re.compile(r"/(?:~topictree\d/)+")
# Most links need no escaping and hold no dot segments past their start, and joining them by hand is far quicker.
_NAME = r"[\w~-][\w.~%!$&()*+,;=@-]*+"
_PATH = rf"{_NAME}(?:/{_NAME})*+/?"
_FRAGMENT = r"(?:#([\w.~%!$&()*+,;=@:/?\[\]-]*+))?"
_PLAIN_HREF = re.compile(rf"((?:\.\./)*+)({_PATH}){_FRAGMENT}", re.ASCII)
_PLAIN_BASE = re.compile(rf"(?:{_PATH})?", re.ASCII)
_LONGEST_PLAIN_CLIMB = 16
_LABEL = r"[a-z][a-z0-9]*+(?:-[a-z0-9]++)*+"
_PLAIN_URL = re.compile(
    rf"(https?://(?:{_LABEL}\.)++[a-z]{{2,6}}/(?:{_PATH})?(?:\?[\w.~%!$&()*+,;=@:/-]++)?){_FRAGMENT}",
    re.ASCII,
)
_NEEDS_ESCAPE = re.compile(r"[^\w./~-]", re.ASCII)
# Also `*` and `:`, but a host's rule can name those only as wildcards.
_SENT_BARE = re.compile("|".join(f"%{ord(mark):02X}" for mark in "!$&'()+,;=@[]"), re.IGNORECASE)
_EXTENSION = re.compile(r"\.(7z|[a-z][a-z0-9]{0,7})$", re.IGNORECASE)
# These end a link that was meant for a page: an unconverted source, or a domain or address with no scheme.
_PAGE_EXTENSIONS = frozenset({"html", "htm", "md", "rst", "adoc", "com", "org", "net", "io", "dev", "edu"})


def is_html(path: str) -> bool:
    return path[-5:].lower().endswith((".html", ".htm"))


def without_suffix(path: str) -> str:
    return path[: path.rfind(".")] if is_html(path) else path


def folder_of(path: str) -> str:
    """`guide/` for `guide/a.html`, and the empty string at the root."""
    return path[: path.rfind("/") + 1]


def folders_holding(paths: Iterable[str]) -> set[str]:
    """Every folder below the root that holds one of the paths, at any depth."""
    folders = set(map(folder_of, paths))
    return {folder[: at + 1] for folder in folders for at, letter in enumerate(folder) if letter == "/"}


def differing_folders(one: str, other: str) -> tuple[str, str]:
    """What is left of two paths when their common ending is cut off: `a/` and `b/c/` for `a/x` and `b/c/x`."""
    old, new = one.split("/"), other.split("/")
    if old[-1] != new[-1]:
        return one, other
    while old and new and old[-1] == new[-1]:
        old, new = old[:-1], new[:-1]
    return "".join(f"{name}/" for name in old), "".join(f"{name}/" for name in new)


def shared_start(texts: Sequence[str]) -> str:
    """As `os.path.commonprefix`, which Python 3.15 deprecates."""
    first, last = min(texts, default=""), max(texts, default="")
    return next((first[:at] for at, letter in enumerate(first) if letter != last[at]), first)


def is_index(path: str) -> bool:
    return path.rpartition("/")[2].lower() in INDEX_NAMES


def page_stem(path: str) -> str:
    """A page's path without what marks it as a file: `a/b` for `a/b.html` and for `a/b/index.html`."""
    return folder_of(path).removesuffix("/") if is_index(path) else without_suffix(path)


def names_other_file(path: str) -> bool:
    """Whether a path names a download, an image or the like, as opposed to a page."""
    extension = _EXTENSION.search(path)
    return extension is not None and extension[1].lower() not in _PAGE_EXTENSIONS


def is_section_page(first: str, others: Sequence[str]) -> bool:
    """Whether a section's first entry is the index of a folder that holds most of the section's other pages."""
    if not is_index(first) and not first.endswith("README.html"):
        return False
    folder = folder_of(first)
    return 2 * sum(page_id.startswith(folder) for page_id in others) > len(others)


def is_absolute(address: str) -> bool:
    return address.startswith(("https://", "http://"))


def encode_path(path: str) -> str:
    """A file's path as it stands in a URL, escaped as MkDocs does it. A colon so never reads as a scheme."""
    return quote(path, errors="surrogateescape") if _NEEDS_ESCAPE.search(path) else path


def decode_path(path: str) -> str:
    """The file path that a URL's path names. `%2F` stays, since it separates nothing."""
    if "%" not in path:
        return path
    return "/".join(unquote(part, errors="surrogateescape").replace("/", "%2F") for part in path.split("/"))


def as_typed(path: str) -> str:
    """An encoded path with the punctuation bare that a browser sends bare, unless a link escapes it."""
    return _SENT_BARE.sub(lambda found: unquote(found[0]), path)


def resolve(base: str, href: str) -> tuple[str, str] | None:
    """The address and fragment that `href` names from the address `base`; None unless it is a web link."""
    return resolver(base)(href)


@lru_cache(maxsize=64)
def resolver(base: str) -> Callable[[str], tuple[str, str] | None]:
    """`resolve` for many links from one address."""
    names = base.split("/")[:-1]
    # Where each run of `../` leads.
    starts = {
        "../" * up: "/".join([*names[: len(names) - up], ""])
        for up in range(min(len(names), _LONGEST_PLAIN_CLIMB) + 1 if _PLAIN_BASE.fullmatch(base) else 0)
    }

    def resolved(href: str) -> tuple[str, str] | None:
        if plain := _PLAIN_HREF.fullmatch(href):
            climb, path, fragment = plain.groups("")
            if climb in starts:
                return starts[climb] + path, fragment
        return _parsed(base, href)

    return resolved


def _parsed(base: str, href: str) -> tuple[str, str] | None:
    if plain := _PLAIN_URL.fullmatch(href):
        return plain[1], plain[2] or ""
    if not is_absolute(base):
        base = (_ORIGIN if base.startswith("/") else _ROOT) + base
    try:
        url, _, fragment = join_url(base, href).partition("#")
    except ValueError:
        return None
    if url.startswith(_ROOT):
        relative = url[len(_ROOT) :]
        return ("./" + relative if relative.startswith("/") or is_absolute(relative) else relative), fragment
    if not url.startswith(_ORIGIN + "/"):
        return (url, fragment) if is_absolute(url) else None
    # `/..//x` comes out as `//x`, which would read as a domain.
    path = "/" + url[len(_ORIGIN) :].lstrip("/")
    if climbed := _CLIMBED.match(path):
        path = "../" * (len(_FOLDERS) + 1 - climbed[0].count("/")) + path[climbed.end() :]
    return path, fragment


def join(base_url: str, address: str) -> str:
    """The absolute URL of an address on the site at `base_url`."""
    if _PLAIN_URL.fullmatch(address):
        return address
    is_complete = is_absolute(address) or address.startswith("/")
    return join_url(base_url, address if is_complete else "./" + address)


def site_url(text: str) -> str | None:
    """A site's URL in normal form, ending in a slash; None if the text is no such URL."""
    try:
        url = URL(text)
    except ValueError:
        return None
    if url.protocol not in ("http:", "https:"):
        return None
    path = folder_of(url.pathname) if is_index(url.pathname) else url.pathname
    return f"{url.protocol}//{url.host}{path.rstrip('/')}/"


def split_url(url: str) -> tuple[str, str]:
    """The domain, without any `www.`, and the path of an absolute URL in normal form."""
    domain, _, path = url.partition("?")[0].partition("://")[2].partition("/")
    return domain.removeprefix("www."), "/" + path


def relative_url(source: str, target: str) -> str:
    """The way from one encoded path to another, both counted from the same root."""
    folders, parts = source.split("/")[:-1], target.split("/")
    shared = 0
    while shared < min(len(folders), len(parts) - 1) and folders[shared] == parts[shared]:
        shared += 1
    return "../" * (len(folders) - shared) + "/".join(parts[shared:]) or "./"


@dataclass(frozen=True)
class UrlStyle:
    """How a site spells its links."""

    index: Literal["folder", "bare", "file"] = "folder"  # guide/, guide or guide/index.html
    suffix: bool = True  # a.html, as opposed to a
    # Links start with a slash, as a page's address may lack the one from which relative links would count.
    from_root: bool = False

    def spell(self, path: str) -> str:
        """The encoded path by which this site would link to a file."""
        if path.rpartition("/")[2] in INDEX_NAMES:
            if self.index != "file":
                path = folder_of(path) if self.index == "folder" else folder_of(path).removesuffix("/")
        elif not self.suffix:
            path = path.removesuffix(".html")
        return encode_path(path)


def name_as_title(name: str) -> str:
    """`Getting started` for a file or folder named `getting-started`."""
    words = " ".join(re.split(r"[-_\s]+", name)).strip() or name
    return (words.capitalize() if words.islower() else words).encode(errors="replace").decode()
