"""The user's options, completed from the rest of `conf.py`."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace
from sphinx.application import Sphinx

from .. import urls
from ..options import Options
from ..pipeline.leftovers import Leftovers, html_files
from ..site.build_facts import pages_in
from ..site.source_options import pattern_of, with_page_ids
from .documents import Documents

# Copied files, and the highlighted code of sphinx.ext.viewcode.
_FOLDERS_OF_NO_CONTENT = ("_static/", "_sources/", "_downloads/", "_images/", "_modules/")
# Every theme's pages load this script.
_IN_EVERY_PAGE = b"documentation_options.js"


def completed(options: Options, app: Sphinx, documents: Documents, leftovers: Leftovers) -> Options:
    config, folder, ids = app.config, Path(app.outdir), documents.ids_by_name()
    options = with_page_ids(options, [ids])
    content = {*ids.values(), *pages_in(documents.nav_items), *_extra_files(app)}
    of_domains = (name for name, *_ in getattr(app.builder, "domain_indices", ()))
    indexes = tuple(map(documents.page_id, ("search", "genindex", *of_domains)))
    withheld = [
        id_
        for id_ in html_files(folder)
        if id_ not in content and (id_ in indexes or id_.startswith((*_FOLDERS_OF_NO_CONTENT, "genindex-")))
    ]
    withheld += leftovers.besides({*content, *withheld}, _IN_EVERY_PAGE)
    index = documents.page_id("index")
    has_index = (folder / index).is_file() and index not in withheld
    is_automatic = "sphinx_sitemap" in app.extensions and not documents.not_in_sitemap()
    return replace(
        options,
        base_url=options.base_url or urls.site_url(config.html_baseurl),
        home=options.home or (None if has_index else documents.page_id(config.root_doc)),
        exclude=(*map(pattern_of, withheld), *options.exclude),
        sitemap_all=options.sitemap_all or is_automatic,
        nav=False,
    )


def _extra_files(app: Sphinx) -> Iterator[str]:
    """The pages in `html_extra_path`, which Sphinx copies only when they change."""
    for name in app.config.html_extra_path:
        path = Path(app.confdir, name)
        yield from html_files(path) if path.is_dir() else [path.name]
