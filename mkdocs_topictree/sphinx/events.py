"""The events of a build, in the order in which they fire."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path

import sphinx
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from ..errors import OptionError, TopicTreeError
from ..messages import log_line, notice_text
from ..options import Options
from ..pipeline.leftovers import Leftovers
from .documents import Documents
from .settings import completed

_BUILDERS = ("html", "dirhtml")
# After the extensions that write pages or a sitemap when the build has finished. The default is 500.
_LAST = 900
_FIRST = 100

log = logging.getLogger("topictree")


def setup(app: Sphinx) -> ExtensionMetadata:
    # Every build brings all pages up to date, so a changed option calls for no rebuild.
    app.add_config_value("topictree", {}, "")
    app.connect("builder-inited", _start)
    return {"version": version("mkdocs-topictree"), "parallel_read_safe": True, "parallel_write_safe": True}


def _start(app: Sphinx) -> None:
    if app.builder.name not in _BUILDERS:
        return
    with _failing_the_build(app):
        if not isinstance(app.config.topictree, Mapping):
            raise OptionError(
                'In conf.py, topictree is not a dict. Write it like topictree = {"map": False}.'
            )
        values = {
            name: str(value) if isinstance(value, Path) else value
            for name, value in app.config.topictree.items()
        }
        options = Options.parse(values, Path(app.confdir))
        if sphinx.version_info < (8, 2):
            # These write the pages that have no source only when some document is due. Unwritten, they
            # would be taken for leftovers.
            app.connect("env-updated", lambda app, env: {app.config.root_doc} & env.found_docs)
        leftovers = Leftovers(Path(app.outdir))
        if options.sitemap and "sphinx_sitemap" in app.extensions:
            app.connect("build-finished", partial(_complete_their_sitemap, leftovers), priority=_FIRST)
        app.connect("build-finished", partial(_finish, options, leftovers), priority=_LAST)


def _complete_their_sitemap(leftovers: Leftovers, app: Sphinx, error: Exception | None) -> None:
    """Tells sphinx-sitemap of the documents that this build skipped, as it lists only those that were written."""
    add_link = getattr(app.extensions["sphinx_sitemap"].module, "add_html_link", None)
    if error is None and add_link and (skipped := set(leftovers.untouched())):
        documents = Documents(app)
        for name in sorted(name for name in app.env.found_docs if documents.page_id(name) in skipped):
            add_link(app, name, "page.html", {}, None)


def _finish(options: Options, leftovers: Leftovers, app: Sphinx, error: Exception | None) -> None:
    if error is not None:
        return
    from ..pipeline.finish_build import finish_build

    if options.nav:
        log.info("topictree: The nav option is for MkDocs. Under Sphinx the toctrees make the sidebar.")
    with _failing_the_build(app):
        documents = Documents(app)
        options = completed(options, app, documents, leftovers)
        for notice in finish_build(Path(app.outdir), options, documents.facts(options.home)):
            text = notice_text(notice, verbose=app.verbosity > 0)
            if notice.level == "warning":
                log.warning("topictree: %s", text, type="topictree")
            else:
                log.info("topictree: %s", text)


@contextmanager
def _failing_the_build(app: Sphinx) -> Iterator[None]:
    """Logs our errors and fails the build. Sphinx would print a traceback and ask for a bug report."""
    try:
        yield
    except TopicTreeError as error:
        log.error("topictree: %s", log_line(str(error)))
        app.statuscode = 2
