"""The user's options, completed from the rest of `mkdocs.yml`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from msgspec.structs import replace

from .. import urls
from ..facts import NavItem
from ..options import Options
from .editions import Edition


def completed(options: Options, config: MkDocsConfig, editions: Sequence[Edition]) -> Options:
    return replace(
        options,
        base_url=options.base_url or urls.site_url(config.site_url or ""),
        home=options.home or _stand_in_home(config, editions[0]),
    )


def _stand_in_home(config: MkDocsConfig, edition: Edition) -> str | None:
    """MkDocs builds a site that has no index page. Its first page then serves as home."""
    if any(Path(config.site_dir, name).exists() for name in urls.INDEX_NAMES):
        return None
    in_nav = _pages_in(edition.nav.items) if edition.nav_is_written else ()
    written = (id_ for id_, file in edition.files.items() if file.page and not file.generated_by)
    return next(iter(in_nav), None) or next(written, None)


def _pages_in(items: Iterable[NavItem]) -> Iterator[str]:
    for item in items:
        if item.page:
            yield item.page
        yield from _pages_in(item.children)
