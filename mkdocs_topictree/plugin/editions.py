"""What MkDocs knows of each language's pages, turned into `BuildFacts`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.utils.meta import get_data

from .. import urls
from ..site import Tree, front_matter
from ..site.build_facts import BuildFacts, Nav, Project
from .nav_items import NavConverter
from .title_text import page_title
from .withheld import is_encrypted, withheld_pages


@dataclass(frozen=True)
class Edition:
    """The site in one language. The keys are page ids."""

    nav: Nav
    nav_is_written: bool
    files: Mapping[str, File]
    meta: Mapping[str, front_matter.FrontMatter]
    parents: Mapping[str, str]
    withheld: Sequence[str]
    # The pages that another plugin keeps out of the nav.
    hidden: frozenset[str]
    # With `nav: true`, the tree that the theme's navigation was made from.
    tree: Tree | None = None

    @property
    def is_closed(self) -> bool:
        home = self.files.get(self.nav.home)
        return home is not None and is_encrypted(home)


def read_edition(
    written_nav: Navigation | None,
    hidden: frozenset[str],
    config: MkDocsConfig,
    files: Files,
    is_built: Callable[[InclusionLevel], bool],
) -> Edition:
    built = {
        file.dest_uri: file for file in files if urls.is_html(file.dest_uri) and is_built(file.inclusion)
    }
    meta = {id_: _meta_of(file) for id_, file in built.items()}

    def page_of(source: str) -> str | None:
        return file.dest_uri if (file := files.get_file_from_path(source)) else None

    parents = {id_: front_matter.parent(meta[id_], file.src_uri, page_of) for id_, file in built.items()}
    return Edition(
        nav=NavConverter(written_nav.items if written_nav else [], config, built).nav(),
        nav_is_written=written_nav is not None,
        files=built,
        meta=meta,
        parents={id_: parent for id_, parent in parents.items() if parent},
        withheld=withheld_pages(built, config),
        hidden=hidden,
    )


def _meta_of(file: File) -> front_matter.FrontMatter:
    if file.page is None or not file.is_documentation_page():
        return {}
    if file.page.markdown is None:  # `--dirty` skipped the page
        return get_data(file.content_string)[1]
    return file.page.meta


def build_facts(editions: Sequence[Edition], config: MkDocsConfig) -> BuildFacts:
    files = {id_: file for edition in editions for id_, file in edition.files.items()}
    meta = {id_: values for edition in editions for id_, values in edition.meta.items()}
    written = {id_: file for id_, file in files.items() if file.abs_src_path and not file.generated_by}
    return BuildFacts(
        navs=tuple(edition.nav for edition in editions),
        published_trees=tuple(edition.tree for edition in editions if edition.tree),
        automatic_nav=not any(edition.nav_is_written and not edition.tree for edition in editions),
        parents={id_: parent for edition in editions for id_, parent in edition.parents.items()},
        titles={id_: title for id_, file in files.items() if (title := page_title(file, meta[id_]))},
        sources={id_: Path(file.abs_src_path or "") for id_, file in written.items()},
        source_names={id_: file.src_uri for id_, file in written.items()},
        hidden_from_nav={id_: True for edition in editions for id_ in edition.hidden},
        directory_urls=config.use_directory_urls,
        project=Project(
            "mkdocs", Path(config.config_file_path or "mkdocs.yml").absolute(), Path(config.docs_dir)
        ),
        **front_matter.facts_in(meta),
    )
