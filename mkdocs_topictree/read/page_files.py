"""Reading the files of many pages: on all CPUs, and only those that changed since they were last read."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace

from ..layout.spots import Spots
from ..layout.templates import Layouts
from ..markup import marks
from ..markup.limits import PastLimitError, page_bytes
from ..site import Detail, LinkBundle, Page, cache
from ..site.readings import Reading
from ..workers import Progress, process_count, run_each
from .page.parse import parse_page


class Unreadable(NamedTuple):
    id: str
    reason: str


class _Unchanged(NamedTuple):
    """The page is the one that was read before, with other things of ours in it."""

    undoing: marks.Undoing | None


def read_page(root: Path, detail: Detail, page_id: str) -> Page | None:
    """None for a file that cannot be read."""
    found = _read_file(root, detail, Layouts(), (page_id, None))
    return found.page if isinstance(found, Reading) else None


def read_pages(
    root: Path,
    ids: list[str],
    detail: Detail,
    layouts: Layouts,
    earlier: Mapping[str, Reading],
    jobs: int | None,
    progress: Progress,
) -> tuple[dict[str, Reading], list[Unreadable]]:
    """Those of the `earlier` readings, made in the same way, serve whose pages are still the same."""
    readings = {id_: earlier[id_] for id_ in ids if id_ in earlier and _is_same(root, earlier[id_])}
    rest = [(id_, earlier[id_].key if id_ in earlier else None) for id_ in ids if id_ not in readings]
    unreadable, shared = [], _SharedBundles(earlier)
    task = partial(_read_file, root.absolute(), detail, layouts)
    processes = process_count(jobs, root, [id_ for id_, _ in rest])
    results = run_each(task, rest, processes=processes, step="Reading", progress=progress)
    for (id_, _), found in zip(rest, results, strict=True):
        if isinstance(found, Unreadable):
            unreadable.append(found)
        elif isinstance(found, _Unchanged):
            readings[id_] = replace(earlier[id_], undoing=found.undoing)
        else:
            readings[id_] = replace(found, page=shared.in_page(found.page))
    return readings, unreadable


def _is_same(root: Path, reading: Reading) -> bool:
    """Found without parsing, which is quicker than starting a worker."""
    with suppress(OSError, PastLimitError):
        return cache.key_of(page_bytes(f"{root}/{reading.page.id}")) == reading.key
    return False


def _read_file(
    root: Path, detail: Detail, layouts: Layouts, page: tuple[str, bytes | None]
) -> Reading | _Unchanged | Unreadable:
    page_id, known_key = page
    try:
        raw = page_bytes(f"{root}/{page_id}")
        undoing = marks.find_undoing(raw)
        original = raw if undoing is None else marks.spliced(raw, undoing.splices)
        if (key := cache.key_of(original)) == known_key:
            return _Unchanged(undoing)
        read, spots = parse_page(page_id, original, detail, layouts)
        return Reading(read, key, spots, undoing)
    except OSError as error:
        return Unreadable(page_id, error.strerror or "cannot be opened")
    except PastLimitError as error:
        return Unreadable(page_id, str(error))
    except MemoryError:
        return Unreadable(page_id, "too large for the memory that is left")


class _SharedBundles:
    """One object for equal bundles, and for equal strings in them. Copies would fill half of the memory."""

    def __init__(self, earlier: Mapping[str, Reading]) -> None:
        self._bundles = {bundle: bundle for reading in earlier.values() for bundle in reading.page.bundles}
        self._strings: dict[Any, Any] = {}

    def in_page(self, page: Page) -> Page:
        return replace(page, bundles=tuple(map(self.get, page.bundles)))

    def get(self, bundle: LinkBundle) -> LinkBundle:
        if (known := self._bundles.get(bundle)) is None:
            columns = (bundle.addresses, bundle.fragments, bundle.texts)
            addresses, fragments, texts = (tuple(map(self._strings.setdefault, own, own)) for own in columns)
            known = replace(bundle, addresses=addresses, fragments=fragments, texts=texts)
            self._bundles[known] = known
        return known


class _Kept(Struct, array_like=True):
    """The layouts that pages were read by, each distinct bundle once, and each page with its bundles' numbers."""

    layouts: Layouts
    bundles: list[Raw]
    pages: list[tuple[bytes, Page, Spots | None, list[int]]]


def load_readings(folder: str | None, detail: Detail, layouts: Layouts) -> dict[str, Reading]:
    if (kept := cache.load(folder, f"pages-{detail.value}", _Kept)) is None or kept.layouts != layouts:
        return {}
    # One at a time, so that the copies of their strings never fill the memory.
    decode, shared = msgpack.Decoder(LinkBundle).decode, _SharedBundles({})
    bundles = [shared.get(decode(bundle)) for bundle in kept.bundles]
    return {
        page.id: Reading(replace(page, bundles=tuple(map(bundles.__getitem__, numbers))), key, spots)
        for key, page, spots, numbers in kept.pages
    }


def save_readings(folder: str, detail: Detail, layouts: Layouts, readings: Collection[Reading]) -> None:
    """Raises WriteError."""
    numbers: dict[LinkBundle, int] = {}
    pages = [
        (
            key,
            replace(page, bundles=()),
            spots,
            [numbers.setdefault(bundle, len(numbers)) for bundle in page.bundles],
        )
        for page, key, spots in map(attrgetter("page", "key", "spots"), readings)
    ]
    try:
        cache.save(folder, f"pages-{detail.value}", (layouts, list(numbers), pages))
    except UnicodeEncodeError:
        save_readings(folder, detail, layouts, [each for each in readings if cache.can_keep(each.page)])
