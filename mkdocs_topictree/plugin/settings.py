"""The user's options, completed from the rest of `mkdocs.yml`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from msgspec.structs import replace

from .. import urls
from ..options import Options
from ..site.build_facts import pages_in
from ..site.source_options import pattern_of, with_page_ids
from .editions import Edition


def completed(
    options: Options,
    config: MkDocsConfig,
    editions: Sequence[Edition],
    folder: Path,
    leftovers: Iterable[str] = (),
) -> Options:
    """The options with what MkDocs knows of the site in `folder`: its URL, its home, and the pages to exclude."""
    options = with_page_ids(options, [_ids_by_source(edition) for edition in editions])
    withheld = [
        *_theme_files(config, editions[0]),
        *(id_ for edition in editions for id_ in edition.withheld),
        *leftovers,
    ]
    return replace(
        options,
        base_url=options.base_url or urls.site_url(config.site_url or ""),
        home=options.home or _stand_in_home(folder, editions[0]),
        sitemap_all=options.sitemap_all or not _has_own_sitemap(config),
        exclude=(
            *(pattern_of(id_) for id_ in withheld if (folder / id_).is_file()),
            *options.exclude,
        ),
    )


def _has_own_sitemap(config: MkDocsConfig) -> bool:
    """Whether the author overrides the sitemap's template. MkDocs' own lists whatever it builds."""
    return any(Path(folder, "sitemap.xml").is_file() for folder in (config.theme.custom_dir,) if folder)


def _theme_files(config: MkDocsConfig, edition: Edition) -> Iterator[str]:
    """HTML that is no content: the theme's search page, and any templates that are kept inside docs/."""
    for name in sorted(config.theme.static_templates):
        if urls.is_html(name) and name not in ("404.html", "index.html", *edition.files):
            yield name
    custom_dir = config.theme.custom_dir
    if custom_dir and Path(config.docs_dir) in Path(custom_dir).parents:
        for id_, file in edition.files.items():
            if file.is_static_page() and Path(file.abs_src_path or "").is_relative_to(custom_dir):
                yield id_


def _ids_by_source(edition: Edition) -> dict[str, str]:
    """Each page by its source, and by static-i18n's `norm_src_uri`, which is that without its language."""
    return {
        source: id_
        for id_, file in edition.files.items()
        for source in (file.src_uri, getattr(file, "norm_src_uri", file.src_uri))
    }


def _stand_in_home(folder: Path, edition: Edition) -> str | None:
    """The first page, to serve as home where MkDocs built no index page. Else None."""
    if any((folder / name).exists() for name in urls.INDEX_NAMES):
        return None
    in_nav = pages_in(edition.nav.items) if edition.nav_is_written else ()
    written = (id_ for id_, file in edition.files.items() if file.page and not file.generated_by)
    return next(iter(in_nav), None) or next(written, None)
