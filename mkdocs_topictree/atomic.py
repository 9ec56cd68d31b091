"""Replacing a file at one stroke, so that a run that is killed leaves the old file or the new.

This runs for every page, so it uses plain strings: making a `Path` costs more than the system call.
"""

import os
import re
import secrets
import stat
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from .errors import WriteError

_TEMPORARY = re.compile(r"\.topictree-[0-9a-f]{12}\.tmp")


def save_file(file: Path, content: bytes) -> None:
    """Save a file that the user named, through any symbolic link. Raises WriteError."""
    with writing(file):
        if file.exists() and not file.is_file():
            # A device or a pipe, such as /dev/stdout, must not be replaced. A folder fails here.
            file.write_bytes(content)
        else:
            check_case(file.parent, [file.name])
            replace_file(os.path.realpath(file), content)


def check_case(root: Path, paths: Iterable[str]) -> None:
    """Raises WriteError if a new name differs only in case from one beside it, be that there or among `paths`.

    On macOS and Windows the two would be one file, and saving the new one would destroy the other.
    """

    @cache
    def names_in(folder: str) -> dict[str, list[str]]:
        names = defaultdict(list)
        with suppress(OSError):
            for name in sorted(os.listdir(root / folder)):
                names[name.lower()].append(name)
        return names

    for path in sorted(paths):
        folder = ""
        for name in path.split("/"):
            alike = names_in(folder)[name.lower()]
            if alike and name not in alike:
                raise WriteError(
                    f"Cannot write {root / path}: {name} differs only in case from {folder}{alike[0]}, and some "
                    "disks take the two for one. Nothing was changed. Rename that, or choose another name."
                )
            alike[:] = alike or [name]
            folder += f"{name}/"


def replace_file(file: str, content: bytes, like: str | None = None) -> None:
    """Replace or create a file. It keeps its mode and owner, or takes those of `like`. Raises WriteError."""
    with replacing(file) as temporary:
        with open(temporary, "xb") as stream:
            # ext4 flushes a file that replaces another unless its room was reserved, which doubles the time.
            with suppress(AttributeError, OSError):
                os.posix_fallocate(stream.fileno(), 0, len(content))
            stream.write(content)
        _take_access(temporary, like or file)


@contextmanager
def replacing(file: str) -> Iterator[str]:
    """A temporary name. What is made there takes the place of `file` once it is complete."""
    folder = os.path.dirname(file)
    temporary = os.path.join(folder, f".topictree-{secrets.token_hex(6)}.tmp")
    with writing(file):
        if not os.path.isdir(folder):
            os.makedirs(folder, exist_ok=True)
        try:
            yield temporary
            os.replace(temporary, file)
        except BaseException:
            Path(temporary).unlink(missing_ok=True)
            raise


def is_temporary(name: str) -> bool:
    return _TEMPORARY.fullmatch(name) is not None


@contextmanager
def writing(file: Path | str) -> Iterator[None]:
    """Turns the system's refusal into a WriteError that names the file."""
    try:
        yield
    except OSError as error:
        raise WriteError(
            f"Cannot write {file}: {error.strerror or error}. No file is left half written. "
            "Check the free space and the permissions there, then run the command again to finish."
        ) from error


def _take_access(file: str, model: str) -> None:
    try:
        wanted = os.stat(model)
    except FileNotFoundError:
        return
    if hasattr(os, "geteuid") and (wanted.st_uid, wanted.st_gid) != (os.geteuid(), os.getegid()):
        # Only root may give a file away; for anyone else the new file is rightly theirs.
        with suppress(OSError):
            os.chown(file, wanted.st_uid, wanted.st_gid)
    os.chmod(file, stat.S_IMODE(wanted.st_mode))
