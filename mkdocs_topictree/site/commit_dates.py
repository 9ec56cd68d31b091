"""The date of each file's last commit, from one pass over each repository's log."""

import os
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import IO

from .. import urls
from ..markup import marks
from ..messages import Notice

# The user's settings must not change the output's form, and a partial clone must not fetch.
_SETTINGS = ("log.follow=false", "log.showSignature=false", "log.showRoot=true", "protocol.allow=never")
# A git hook that runs the build has these set for its own repository and working folder.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
_NAMES = ("--name-only", "-z", "--no-renames", "--no-color")


class _GitError(Exception):
    """git is missing, or refuses the repository."""


def repository_of(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if os.path.lexists(above / ".git")), None)


def may_hold_tracked_files(folder: Path) -> bool:
    """Whether git may track a file in the folder. It spares the usual site, which git ignores, work for each page."""
    root = repository_of(folder)
    try:
        return root is not None and any(
            _Repository(root, folder.relative_to(root).as_posix()).names("ls-files", "-z")
        )
    except _GitError:
        return True  # `commit_dates` then says what is wrong


def commit_dates(sources: Mapping[str, Path]) -> tuple[dict[str, str], list[Notice]]:
    """The date of each source that is committed as it stands, by the same key. Give resolved paths."""
    dates: dict[str, str] = {}
    notices = []
    for root, paths in _by_repository(sources).items():
        try:
            found = _Repository(root, os.path.commonpath(list(paths.values())) or ".").dates(paths)
        except _GitError as error:
            notices.append(Notice(f"sitemap.xml has no dates from git for {root}: {error}"))
            continue
        dates |= {key: date for key, date in found.items() if date}
        if cut_off := tuple(key for key, date in found.items() if date is None):
            message = (
                f"The repository is a shallow clone, so git cannot date {len(cut_off):,} of the pages in "
                "sitemap.xml. Fetch the whole history: git fetch --unshallow, or fetch-depth: 0 in "
                "actions/checkout."
            )
            notices.append(Notice(message, cut_off))
    return dates, notices


def _by_repository(sources: Mapping[str, Path]) -> dict[Path, dict[str, str]]:
    """Each source's path in its repository, by repository. Sources may lie in submodules or other checkouts."""
    root_of = cache(repository_of)
    grouped: dict[Path, dict[str, str]] = defaultdict(dict)
    for key, source in sources.items():
        if root := root_of(source.parent):
            grouped[root][key] = "/".join(source.parts[len(root.parts) :])
    return grouped


@dataclass(frozen=True)
class _Repository:
    root: Path
    scope: str  # the folder that holds the sources

    def dates(self, paths: Mapping[str, str]) -> dict[str, str | None]:
        """The date of each unedited path, or None where its commit lies beyond the end of a shallow clone."""
        state = self.run("rev-parse", "--is-shallow-repository", "--revs-only", "HEAD").split()
        if len(state) < 2:  # nothing is committed yet
            return {}
        committed = _last_commits(self, state[1], state[0] == b"true", frozenset(paths.values()))
        edited = self._edited(committed) if committed else set()
        return {
            key: committed[path] for key, path in paths.items() if path in committed and path not in edited
        }

    def _edited(self, committed: Mapping[str, object]) -> set[str]:
        changed = [path for path in self.names("diff", *_NAMES, "HEAD") if path in committed]
        pages = [path for path in changed if urls.is_html(path) and "\n" not in path]
        # What an earlier run inserted into a tracked page is no edit.
        only_ours = {
            path
            for path, content in zip(pages, self._committed_contents(pages), strict=True)
            if _authors_part(content) == _authors_part((self.root / path).read_bytes())
        }
        return set(changed) - only_ours

    def _committed_contents(self, paths: Sequence[str]) -> Iterator[bytes]:
        if not paths:
            return
        request = b"".join(b"HEAD:%s\n" % os.fsencode(path) for path in paths)
        answer = BytesIO(self.run("cat-file", "--batch=%(objectsize)", request=request))
        for _ in paths:
            size = answer.readline().strip()
            yield answer.read(int(size) + 1)[:-1] if size.isdigit() else b""

    def names(self, *arguments: str) -> list[str]:
        return [os.fsdecode(name) for name in self.run(*arguments, "--", self.scope).split(b"\0")]

    def run(self, *arguments: str, request: bytes = b"") -> bytes:
        with self.start(*arguments) as git:
            output, complaint = git.communicate(request)
        if git.returncode != 0:
            raise _GitError(" ".join(complaint.decode(errors="replace").split()))
        return output

    def start(self, *arguments: str, complaints: int = subprocess.PIPE) -> "subprocess.Popen[bytes]":
        settings = [part for setting in _SETTINGS for part in ("-c", setting)]
        try:
            return subprocess.Popen(
                ["git", "--literal-pathspecs", "--no-optional-locks", *settings, *arguments],
                cwd=self.root,
                env={name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=complaints,
            )
        except OSError as error:
            raise _GitError(f"git cannot be run ({error.strerror}). Install it.") from error


@lru_cache(maxsize=16)
def _last_commits(
    repository: _Repository, head: bytes, is_shallow: bool, wanted: frozenset[str]
) -> Mapping[str, str | None]:
    """The date of each path's last commit. It is cached so that `mkdocs serve` reads the log only once."""
    waiting = set(repository.names("ls-tree", "-r", "--name-only", "-z", head.decode())) & wanted
    dates: dict[str, str | None] = {}
    if not waiting:
        return dates
    # With -c, a merge shows just the files that it changed itself.
    arguments = ("log", "-c", *_NAMES, "--format=/%aI %P", head.decode(), "--", repository.scope)
    with repository.start(*arguments, complaints=subprocess.DEVNULL) as git:
        assert git.stdout is not None
        for path, date, has_parent in _changes(git.stdout):
            if path in waiting:
                waiting.remove(path)
                # The last commit of a shallow clone seems to add every file.
                dates[path] = date if has_parent or not is_shallow else None
            if not waiting:
                git.kill()
                return dates
    if git.returncode != 0:
        raise _GitError("its log cannot be read. Make a full clone.")
    return dates


def _changes(log: IO[bytes]) -> Iterator[tuple[str, str, bool]]:
    """Each changed path, newest first, with its commit's date and whether that commit has a parent."""
    date, parents, rest = "", "", b""
    while chunk := log.read(1 << 13):
        *fields, rest = (rest + chunk).split(b"\0")
        for field in map(os.fsdecode, fields):
            if field.startswith("/"):  # as no path in a repository does
                date, _, parents = field[1:].partition(" ")
            else:
                yield field.removeprefix("\n"), date, bool(parents)


def _authors_part(page: bytes) -> bytes:
    # git may have converted the line ends on checkout.
    return marks.restore(page).replace(b"\r\n", b"\n")
