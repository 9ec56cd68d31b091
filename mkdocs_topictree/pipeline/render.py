"""Writing the map, the trails and the sitemap into a site, and taking them out again."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ..infer.wide_levels import split_wide_levels
from ..messages import Notice
from ..options import Options
from ..outputs.blocks.plan import block_assets, detail_for_blocks, with_blocks
from ..outputs.exports.llms import plan_llms
from ..outputs.map.plan import plan_map
from ..outputs.pagefind import with_search_fields
from ..outputs.sitemap.plan import plan_sitemap
from ..outputs.trails import plan_insertions, trail_assets, wants_jsonld
from ..read.exclusion import settle_exclusions
from ..read.files import list_files
from ..site import BuildFacts, Detail, Site, patterns
from ..site.cache import check_cache_folder
from ..site.planned import MapOutput, Output
from ..workers import Progress, collector_paused, no_progress, process_count
from ..write import reports
from ..write.apply_plan import Plan, clean_folder, write_site
from ..write.files.folder import Folder
from ..write.files.site_copy import check_out
from ..write.files.update import Saver
from ..write.page.chosen_places import check_selector
from ..write.reports import RenderReport
from .analysis import Analysis, analysis_of, read_for_method, settled, word_for_other
from .record_build import record_files

_WAITING = "Waiting for another run"
_NO_URL = Notice(
    "No BreadcrumbList was written, as it needs the site's URL. "
    "Give it with --base-url https://example.org/, or as site_url in mkdocs.yml."
)


class Rendered(NamedTuple):
    report: RenderReport
    analysis: Analysis


def render_site(
    folder: str | os.PathLike[str],
    options: Options | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    dry_run: bool = False,
) -> RenderReport:
    """Write the map, the trails and sitemap.xml into a built site, or into a copy of it at `out`.

    Raises TopicTreeError. Only a WriteError leaves files changed, and the next call then finishes the job.
    """
    copy = None if out is None else Path(out)
    return render_folder(Path(folder), options or Options(), out=copy, dry_run=dry_run).report


def clean_site(folder: str | os.PathLike[str]) -> RenderReport:
    """Take out what `render_site` inserted, and the pages that it generated. Raises TopicTreeError."""
    return unrender_folder(Path(folder))


@collector_paused()
def render_folder(
    folder: Path,
    options: Options,
    *,
    facts: BuildFacts | None = None,
    detail: Detail = Detail.NONE,
    out: Path | None = None,
    dry_run: bool = False,
    progress: Progress = no_progress,
) -> Rendered:
    """Plan every output, and only then write, so that a usage error leaves the site as it was.

    `detail` is what the caller needs to have read, beyond what rendering does.
    """
    saver = Saver(_folder(folder, dry_run), _folder(out or folder, dry_run))
    if out is not None:
        check_out(saver.source, saver.target)
    for published in (folder, out or folder):
        check_cache_folder(options.cache, published)
    if dry_run:
        options = replace(options, cache=None)
    with saver.source.locked(partial(progress, _WAITING, 0, 1)):
        return _render(folder, *settled(folder, options, facts), detail, saver, out or folder, progress)


def _render(
    folder: Path,
    options: Options,
    facts: BuildFacts,
    detail: Detail,
    saver: Saver,
    destination: Path,
    progress: Progress,
) -> Rendered:
    if options.breadcrumbs_selector is not None:
        check_selector(options.breadcrumbs_selector)
    site = _read(folder, options, facts, detail, progress)
    processes = process_count(options.jobs, folder, list(site.pages))
    analysis = analysis_of(site, options, facts)
    tree, with_trails = site.kept_back.named(analysis.tree), site.kept_back.for_trails(analysis.tree)
    map_output = (
        plan_map(site, tree, split_wide_levels(site, tree, partial(word_for_other, options)), options)
        if options.map
        else MapOutput()
    )
    sitemap = plan_sitemap(site, map_output.pages, options, facts) if options.sitemap else Output()
    insertions = plan_insertions(site, with_trails, map_output, options, facts.without_trail)
    insertions = with_blocks(insertions, site, tree, options, facts)
    if options.pagefind:
        insertions = with_search_fields(insertions, with_trails)
    llms = plan_llms(site, analysis.tree) if options.llms else Output()
    plan = Plan(
        insertions=insertions,
        linked_files=map_output.files,
        other_files={**sitemap.files, **llms.files, **record_files(analysis)},
        assets=trail_assets(site, options) | block_assets(site, options),
        stale=(*map_output.stale, *sitemap.stale),
    )

    changes = write_site(site, plan, saver, processes, progress)
    notices = [*analysis.notices, *map_output.notices, *sitemap.notices, *llms.notices]
    notices += site.kept_back.notices()
    # With the sitemap on, its own notice says the same.
    if site.base_url is None and wants_jsonld(options) and not options.sitemap:
        notices.append(_NO_URL)
    lines = [
        reports.reading_line(site, analysis.tree),
        reports.output_line(changes, map_output.pages, plan.other_files),
        reports.changes_line(changes, destination, dry=saver.target.dry),
        *reports.unsure_lines(analysis.tree, folder),
    ]
    return Rendered(reports.report(changes, notices, lines), analysis)


def _read(folder: Path, options: Options, facts: BuildFacts, extra: Detail, progress: Progress) -> Site:
    """Reads the site again if placeholders ask for more than the options did. Most sites are spared that cost."""
    site = read_for_method(folder, options, facts, detail := extra | detail_for_blocks(options), progress)
    needed = extra | detail_for_blocks(options, site)
    return site if needed == detail else read_for_method(folder, options, facts, needed, progress)


def unrender_folder(
    folder: Path,
    *,
    jobs: int | None = None,
    exclude: Sequence[str] = (),
    dry_run: bool = False,
    progress: Progress = no_progress,
) -> RenderReport:
    """Needs neither a home page nor the site's URL, as it reads only our own marks."""
    target = _folder(folder, dry_run)
    with target.locked(partial(progress, _WAITING, 0, 1)):
        files, outside = list_files(folder)
        inside = {path: real for path, real in files.items() if real not in outside}
        lines, notices = settle_exclusions(exclude, files)
        changes = clean_folder(target, inside, patterns.matcher(lines), jobs, progress)
    return reports.report(changes, notices, [reports.changes_line(changes, folder, dry=dry_run)])


def _folder(path: Path, dry_run: bool) -> Folder:
    return Folder(Path(os.path.realpath(path)), dry_run)
