"""Running the pipeline on the built site, and logging what it says."""

import logging
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import get_plugin_logger

from ..messages import Notice, notice_text
from ..options import Options
from ..workers import collector_paused
from .advice import advise
from .editions import Edition, build_facts
from .settings import completed

log = get_plugin_logger("topictree")


@collector_paused()
def finish(
    editions: Sequence[Edition], config: MkDocsConfig, options: Options, leftovers: Collection[str]
) -> None:
    """Render the built site, and log what comes of it. Raises TopicTreeError for a fault in the options."""
    from ..pipeline.finish_build import finish_build

    if editions[0].is_closed and not options.home:
        log.info("The site was left as it was built: its home page is encrypted, so it has no open tree.")
        return
    folder = Path(config.site_dir)
    options = completed(options, config, editions, folder, leftovers)
    log_notices(finish_build(folder, options, build_facts(editions, config)))
    log_notices(advise(config, editions, options))


def log_notices(notices: Iterable[Notice]) -> None:
    for notice in notices:
        level = logging.WARNING if notice.level == "warning" else logging.INFO
        log.log(level, notice_text(notice, verbose=log.isEnabledFor(logging.DEBUG)))
