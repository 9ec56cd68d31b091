"""Giving the command the options and facts of the build that made a folder."""

import os.path
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

import msgspec

from .. import urls
from ..errors import InputError, OptionError
from ..messages import Notice
from ..options import Options, chosen_values, overlaid
from ..read.files import list_files
from ..site.build_facts import PAGE_FACTS, BuildFacts, Project, Recalled
from ..site.build_record import ADVICE, RECORD, BuildRecord, file_digest, id_digest, load_record
from ..site.front_matter import front_matter_of, terms
from ..site.source_options import pattern_of, with_page_ids

_SOURCES_SOUGHT = 50


def settled(folder: Path, options: Options, facts: BuildFacts | None = None) -> tuple[Options, BuildFacts]:
    """The options and facts to work with: a builder's as given, else those that a build left in the folder.

    The user's options go on top of the build's. Raises InputError for a damaged record.
    """
    if facts is not None or (record := load_record(folder)) is None:
        return options, facts or BuildFacts()
    is_digested = record.excluded or not all(map(urls.is_html, record.pages))
    files = {id_digest(path): path for path in list_files(folder)[0]} if is_digested else {}
    rows = {
        files.get(key, key): row for key, row in record.pages.items() if key in files or urls.is_html(key)
    }
    record = msgspec.structs.replace(record, pages=rows)
    try:
        facts = msgspec.convert({name: record.column(key) for name, key in PAGE_FACTS.items()}, BuildFacts)
        fingerprints = msgspec.convert(record.column("fingerprint"), dict[str, str])
        root = _project_folder(folder, record, facts.source_names.values())
        built = _at_hand(Options.parse(record.options, root), folder, root, record, files)
    except (OptionError, msgspec.ValidationError) as error:
        raise InputError(f"{folder / RECORD} is damaged: {error} {ADVICE}") from error
    project = Project(record.builder, Path(root or "", record.config), Path(root or "", record.source_dir))
    lock_is_lost = record.lock_digest is not None and built.lock is None
    ids = {source: id_ for id_, source in facts.source_names.items()}
    options = overlaid(built, chosen_values(with_page_ids(options, [ids])))
    sources = {id_: project.source_dir / source for source, id_ in ids.items()}
    # The record holds only the terms that the build used, since front matter is not published.
    wants_terms = root is not None and (options.group_by or options.topics)
    written = {
        id_: own for id_, file in sources.items() if wants_terms and (own := terms(front_matter_of(file)))
    }
    return options, replace(
        facts,
        terms={**facts.terms, **written},
        navs=record.navs,
        automatic_nav=record.automatic_nav,
        published_trees=(record.tree,) if built.nav or lock_is_lost else (),
        sources=sources,
        directory_urls=record.directory_urls,
        project=project,
        recalled=Recalled(
            None if record.amended else record.tree, built, fingerprints, _edited(built, record)
        ),
    )


def _project_folder(folder: Path, record: BuildRecord, sources: Collection[str]) -> Path | None:
    """The first folder above the site, or from the working folder up, that holds most of the site's sources."""
    sample = [f"{record.source_dir}/{name}" for name in sources][:: len(sources) // _SOURCES_SOUGHT + 1]
    is_file = os.path.isfile  # unlike `Path.is_file`, it has an answer for any name
    for root in (*folder.resolve().parents, Path.cwd(), *Path.cwd().parents):
        if is_file(root / record.config) and 2 * sum(is_file(root / name) for name in sample) > len(sample):
            return root
    return None


def _at_hand(
    options: Options, folder: Path, root: Path | None, record: BuildRecord, files: Mapping[str, str]
) -> Options:
    """The build's options with the pages that it excluded, and only with such files as are in the project.

    `files` holds the site's paths by their digests. Templates are programs, and a site may come from anywhere,
    so files within the site are never taken.
    """

    def found(name: str | None) -> str | None:
        path = Path(os.path.realpath(name or ""))
        return name if root and os.path.exists(path) and not path.is_relative_to(folder.resolve()) else None  # noqa: PTH110

    return msgspec.structs.replace(
        options,
        exclude=tuple(pattern_of(files[digest]) for digest in record.excluded if digest in files),
        cache=None,
        lock=found(options.lock),
        templates=found(options.templates),
        source_dir=root and found(str(root / record.source_dir)),
    )


def _edited(options: Options, record: BuildRecord) -> Notice | None:
    """A note if the lock file is not as the build read it."""
    if options.lock is None or file_digest(options.lock) == record.lock_digest:
        return None
    return Notice(
        f"{options.lock} has changed since the site was built, so this tree may differ from the site's trails. "
        "Build the site again to publish it."
    )
