"""Listing a site's files."""

import os
from pathlib import Path

from ..errors import InputError

MOST_FILES = 2_000_000
# Folders that all link to each other can be walked in a vast number of orders, none of which finds a new file.
_MOST_LINKS_IN_A_PATH = 2
_NEVER_PUBLISHED = frozenset({".git", ".hg", ".svn"})


def list_files(root: Path) -> tuple[dict[str, str], frozenset[str]]:
    """Each file's path mapped to its real one, and the paths that links bring in from outside the folder.

    What a symbolic link leads to inside the folder is listed under both names, so it is read and edited once.
    """
    # Unlike the methods of `Path`, these have an answer for a name that is too long or may not be looked up.
    if not os.path.isdir(root):  # noqa: PTH112
        problem = "is not a folder" if os.path.exists(root) else "does not exist"  # noqa: PTH110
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
                elif real is not None and _may_follow(real, (*passed, folder)):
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


def _may_follow(target: Path, passed: tuple[Path, ...]) -> bool:
    """`passed` holds the site's folder, then the folder of each link on the way, this one included."""
    is_too_far = target.is_relative_to(passed[0]) and len(passed) > 1 + _MOST_LINKS_IN_A_PATH
    return not is_too_far and not any(earlier.is_relative_to(target) for earlier in passed)


def _prefix(folder: Path, root: Path) -> str:
    return "" if folder == root else folder.relative_to(root).as_posix() + "/"


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except OSError as error:
        raise InputError(f"Cannot list {folder}: {error.strerror}. Check its permissions.") from error
