"""Listing a site's files."""

import os
from pathlib import Path

from ..errors import InputError

MOST_FILES = 2_000_000
_NEVER_PUBLISHED = frozenset({".git", ".hg", ".svn"})


def list_files(root: Path) -> tuple[dict[str, str], frozenset[str]]:
    """Each file's path mapped to its real one, and the paths that links bring in from outside the folder.

    What a symbolic link leads to inside the folder is listed under both names, so it is read and edited once.
    """
    if not root.is_dir():
        problem = "is not a folder" if root.exists() else "does not exist"
        raise InputError(f"{root} {problem}. Build the site, and give the folder that the builder wrote.")
    real_root = root.resolve()
    files: dict[str, str] = {}
    outside = set()
    # Each folder goes with the real folders that the way to it passed through, so that a loop of links ends.
    waiting: list[tuple[str, Path, tuple[Path, ...]]] = [("", real_root, (real_root,))]
    while waiting:
        prefix, folder, passed = waiting.pop()
        is_inside = folder.is_relative_to(real_root)
        real_prefix = _prefix(folder, real_root) if is_inside else prefix
        for entry in _entries(folder):
            path = prefix + entry.name
            real = Path(os.path.realpath(entry.path)) if entry.is_symlink() else None
            if os.path.isdir(entry.path) if real else entry.is_dir():  # noqa: PTH112
                if real is None and entry.name not in _NEVER_PUBLISHED:
                    waiting.append((path + "/", Path(entry.path), passed))
                elif real is not None and not any(
                    earlier.is_relative_to(real) for earlier in (*passed, folder)
                ):
                    waiting.append((path + "/", real, (*passed, folder)))
            elif real is not None and real.is_relative_to(real_root) and real.is_file():
                files[path] = real.relative_to(real_root).as_posix()
            elif real.is_file() if real else entry.is_file():
                files[path] = real_prefix + entry.name
                if real is not None or not is_inside:
                    outside.add(files[path])
        if len(files) + len(waiting) > MOST_FILES:
            raise InputError(f"{root} holds more than {MOST_FILES:,} files. Give the folder of one site.")
    return dict(sorted(files.items())), frozenset(outside)


def _prefix(folder: Path, root: Path) -> str:
    return "" if folder == root else folder.relative_to(root).as_posix() + "/"


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except OSError as error:
        raise InputError(f"Cannot list {folder}: {error.strerror}. Check its permissions.") from error
