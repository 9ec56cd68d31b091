"""Explaining one page's place."""

from ..errors import InputError
from ..infer.explanation import explanation
from ..messages import did_you_mean
from ..site.absence import why_left_out
from .analysis import Analysis, word_for_other


def explain_page(analysis: Analysis, written: str) -> str:
    """Why a page has its parent. It is named by its id, URL, source or path on disk. Raises InputError."""
    site = analysis.site
    spellings = (written, written.removeprefix(f"{site.root.as_posix()}/"))
    built = analysis.facts.page_from(written)
    page_id = next(filter(None, map(site.find_page, [built] if built else spellings)), None)
    if page_id is None:
        name = built or spellings[1]
        advice = did_you_mean(name, site.tree_pages, "`topictree tree` lists the pages.", "{}")
        raise InputError(why_left_out(site, name) or f"{name} is not a page in {site.root}. {advice}")
    other = word_for_other(analysis.options, site.pages[page_id].lang or site.pages[site.home].lang)
    return explanation(site, analysis.tree, page_id, analysis.options, analysis.facts, other)
