"""What the MkDocs plugin and the Sphinx extension do with the site that was just built."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..errors import InputError
from ..messages import Notice
from ..options import Options
from ..site import BuildFacts, Detail
from ..site.commit_dates import commit_dates
from .analysis import after_render
from .render import render_folder


def finish_build(folder: Path, options: Options, facts: BuildFacts) -> Iterator[Notice]:
    """Renders the site, and checks it if asked to. Raises TopicTreeError for a fault in the options.

    It yields what to log. Any warning fails a strict build, so advice is logged below that level.
    """
    facts, git_notices = _with_commit_dates(facts, options)
    try:
        detail = Detail.ANCHORS if options.check.enabled else Detail.NONE
        report, analysis = render_folder(folder, options, facts=facts, detail=detail)
    except InputError as error:
        # A builder accepts a site that we can do nothing with, such as one with no pages yet.
        yield Notice(f"The site was left as it was built. {error}")
        return
    yield from (*report.notices, *git_notices, *map(Notice, report.summary()))
    if options.check.enabled:
        from .check import check_folder

        # As with the builder's own checks of links, an error fails a strict build, and lets a preview go on.
        checked = check_folder(folder, options, facts=facts, analysis=after_render(analysis))
        for severity, line in checked.lines():
            yield Notice(line, level="warning" if severity == "error" else "advice")


def _with_commit_dates(facts: BuildFacts, options: Options) -> tuple[BuildFacts, list[Notice]]:
    """The facts with git's dates, for the build's record, as the repository may be out of the command's reach."""
    if not options.sitemap:
        return facts, []
    dates, notices = commit_dates({page_id: source.resolve() for page_id, source in facts.sources.items()})
    return replace(facts, committed=dates), notices
