"""What Sphinx knows of its documents, turned into `BuildFacts`."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatch
from itertools import chain
from pathlib import Path
from typing import Any, cast
from urllib.parse import unquote

from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.nodes import clean_astext

from ..markup.parser import clean_text
from ..site import BuildFacts, front_matter
from ..site.build_facts import Nav, NavItem, Project

# A toctree may list these pages, which Sphinx makes without a source.
_INDEXES = {"genindex": "genindex", "modindex": "py-modindex", "search": "search"}
# What sphinx-quickstart writes, and its kin: a heading for the list, and not the name of a part.
_MERE_HEADING = re.compile(r".*:|(table of )?contents?", re.IGNORECASE)


class Documents:
    def __init__(self, app: Sphinx) -> None:
        self._app, self._env = app, app.env
        self._ids = {name: self.page_id(name) for name in sorted(self._env.found_docs)}
        self._sources = {name: Path(self._env.doc2path(name, False)).as_posix() for name in self._ids}
        self._seen = {app.config.root_doc}
        self._toctrees_of = {
            name: list(toc.findall(addnodes.toctree)) for name, toc in self._env.tocs.items()
        }
        for_html = filter(self._is_for_html, chain.from_iterable(self._toctrees_of.values()))
        self._listed = {name for toctree in for_html for _, name in toctree["entries"]}
        self.nav_items = (*self._toctrees(app.config.root_doc, is_root=True), *self._outside_the_nav())

    def page_id(self, name: str) -> str:
        builder = cast(StandaloneHTMLBuilder, self._app.builder)
        return Path(builder.get_outfilename(name)).relative_to(self._app.outdir).as_posix()

    def ids_by_name(self) -> dict[str, str]:
        """Each document's page, by the document's name with its suffix and without."""
        return self._ids | {source: self._ids[name] for name, source in self._sources.items()}

    def not_in_sitemap(self) -> dict[str, bool]:
        """The pages that sphinx-sitemap's `sitemap_excludes` matches."""
        excludes = getattr(self._app.config, "sitemap_excludes", None) or ()
        links = {
            id_: unquote(self._app.builder.get_target_uri(name))
            for name, id_ in self._ids.items()
            if excludes
        }
        return {id_: True for id_, link in links.items() if any(fnmatch(link, line) for line in excludes)}

    def facts(self, home: str | None) -> BuildFacts:
        app, known = self._app, self.ids_by_name()
        meta = {id_: _decoded(self._env.metadata.get(name, {})) for name, id_ in self._ids.items()}
        parents = {id_: front_matter.parent(meta[id_], name, known.get) for name, id_ in self._ids.items()}
        titles = {id_: self._title(name) for name, id_ in self._ids.items()}
        names = {self._ids[name]: source for name, source in self._sources.items()}
        return BuildFacts(
            navs=(Nav(home or self.page_id("index"), self.nav_items),),
            parents={id_: parent for id_, parent in parents.items() if parent},
            titles={id_: title for id_, title in titles.items() if title},
            sources={id_: Path(app.srcdir, source) for id_, source in names.items()},
            source_names=names,
            not_in_sitemap=self.not_in_sitemap(),
            directory_urls=app.builder.name == "dirhtml",
            project=Project("sphinx", Path(app.confdir, "conf.py"), Path(app.srcdir)),
            **front_matter.facts_in(meta),
        )

    def _title(self, name: str) -> str:
        title = clean_text(clean_astext(self._env.titles[name])) if name in self._env.titles else ""
        return "" if title == "<no title>" else title

    def _is_for_html(self, node: Any) -> bool:
        """Whether no `only` directive keeps a node for other builders."""
        is_for_others = isinstance(node, addnodes.only) and not self._app.builder.tags.eval_condition(
            node["expr"]
        )
        return not is_for_others and (node.parent is None or self._is_for_html(node.parent))

    def _outside_the_nav(self) -> Iterator[NavItem]:
        """The documents that no toctree lists, such as orphans, with what their own toctrees hold."""
        for name in self._ids:
            if name not in self._seen and name not in self._listed and self._toctrees_of.get(name):
                self._seen.add(name)
                yield NavItem(
                    self._title(name), self._ids[name], tuple(self._toctrees(name)), is_listed=False
                )

    def _toctrees(self, name: str, *, is_root: bool = False) -> Iterator[NavItem]:
        """A document's entries. A caption is a level if it tells toctrees apart, or heads a part of the sidebar."""
        toctrees = self._toctrees_of.get(name, ())
        are_several = sum(map(self._is_for_html, toctrees)) > 1
        for toctree in toctrees:
            items = tuple(self._entries(toctree))
            caption = clean_text(toctree.get("caption") or "") if self._is_for_html(toctree) else ""
            if items and caption and (are_several or (is_root and not _MERE_HEADING.fullmatch(caption))):
                yield NavItem(caption.removesuffix(":"), None, items)
            else:
                yield from items

    def _entries(self, toctree: addnodes.toctree) -> Iterator[NavItem]:
        """A toctree's documents. One that is listed twice, or in a circle, keeps its first place in the HTML."""
        taken = () if self._is_for_html(toctree) else self._listed
        for title, name in (entry for entry in toctree["entries"] if entry[1] not in taken):
            label = clean_text(title or "")
            if name in self._ids and name not in self._seen:
                self._seen.add(name)
                yield NavItem(label or self._title(name), self._ids[name], tuple(self._toctrees(name)))
            elif name in _INDEXES and name not in self._ids:
                yield NavItem(label, self.page_id(_INDEXES[name]))


def _decoded(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields with their lists and tables, which MyST writes as JSON since Sphinx keeps only text."""
    values = dict(fields)
    for key, text in fields.items():
        if isinstance(text, str) and text.startswith(("[", "{")):
            with suppress(ValueError):
                values[key] = json.loads(text)
    return values
