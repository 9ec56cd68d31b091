"""A site's files, from git or from a Debian package. Nothing is checked out, installed or run."""

import io
import subprocess
import tempfile
from pathlib import Path, PurePosixPath

from .site_list import Recipe, SiteError, matches

Files = dict[str, bytes]


def read_files(recipe: Recipe, clones: str | None) -> Files:
    """The site's pages, or a vault's notes, by their paths in its folder. Raises SiteError."""
    with tempfile.TemporaryDirectory() as scratch:
        if recipe.package:
            return _from_package(recipe, Path(scratch))
        if clones:
            owner, name = recipe.repository.removesuffix(".git").split("/")[-2:]
            return _from_clone(recipe, clones.replace("{owner}", owner).replace("{name}", name))
        _run("git", "init", "--bare", scratch)
        _run("git", "-C", scratch, "fetch", "--depth=1", "--", recipe.repository, str(recipe.commit))
        return _from_clone(recipe, scratch)


def _is_wanted(recipe: Recipe, path: str) -> bool:
    file = PurePosixPath(path)
    suffix = ".md" if recipe.kind == "vault" else ".html"
    # Git can store a folder named "..", which would lead out of the site's own.
    return file.suffix == suffix and ".." not in file.parts and not matches(recipe.skip, path)


def _from_clone(recipe: Recipe, clone: str) -> Files:
    listing = _run("git", "-C", clone, "ls-tree", "-rz", "--full-tree", f"{recipe.commit}:{recipe.folder}")
    blobs = {}
    for line in listing.decode(errors="replace").split("\0")[:-1]:
        details, path = line.split("\t", 1)
        mode, _, blob = details.split()
        if mode.startswith("100") and _is_wanted(recipe, path):  # other modes are links and submodules
            blobs[path] = blob
    request = "".join(f"{blob}\n" for blob in blobs.values()).encode()
    answers = io.BytesIO(_run("git", "-C", clone, "cat-file", "--batch", feed=request))
    files = {}
    for path in blobs:
        size = answers.readline().split()[-1]
        if size == b"missing":
            raise SiteError(f"{clone} lacks the content of {path}. Clone it in full, or leave out --clones.")
        files[path] = answers.read(int(size))
        answers.readline()
    return files


def _from_package(recipe: Recipe, scratch: Path) -> Files:
    _run("apt-get", "download", "--", recipe.package, folder=scratch)
    _run("dpkg-deb", "--extract", str(next(scratch.glob("*.deb"))), str(scratch))
    root = scratch / recipe.folder
    paths = {file.relative_to(root).as_posix(): file for file in root.rglob("*") if file.is_file()}
    return {path: file.read_bytes() for path, file in paths.items() if _is_wanted(recipe, path)}


def _run(*command: str, feed: bytes = b"", folder: Path | None = None) -> bytes:
    try:
        done = subprocess.run(command, input=feed, cwd=folder, capture_output=True, check=False)
    except FileNotFoundError as error:
        raise SiteError(f"This site needs {command[0]}, which is not installed.") from error
    if done.returncode:
        raise SiteError(f"`{' '.join(command)}` failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout
