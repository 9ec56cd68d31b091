"""Giving the command the options and facts of the build that made a folder."""

import os.path
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ..errors import InputError, OptionError
from ..messages import Notice
from ..options import Options, chosen_values, overlaid
from ..read.files import list_files
from ..site import BuildFacts, build_record
from ..site.build_facts import Project, Recalled
from ..site.build_record import BuildRecord
from ..site.source_options import pattern_of, with_page_ids

_SOURCES_SOUGHT = 50


def settled(folder: Path, options: Options, facts: BuildFacts | None = None) -> tuple[Options, BuildFacts]:
    """The options and facts to work with: a builder's as given, else those that a build left in the folder.

    The user's options go on top of the build's. Raises InputError for a damaged record.
    """
    if facts is not None or (found := build_record.load_record(folder)) is None:
        return options, facts or BuildFacts()
    record, raw = found
    root = _project_folder(folder, record)
    try:
        built = Options.parse(record.options, root)
    except OptionError as error:
        raise InputError(
            f"{folder / build_record.RECORD} is damaged: {error} {build_record.ADVICE}"
        ) from error
    built = _with_files_at_hand(replace(built, exclude=_excluded(folder, record)), folder, root, record)
    ids = {page.source: id_ for id_, page in record.pages.items() if page.source}
    recalled = Recalled(
        record=raw,
        tree=record.tree,
        options=built,
        fingerprints={id_: page.fingerprint for id_, page in record.pages.items() if page.fingerprint},
        outdated=_edited_lock(built, record),
        templates=record.options.get("templates"),
    )
    chosen = chosen_values(with_page_ids(options, [ids]))
    return overlaid(built, chosen), _facts(record, root or Path(), recalled)


def _project_folder(folder: Path, record: BuildRecord) -> Path | None:
    """The first folder above the site, or from the working folder up, that holds most of the site's sources."""
    sources = [f"{record.source_dir}/{page.source}" for page in record.pages.values() if page.source]
    sample = sources[:: len(sources) // _SOURCES_SOUGHT + 1]
    is_file = os.path.isfile  # unlike `Path.is_file`, it has an answer for any name
    for root in (*folder.resolve().parents, Path.cwd(), *Path.cwd().parents):
        if is_file(root / record.config) and 2 * sum(is_file(root / name) for name in sample) > len(sample):
            return root
    return None


def _excluded(folder: Path, record: BuildRecord) -> tuple[str, ...]:
    digests = set(record.excluded)
    files = list_files(folder)[0] if digests else ()
    return tuple(pattern_of(path) for path in files if build_record.id_digest(path) in digests)


def _with_files_at_hand(options: Options, folder: Path, root: Path | None, record: BuildRecord) -> Options:
    """Templates are programs, and a site may come from anywhere, so files within the site are never taken."""

    def at_hand(name: str | None) -> str | None:
        path = Path(os.path.realpath(name or ""))
        return name if root and os.path.exists(path) and not path.is_relative_to(folder.resolve()) else None  # noqa: PTH110

    return replace(
        options,
        cache=None,
        lock=at_hand(options.lock),
        templates=at_hand(options.templates),
        source_dir=root and at_hand(str(root / record.source_dir)),
    )


def _edited_lock(options: Options, record: BuildRecord) -> Notice | None:
    if options.lock is None or build_record.file_digest(options.lock) == record.lock_digest:
        return None
    return Notice(
        f"{options.lock} has changed since the site was built, so this tree may differ from the site's trails. "
        "Build the site again to publish it."
    )


def _facts(record: BuildRecord, root: Path, recalled: Recalled) -> BuildFacts:
    def column(name: str) -> dict[str, Any]:
        return {id_: value for id_, page in record.pages.items() if (value := getattr(page, name))}

    project = Project(record.builder, root / record.config, root / record.source_dir)
    lock_is_lost = record.lock_digest is not None and recalled.options.lock is None
    return BuildFacts(
        navs=record.navs,
        published_trees=(record.tree,) if recalled.options.nav or lock_is_lost else (),
        automatic_nav=record.automatic_nav,
        parents=column("parent"),
        titles=column("title"),
        labels=column("label"),
        sources={id_: project.source_dir / name for id_, name in column("source").items()},
        source_names=column("source"),
        modified=column("modified"),
        committed=column("committed"),
        without_trail=frozenset(id_ for id_, page in record.pages.items() if not page.trail),
        without_blocks={id_: frozenset(names) for id_, names in column("without_blocks").items()},
        directory_urls=record.directory_urls,
        project=project,
        recalled=recalled,
    )
