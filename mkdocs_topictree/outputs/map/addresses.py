"""Where the map's pages go: inside the site, in its style, and never over a file of the user's."""

import re
from itertools import count

from ... import urls
from ...errors import OptionError
from ...messages import Notice
from ...site import Site

_DEFAULT_NAME = "sitemap"
# In bytes. File systems hold names of 255, and ours gain endings such as `-2.html.gz`. macOS holds paths of 1,024.
_LONGEST_NAME = 230
_LONGEST_PATH = 700
_FILE_SUFFIX = re.compile(r"\.[a-z]{2,4}$", re.IGNORECASE)
# A URL, a drive, a query or a fragment, and whatever else no file name may hold on Windows.
_NOT_IN_A_PATH = re.compile(r'^//|[:?#*<>|"\x00-\x1f]')


def map_file(map_path: str | None, *, as_folder: bool) -> str:
    """The file that the option `map_path` names. Raises OptionError unless that is a page in the site."""
    path = urls.decode_path((map_path or _DEFAULT_NAME).strip()).replace("\\", "/")
    names = [name for name in path.split("/") if name not in ("", ".")]
    is_folder = path.endswith("/")
    is_other_file = not is_folder and not urls.is_html(path) and _FILE_SUFFIX.search(path)
    if not names or ".." in names or is_other_file or _NOT_IN_A_PATH.search(path):
        raise OptionError(
            f"map_path {map_path!r} is not the address of a page inside the site. "
            "Write it like contents/ or about/map.html."
        )
    file = "/".join(names)
    sizes = [len(name.encode(errors="replace")) for name in names]
    if max(sizes) > _LONGEST_NAME or sum(sizes) + len(sizes) > _LONGEST_PATH:
        raise OptionError(
            f"map_path is too long for a file's name: it has {len(file)} characters. "
            "Choose a short one, like contents/ or about/map.html."
        )
    if urls.is_html(path):
        return file
    return file + ("/index.html" if is_folder or as_folder else ".html")


class Addresses:
    """Hands out files for the map's pages, each once. The pages of an earlier run are free again."""

    def __init__(self, site: Site) -> None:
        self._root = site.root.resolve()
        ours = {page.id for page in site.pages.values() if page.is_generated}
        # Some file systems ignore case, and some hosts serve `a.html` and `a/index.html` at one address.
        self._files = {path.lower() for path in site.files if path not in ours}
        self._taken = {urls.page_stem(path) for path in self._files if urls.is_html(path)}
        self._taken |= {
            folder[:-1].lower() for folder in urls.folders_holding(site.files) if not folder.islower()
        }

    def claim(self, wanted: str) -> str:
        """The file `wanted` if it is free, or else the first free one of `name-2`, `name-3` and so on."""
        if not self._has_room(urls.folder_of(urls.page_stem(wanted))):
            raise OptionError(
                f"The map cannot go to {wanted}: on the way there is a file, or a link out of the site. "
                "Choose another map_path."
            )
        numbered = (_with_ending(wanted, f"-{number}") for number in count(2))
        file = wanted if self._is_free(wanted) else next(filter(self._is_free, numbered))
        self.reserve(file)
        return file

    def claim_part(self, first: str, number: int) -> str:
        """A file for a further page of the map that starts at `first`."""
        if not urls.page_stem(first):
            return self.claim(f"{_DEFAULT_NAME}/{number}/index.html")
        return self.claim(_with_ending(first, f"/{number}" if urls.is_index(first) else f"-{number}"))

    def reserve(self, file: str) -> None:
        self._taken.add(urls.page_stem(file.lower()))

    def _is_free(self, file: str) -> bool:
        is_taken = urls.page_stem(file.lower()) in self._taken or (self._root / file).is_dir()
        return not is_taken and self._has_room(urls.folder_of(file))

    def _has_room(self, folder: str) -> bool:
        names = folder.lower().split("/")
        is_blocked = any("/".join(names[:end]) in self._files for end in range(1, len(names)))
        return not is_blocked and (self._root / folder).resolve().is_relative_to(self._root)


def _with_ending(file: str, ending: str) -> str:
    stem = urls.page_stem(file)
    return stem + ending + file[len(stem) :] if stem else f"{_DEFAULT_NAME}{ending}/{file}"


def moved_notice(wanted: str, file: str) -> Notice:
    return Notice(
        f"The site has a page of its own at {wanted}, so the map is at {file}. "
        'Set map_path to move it, or put <div data-topictree="map"></div> in a page to have it there.'
    )
