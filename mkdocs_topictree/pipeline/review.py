"""Writing the review page."""

import os.path
import zlib
from pathlib import Path

from msgspec.structs import replace

from .. import urls
from ..atomic import save_file
from ..check.findings import Fault
from ..check.run import advice_for
from ..errors import InputError, reading
from ..infer.explanation import grounds
from ..infer.stated.lock import Outdated
from ..messages import Notice, counted, printable
from ..options import Options
from ..outputs.exports.lock import update_lock
from ..outputs.review.page import MARK, Advice, Review, review_page
from ..site.lock_file import DEFAULT_LOCK, UNSURE
from ..workers import Progress, no_progress
from .analysis import analyse, settled
from .lock import LockReport, lock_so_far


def review_folder(
    folder: Path, out: Path, options: Options, *, progress: Progress = no_progress
) -> LockReport:
    """Raises TopicTreeError."""
    _check_out(folder, out)
    options, facts = settled(folder, options)
    file = Path(options.lock or DEFAULT_LOCK)
    old = lock_so_far(file) if options.lock else None
    checksum = zlib.crc32(old.text().encode()) if old else None
    analysis = analyse(
        folder, options if old else replace(options, lock=None), facts=facts, progress=progress
    )
    site, tree = analysis.site, analysis.tree
    lock, entries, _, dropped = update_lock(old, site, tree)
    choices, titled, splits = grounds(site, tree, analysis.options, facts)
    advice = list(map(_advice, advice_for(site, tree, analysis.options, facts)))
    review = Review(
        site=site,
        tree=tree,
        lock=lock,
        entries=entries,
        choices=choices,
        titled=titled,
        splits=splits,
        advice=advice,
        source_names=facts.source_names,
        lock_path=os.path.relpath(file) if file.resolve().is_relative_to(Path.cwd()) else str(file),
        lock_is_named=options.lock is not None,
        lock_checksum=checksum,
        site_href=_href(out, folder),
    )
    save_file(out, printable(review_page(review)).encode())

    doubts = sum(id_ in tree.unlocked or entries[id_].comment.rstrip().endswith(UNSURE) for id_ in choices)
    advised = f" and advice on {counted(len({own['page'] for own in advice}), 'page')}" if advice else ""
    summary = [f"Wrote {out}, with {counted(doubts, 'page')} to check{advised}. Open it in a browser."]
    notices = [notice for notice in analysis.notices if not isinstance(notice, Outdated)]
    if dropped:
        notices.append(
            Notice(f"Saving drops the lines of {counted(len(dropped), 'missing page')}.", (*dropped,))
        )
    if options.lock is None and file.exists():
        message = f"{file} was not read, as nothing names it. To go on from it, give --lock {file}."
        notices.append(Notice(message, level="warning"))
    return LockReport(summary, notices)


def _advice(fault: Fault) -> Advice:
    return Advice(
        rule=fault.rule,
        page=fault.pages[0],
        target=fault.target,
        section=fault.section,
        problem=fault.problem,
        advice=fault.advice,
        topics=[(title, None, list(ids)) for title, ids in fault.topics.items()],
    )


def _check_out(folder: Path, out: Path) -> None:
    if Path(os.path.realpath(out)).is_relative_to(os.path.realpath(folder)):
        raise InputError(
            f"{out} is inside the site, where it would be published. Give --out a file outside {folder}."
        )
    with reading(out, "Give --out another name."):
        text = out.read_bytes() if out.is_file() else b""
    if text and MARK.encode() not in text:
        raise InputError(f"{out} is no review page, so it is kept. Give --out another name.")


def _href(out: Path, folder: Path) -> str:
    try:
        path = os.path.relpath(folder.resolve(), out.resolve().parent)
    except ValueError:  # they are on two of Windows' drives
        return folder.resolve().as_uri() + "/"
    return urls.encode_path(Path(path).as_posix()) + "/"
