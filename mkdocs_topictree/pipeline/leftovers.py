"""The pages of earlier builds, which a builder that does not clear its folder leaves when their sources go."""

from collections.abc import Collection
from pathlib import Path

from .. import urls
from ..markup import marks


class Leftovers:
    """Make one after the builder has cleared the folder, if it does, and before it writes to it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._times = {page_id: _written_at(folder / page_id) for page_id in html_files(folder)}

    def untouched(self) -> list[str]:
        """The earlier pages that nothing wrote again."""
        return [id_ for id_, time in self._times.items() if _written_at(self._folder / id_) == time]

    def besides(self, built: Collection[str], holding: bytes = b"") -> list[str]:
        """The earlier pages that are not in this build, that nothing wrote again, and that are not our map.

        `holding` is text by which the builder's pages can be told from files that others put there.
        """
        contents = ((id_, (self._folder / id_).read_bytes()) for id_ in self.untouched() if id_ not in built)
        return [id_ for id_, raw in contents if holding in raw and not marks.is_generated(id_, raw)]


def html_files(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if urls.is_html(path.name) and path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def _written_at(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.is_file() else None
