"""Reading a site and finding its tree: the start of every job."""

from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path

from msgspec import structs

from ..infer.hierarchy import infer_tree
from ..infer.published import published_tree
from ..infer.stated.nav import locked_against_nav
from ..messages import Notice, counted
from ..options import INFERS, STATES, Options
from ..read.whole_site import read_site
from ..site import BuildFacts, Detail, Site, Tree
from ..site.build_facts import Recalled
from ..site.build_record import fingerprint
from ..workers import Progress, collector_paused, no_progress
from .recall_build import settled as settled


@dataclass(frozen=True)
class Analysis:
    site: Site
    tree: Tree
    notices: tuple[Notice, ...]
    # As `settled` gives them.
    options: Options
    facts: BuildFacts

    @property
    def against_sidebar(self) -> dict[str, tuple[str, str]]:
        """For each page that the lock file and the sidebar disagree on, the id and title of the sidebar's parent."""
        places = {} if self.options.nav else locked_against_nav(self.site, self.tree, self.facts)
        return {
            id_: (own.parent, own.groups[-1] if own.groups else self.tree.by_id[own.parent].title)
            for id_, own in places.items()
        }


@collector_paused()
def analyse(
    folder: Path,
    options: Options,
    *,
    facts: BuildFacts | None = None,
    detail: Detail = Detail.NONE,
    progress: Progress = no_progress,
) -> Analysis:
    """Raises InputError for a folder that is no site, and OptionError for a home page that is not in it."""
    options, facts = settled(folder, options, facts)
    return analysis_of(read_for_method(folder, options, facts, detail, progress), options, facts)


def read_for_method(
    folder: Path, options: Options, facts: BuildFacts, detail: Detail, progress: Progress
) -> Site:
    if options.method in ("liu-yang", "link-type"):
        detail |= Detail.TEXT
    site = read_site(folder, options, facts, detail, progress)
    edited = _edited(site, facts.recalled) & facts.titles.keys() if facts.recalled else ()
    if not edited:
        return site
    titles = {page_id: title for page_id, title in facts.titles.items() if page_id not in edited}
    return read_site(folder, options, replace(facts, titles=titles), detail, progress, site.readings)


def analysis_of(site: Site, options: Options, facts: BuildFacts) -> Analysis:
    """The site with its tree: the one that its build published, if the pages and the options are the same."""
    outdated: list[Notice] = []
    evidence, is_published = site, bool(facts.published_trees)
    if recalled := facts.recalled:
        outdated += filter(None, (recalled.outdated, _changed_pages(site, recalled)))
        is_unchanged = not outdated and recalled.was_made_with(options, STATES, INFERS)
        if is_unchanged and recalled.tree and _holds_the_same_pages(recalled.tree, site):
            return _noting_the_sidebar(Analysis(site, recalled.tree, site.notices, options, facts))
        if not recalled.was_made_with(options, INFERS):
            evidence, is_published = _without_menus(site) if recalled.options.nav else site, False
    if is_published:
        tree, notices = published_tree(evidence, options, facts)
    else:
        tree, notices = infer_tree(evidence, options, facts, partial(word_for_other, options))
    return _noting_the_sidebar(Analysis(site, tree, (*outdated, *site.notices, *notices), options, facts))


def word_for_other(options: Options, lang: str) -> str:
    """The title of the group for what fits no topic."""
    from ..outputs.words import words_for  # it brings in Jinja, which finding a tree otherwise does without

    return words_for(lang, options)["other"]


def _noting_the_sidebar(analysis: Analysis) -> Analysis:
    if not (pages := tuple(analysis.against_sidebar)):
        return analysis
    message = (
        f"The lock file and the sidebar disagree on {counted(len(pages), 'page')}, and the trails follow the lock. "
        "Move each in the lock file or in the nav. Under MkDocs, `nav: true` makes the sidebar follow the lock."
    )
    return replace(analysis, notices=(*analysis.notices, Notice(message, pages)))


def _without_menus(site: Site) -> Site:
    """The site with only the links in its content, since a sidebar that we made is no evidence."""
    pages = {
        id_: structs.replace(page, bundles=tuple(bundle for bundle in page.bundles if bundle.in_body))
        for id_, page in site.pages.items()
    }
    return replace(site, pages=pages)


@collector_paused()
def after_render(analysis: Analysis) -> Analysis:
    """The site with the files that were just written. What went into its pages is no part of their reading."""
    before, options, facts = analysis.site, analysis.options, analysis.facts
    known = {id_: reading for id_, reading in before.readings.items() if not reading.page.is_generated}
    site = read_site(before.root, options, facts, before.detail, no_progress, known)
    is_same = _holds_the_same_pages(analysis.tree, site)
    return replace(analysis, site=site) if is_same else analysis_of(site, options, facts)


def build_tree(folder: str | PathLike[str], options: Options | None = None) -> Tree:
    """The topic tree of the built site in `folder`. Writes nothing. Raises TopicTreeError."""
    return analyse(Path(folder), options or Options()).tree


def _edited(site: Site, recalled: Recalled) -> set[str]:
    known = recalled.fingerprints
    return {
        id_ for id_ in known.keys() & site.pages if not fingerprint(site.pages[id_]).startswith(known[id_])
    }


def _changed_pages(site: Site, recalled: Recalled) -> Notice | None:
    known = recalled.fingerprints.keys()
    changed = _edited(site, recalled) | (site.tree_pages.keys() - known) | (known - site.files.keys())
    if not changed:
        return None
    return Notice(
        f"The build's record of this site is out of date: {counted(len(changed), 'page')} came, went or changed "
        "since. The tree was worked out again, with the build's settings. If those have changed too, build the "
        "site again, or run `topictree clean` to drop them.",
        tuple(sorted(changed)),
        "warning",
    )


def _holds_the_same_pages(tree: Tree, site: Site) -> bool:
    return {node.id for node in tree.nodes if node.kind == "page"} == site.tree_pages.keys()
