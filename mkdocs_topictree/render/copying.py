"""The folder that `--out` names: making it a copy of the site, and knowing it again."""

import filecmp
import hashlib
import os
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path

from ..errors import InputError
from .folder import Folder, is_temporary, writing

# The seal is a digest of the names that a run left in the folder. As an extended attribute of the folder it is
# not published; a file holds it where the system has no such attributes.
_SEAL_ATTRIBUTE = "user.topictree.out"
_SEAL_FILE = ".topictree-out"
_UNFINISHED = b"unfinished"


def check_out(source: Folder, target: Folder) -> None:
    """Raises InputError unless the target is new, empty, or as an earlier run left it."""
    out = target.root
    if out.is_relative_to(source.root) or source.root.is_relative_to(out):
        raise InputError(
            f"--out {out} overlaps the site in {source.root}. "
            "Name a folder beside it, or leave out --out to render in place."
        )
    if out.exists() and not out.is_dir():
        raise InputError(f"--out {out} is a file. Name a new or empty folder.")
    held = _names(target)
    if not held:
        return
    seal = _read_seal(out)
    if seal not in (_UNFINISHED, _digest(held)):
        example = min(held - _names(source) or held)
        cause = "holds files that topictree did not put there" if seal is None else "has gained or lost files"
        raise InputError(
            f"--out {out} {cause} (it holds {example}). Name a new or empty folder, or empty this one."
        )


def copy_site(
    source: Folder, target: Folder, *, written_later: Collection[str], dropped: Collection[str]
) -> None:
    """Make the target hold what the source holds, touching only what differs."""
    with writing(target.root):
        target.root.mkdir(parents=True, exist_ok=True)
        _write_seal(target.root, _UNFINISHED)
    entries = {
        path: entry
        for path, entry in source.entries()
        if path not in dropped and path != _SEAL_FILE and not is_temporary(entry.name)
    }
    kinds = {path: _kind(entry) for path, entry in entries.items()}
    for path in written_later:
        kinds |= {folder.as_posix(): "folder" for folder in Path(path).parents[:-1]} | {path: "file"}
    _remove_strays(target, kinds)
    for path, entry in entries.items():
        if path not in written_later:
            _copy(source, target, path, entry)


def seal_out(target: Folder) -> None:
    with writing(target.root):
        _write_seal(target.root, _digest(_names(target)))


def _kind(entry: os.DirEntry[str]) -> str:
    return "link" if entry.is_symlink() else "folder" if entry.is_dir() else "file"


def _remove_strays(target: Folder, kinds: dict[str, str]) -> None:
    for path, entry in reversed(list(target.entries())):
        if path != _SEAL_FILE and kinds.get(path) != _kind(entry):
            with writing(target.root / path):
                (Path.rmdir if _kind(entry) == "folder" else Path.unlink)(target.root / path)


def _copy(source: Folder, target: Folder, path: str, entry: os.DirEntry[str]) -> None:
    original, copy = source.root / path, target.root / path
    with writing(copy):
        if entry.is_symlink():
            destination = _link_destination(source, path)
            if not copy.is_symlink() or copy.readlink() != destination:
                with target.replacing(path) as temporary:
                    temporary.symlink_to(destination, target_is_directory=entry.is_dir())
        elif entry.is_dir():
            copy.mkdir(exist_ok=True)
        elif entry.is_file() and not (copy.exists() and filecmp.cmp(original, copy, shallow=False)):
            with target.replacing(path) as temporary:
                shutil.copy2(original, temporary)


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
