"""Changing the files of one folder: each at one stroke, and none outside it.

What runs for every page uses plain strings, as making a `Path` costs more than the system call.
"""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ...atomic import check_case, is_temporary, replace_file, writing
from ...errors import InputError, reading

_LONGEST_NAME = 255
_NOT_THERE = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP)


@dataclass(frozen=True)
class Folder:
    """Paths count from `root`, and those to be written are real ones. A dry folder never changes."""

    root: Path  # with symbolic links resolved
    dry: bool = False

    def real_path(self, path: str) -> str | None:
        """The path that a write would reach, past `..` and symbolic links. None if that is outside."""
        real = Path(os.path.realpath(self.root / path))
        return real.relative_to(self.root).as_posix() if self.root in real.parents else None

    def entries(self) -> Iterator[tuple[str, os.DirEntry[str]]]:
        """Everything in the folder, parents first. Symbolic links are listed but not followed."""
        waiting = [""] if self.root.is_dir() else []
        while waiting:
            prefix = waiting.pop()
            with reading(self.root / prefix), os.scandir(self.root / prefix) as listing:
                found = sorted(listing, key=lambda entry: entry.name)
            for entry in found:
                yield prefix + entry.name, entry
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(f"{prefix}{entry.name}/")

    def read(self, path: str) -> bytes | None:
        """None if no file is there."""
        file = self.file(path)
        with reading(file):
            try:
                if not stat.S_ISREG(os.stat(file).st_mode):
                    return None
            except OSError as error:
                if error.errno in _NOT_THERE:
                    return None
                raise
            with open(file, "rb", buffering=0) as stream:
                return stream.read()

    def read_if_allowed(self, path: str) -> bytes | None:
        try:
            return self.read(path)
        except InputError:
            return None

    def file(self, path: str) -> str:
        return os.path.join(self.root, path)

    def save(self, path: str, content: bytes) -> None:
        """Replace or create a file. Raises WriteError, also for a name that `check_case` refuses."""
        check_case(self.root, [path])
        self.save_like(path, content, self.file(path))

    def save_like(self, path: str, content: bytes, like: str) -> None:
        """Save a file whose name is already checked, with the mode and owner of `like`."""
        if not self.dry:
            replace_file(self.file(path), content, like)

    def obstacle(self, path: str) -> str | None:
        """Why no file can have this path, whoever writes it."""
        if any(len(os.fsencode(name)) > _LONGEST_NAME for name in path.split("/")):
            return "its name is too long"
        try:
            return "it is a folder" if stat.S_ISDIR(os.stat(self.file(path)).st_mode) else None
        except FileNotFoundError:
            return None
        except NotADirectoryError:
            return "a file stands where its folder should be"
        except OSError as error:
            return error.strerror

    def may_write_in(self, folder: str) -> bool:
        """Whether files may be made in a folder, which need not exist yet."""
        wanted = self.root / folder
        nearest = next(filter(os.path.isdir, (wanted, *wanted.parents)))
        return self.dry or os.access(nearest, os.W_OK | os.X_OK)

    @contextmanager
    def locked(self, on_wait: Callable[[], None]) -> Iterator[None]:
        """Waits for any other run in the folder, where the system has locks. A lock ends with its process."""
        with ExitStack() as stack:
            if sys.platform != "win32" and not self.dry:
                import fcntl

                with suppress(OSError):
                    stack.callback(os.close, handle := os.open(self.root, os.O_RDONLY | os.O_DIRECTORY))
                    try:
                        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    except BlockingIOError:
                        on_wait()
                        fcntl.flock(handle, fcntl.LOCK_EX)
            yield

    def remove(self, path: str) -> None:
        """Remove a file, and the folders that this leaves empty."""
        if self.dry or not os.path.lexists(self.root / path):
            return
        with writing(self.root / path):
            (self.root / path).unlink()
        with suppress(OSError):
            for folder in Path(path).parents[:-1]:
                (self.root / folder).rmdir()

    def sweep(self) -> None:
        """Remove the temporary files of a run that was killed."""
        for path in [path for path, entry in self.entries() if is_temporary(entry.name)]:
            self.remove(path)
