"""When each page last changed: by its own word, else by git's, else by its builder's."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ...messages import Notice
from ...options import Options
from ...site import BuildFacts, Site
from ...site.commit_dates import commit_dates, may_hold_tracked_files, repository_of
from ...site.sitemap.entries import Found, SitemapEntry
from ...site.sitemap.lastmod import build_stamp, lastmod
from ...site.sources import matched_sources


def find_dates(
    site: Site,
    files: Sequence[str],
    existing: Mapping[str, SitemapEntry],
    options: Options,
    facts: BuildFacts,
) -> Found[str]:
    declared, notices = _declared(site, files, facts)
    undated = [file for file in files if file not in declared]
    if (commits := facts.committed) is None:
        sources = _sources(site, options, notices)
        commits, git_notices = commit_dates({file: sources[file] for file in undated if file in sources})
        notices += git_notices
    known = {file: date for file in undated if (date := lastmod(commits.get(file)))} | declared
    inherited = {
        file: date
        for file in files
        if file not in known and file in existing and (date := lastmod(existing[file].lastmod))
    }
    return Found(known | inherited, bool(inherited), tuple(notices))


def _declared(site: Site, files: Sequence[str], facts: BuildFacts) -> tuple[dict[str, str], list[Notice]]:
    dates, unusable = {}, []
    for file in files:
        written = [facts.modified.get(file), site.pages[file].modified if file in site.pages else None]
        if date := next(filter(None, map(lastmod, written)), None):
            dates[file] = date
        elif any(written):
            unusable.append(file)
    notices = []
    if unusable:
        message = (
            f"{len(unusable):,} of the pages declare a date of change that is unreadable or cannot be true, "
            "so sitemap.xml does not use it. Write it like 2024-01-31."
        )
        notices.append(Notice(message, tuple(unusable)))
    stamp = build_stamp(date for file, date in dates.items() if file not in facts.modified)
    if stamped := tuple(file for file, date in dates.items() if date == stamp):
        message = (
            f"{len(stamped):,} pages declare that they changed at {stamp}, which looks like the time of the "
            "build, so sitemap.xml does not use it. Set source_dir to date them by their commits."
        )
        notices.append(Notice(message, stamped))
    return {file: date for file, date in dates.items() if date != stamp}, notices


def _sources(site: Site, options: Options, notices: list[Notice]) -> Mapping[str, Path]:
    """The file whose commits date each page. A page that is written by hand is its own source."""
    root = site.root.resolve()
    if options.source_dir is None:
        return {file: root / file for file in site.files} if may_hold_tracked_files(root) else {}
    folder = Path(options.source_dir)
    sources = matched_sources(site.tree_pages, folder, root)
    if not sources or repository_of(folder.resolve()) is None:
        fault = "is not in a git repository" if sources else "holds no file whose path matches a page's"
        notices.append(Notice(f"source_dir {folder} {fault}, so it gives no dates. Check the option."))
    return sources
