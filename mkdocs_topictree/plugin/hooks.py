"""The events of a build, in the order in which they fire."""

import logging
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from msgspec import structs

from ..errors import TopicTreeError
from ..messages import log_line
from ..options import Options
from ..pipeline.leftovers import Leftovers
from ..site.cache import check_cache_folder
from .early_tree import early_tree
from .editions import Edition, read_edition
from .finish import finish, log_notices
from .languages import is_nested_build
from .map_placeholder import add_placeholder
from .nav_origin import hidden_pages, is_written, sources_in
from .tree_nav import follow_tree

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

# After every plugin that we know of: static-i18n, literate-nav and Material's offline plugin run at -100.
_LAST = -110
_FIRST = 110
# After the plugins and hooks that replace the nav, and before the blog (-50) and static-i18n add to it.
_NAV_IS_CHOSEN = -40


class TopicTreePlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Under `mkdocs serve` one instance lives through every rebuild."""

    def __init__(self) -> None:
        self._options = Options()
        self._is_serving = False
        # With static-i18n a build is one pass for each language.
        self._editions: list[Edition] = []
        self._leftovers: Leftovers | None = None
        self._config_has_nav = False
        self._nav_is_written = False
        self._first_in_nav: set[str] = set()
        self._nav = Navigation([], [])
        self._server: LiveReloadServer | None = None

    @cached_property
    def _scratch(self) -> Path:
        """A folder that lasts as long as the plugin. Not every caller of `build` fires `on_shutdown`."""
        folder = tempfile.mkdtemp(prefix="topictree-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return Path(folder)

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        with _as_plugin_error():
            self._options = Options.parse(options, Path(config_file_path or "mkdocs.yml").absolute().parent)
        return [], []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._is_serving = command == "serve"

    def on_serve(
        self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        self._server = server
        self._watch_our_files()

    def _watch_our_files(self) -> None:
        for path in (self._options.templates, self._options.lock, self._options.check.baseline):
            if self._server and path and Path(path).exists():
                self._server.watch(path)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        if not is_nested_build(config):
            self._watch_our_files()
            self._editions = []
            self._config_has_nav = bool(config.nav)
            with _as_plugin_error():
                for published in (config.docs_dir, config.site_dir):
                    check_cache_folder(self._options.cache, Path(published))

    @event_priority(_LAST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if not is_nested_build(config):
            self._leftovers = Leftovers(Path(config.site_dir))
        with _as_plugin_error():
            log_notices(add_placeholder(files, config, self._options, self._scratch))
        if self._options.nav:
            # The pages that a written nav omits will be added.
            config.validation.nav.omitted_files = logging.DEBUG
            # An edit to one page may change the sidebar of all, so `--dirty` can skip none. At this point
            # Material's blog has its posts and lists excluded, so `files.documentation_pages()` lacks them.
            for file in filter(File.is_documentation_page, files):
                vars(file)["is_modified"] = lambda: True

    @event_priority(_FIRST)
    def _note_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._first_in_nav = sources_in(nav.items)

    @event_priority(_NAV_IS_CHOSEN)
    def _judge_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav_is_written = is_written(nav, config, files, config_has_nav=self._config_has_nav)

    @event_priority(_LAST)
    def _keep_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav = nav

    on_nav = CombinedEvent(_note_nav, _judge_nav, _keep_nav)

    @event_priority(_LAST)
    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        """Read this language's pages, which now have their titles and front matter, and arrange their nav."""
        written_nav = self._nav if self._nav_is_written else None
        is_built = InclusionLevel.is_in_serve if self._is_serving else InclusionLevel.is_included
        hidden = hidden_pages(self._first_in_nav, self._nav, config, files)
        self._editions.append(read_edition(written_nav, hidden, config, files, is_built))
        with _as_plugin_error():
            tree = early_tree(self._editions, config, self._options) if self._options.nav else None
        if tree:
            self._editions[-1] = replace(self._editions[-1], tree=tree)
            follow_tree(self._nav, tree, self._editions[-1], config)

    @event_priority(_LAST)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if is_nested_build(config):
            return
        built = {id_ for edition in self._editions for id_ in edition.files}
        leftovers = self._leftovers.besides(built) if self._leftovers else ()
        # A preview's pages have another URL, and would push the published ones out of the user's cache.
        cache = str(self._scratch / "cache") if self._is_serving else self._options.cache
        with _as_plugin_error():
            finish(self._editions, config, structs.replace(self._options, cache=cache), leftovers)


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    """Turns our errors into MkDocs' own, which it prints without a traceback."""
    try:
        yield
    except TopicTreeError as error:
        raise PluginError(log_line(f"topictree: {error}")) from error
