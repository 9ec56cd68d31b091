"""The folder that `--out` names: making it a copy of the site, and knowing it again."""

import filecmp
import hashlib
import os
import re
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path

from ... import urls
from ...atomic import is_temporary, replacing, writing
from ...errors import InputError
from ...markup import marks
from .folder import Folder

# The seal is a digest of the names that a run left in the folder. As an extended attribute of the folder it
# is not published; a file holds it where the system has no such attributes.
_SEAL_ATTRIBUTE = "user.topictree.out"
_SEAL_FILE = ".topictree-out"
_SITEMAP_FILE = re.compile(r"(sitemap[^/]*\.xml(\.gz)?|robots\.txt)")


def check_out(source: Folder, target: Folder) -> None:
    """Raises InputError unless the target is new, empty, or an earlier run's with nothing else in it."""
    out = target.root
    if out.is_relative_to(source.root) or source.root.is_relative_to(out):
        raise InputError(
            f"--out {out} overlaps the site in {source.root}. "
            "Name a folder beside it, or leave out --out to render in place."
        )
    if out.exists() and not out.is_dir():
        raise InputError(f"--out {out} is a file. Name a new or empty folder.")
    held, seal = _names(target), _read_seal(out)
    if seal == _digest(held):
        return
    # A run was cut short, or files came or went since. Only those that this run would make again are safe.
    strangers = held if seal is None else {p for p in held - _names(source) if not _is_output(target, p)}
    if strangers:
        raise InputError(
            f"--out {out} holds files that may not be topictree's, such as {min(strangers)}. "
            "Name a new or empty folder, or empty this one."
        )


def _is_output(folder: Folder, path: str) -> bool:
    if urls.is_html(path) or marks.is_asset(path) or marks.is_llms(path):
        return marks.is_generated(path, folder.read(path) or b"")
    return _SITEMAP_FILE.fullmatch(path) is not None


def copy_site(
    source: Folder, target: Folder, *, written_later: Collection[str], dropped: Collection[str]
) -> tuple[list[str], list[str]]:
    """Make the target hold what the source holds. Returns the files that were copied, and those removed."""
    # The folders of dropped files are made only if something else goes into them.
    skipped = {*dropped, *_folders_of(dropped), _SEAL_FILE}
    entries = {
        path: entry
        for path, entry in source.entries()
        if path not in skipped and not is_temporary(entry.name)
    }
    kinds = {path: _kind(entry) for path, entry in entries.items()} | dict.fromkeys(written_later, "file")
    kinds |= dict.fromkeys(_folders_of(kinds), "folder")
    with writing(target.root):
        target.root.mkdir(parents=True, exist_ok=True)
    removed = _remove_strays(target, kinds)
    seal_out(target)
    rest = (path for path in entries if path not in written_later)
    return [path for path in rest if _copy(source, target, path, entries[path])], removed


def seal_out(target: Folder) -> None:
    with writing(target.root):
        _write_seal(target.root, _digest(_names(target)))


def _folders_of(paths: Iterable[str]) -> set[str]:
    return {folder[:-1] for folder in urls.folders_holding(paths)}


def _kind(entry: os.DirEntry[str]) -> str:
    return "link" if entry.is_symlink() else "folder" if entry.is_dir() else "file"


def _remove_strays(target: Folder, kinds: dict[str, str]) -> list[str]:
    held = {path: _kind(entry) for path, entry in target.entries() if path != _SEAL_FILE}
    strays = [path for path, kind in held.items() if kinds.get(path) != kind]
    for path in reversed(strays):
        with writing(target.root / path):
            (Path.rmdir if held[path] == "folder" else Path.unlink)(target.root / path)
    return [path for path in strays if held[path] != "folder"]


def _copy(source: Folder, target: Folder, path: str, entry: os.DirEntry[str]) -> bool:
    """Whether a file had to be written."""
    original, copy = source.root / path, target.root / path
    with writing(copy):
        if entry.is_symlink():
            destination = _link_destination(source, path)
            if copy.is_symlink() and copy.readlink() == destination:
                return False
            with replacing(target.file(path)) as temporary:
                Path(temporary).symlink_to(destination, target_is_directory=entry.is_dir())
            return True
        if entry.is_dir():
            copy.mkdir(parents=True, exist_ok=True)
        if not entry.is_file() or (copy.exists() and filecmp.cmp(original, copy, shallow=False)):
            return False
        if not os.access(original, os.R_OK):
            raise InputError(f"Cannot read {original} to copy it. Check its permissions.")
        with replacing(target.file(path)) as temporary:
            shutil.copy2(original, temporary)
        return True


def _link_destination(source: Folder, path: str) -> Path:
    """A link within the site leads to the copy's own file, and any other to where it led before."""
    link = source.root / path
    written, real = link.readlink(), Path(os.path.realpath(link))
    if not real.is_relative_to(source.root):
        return written if written.is_absolute() else real
    stays_inside = not os.path.normpath(Path(path).parent / written).startswith("..")
    return written if stays_inside and not written.is_absolute() else Path(os.path.relpath(real, link.parent))


def _names(folder: Folder) -> set[str]:
    files = (
        path for path, entry in folder.entries() if _kind(entry) != "folder" and not is_temporary(entry.name)
    )
    return set(files) - {_SEAL_FILE}


def _digest(names: Iterable[str]) -> bytes:
    return hashlib.sha256(b"\0".join(map(os.fsencode, sorted(names)))).hexdigest().encode()


def _read_seal(folder: Path) -> bytes | None:
    try:
        return os.getxattr(folder, _SEAL_ATTRIBUTE)
    except (AttributeError, OSError):
        return Folder(folder).read(_SEAL_FILE)


def _write_seal(folder: Path, seal: bytes) -> None:
    try:
        os.setxattr(folder, _SEAL_ATTRIBUTE, seal)
    except (AttributeError, OSError):
        Folder(folder).save(_SEAL_FILE, seal)
