"""Running every rule on a site, and deciding which of their faults to report."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from ..errors import InputError
from ..messages import Notice, counted
from ..options import Options, Severity
from ..site import UNKNOWN_ORIGIN, BuildFacts, Site, Tree, patterns
from ..site.our_paths import our_paths
from ..site.routes import Router
from .baseline import Known, new_part
from .findings import ADVICE, RULES, Fault, Finding, severities
from .rules.advice import Adviser
from .rules.anchors import anchor_faults
from .rules.links import LinkRules
from .rules.missing_and_duplicate_titles import title_faults
from .rules.parents import SidebarParents, breadcrumb_conflicts, uncertain_parents, unlocked_pages
from .rules.reach import click_depths, reach_faults
from .rules.redirects import redirect_faults
from .rules.sitemap_entries import sitemap_faults
from .suggestions import Suggester

_FEW_ORPHANS = 10
_FEW_RESOURCES = 10
_RESOURCE_RULES = ("broken-image", "broken-script")


@dataclass(frozen=True)
class CheckReport:
    findings: tuple[Finding, ...]
    pages_read: int
    known: int  # how many findings the baseline holds back
    notices: tuple[Notice, ...]
    sources: Mapping[str, Path]
    causes: Mapping[Finding, str | None]

    @property
    def failed(self) -> bool:
        return any(finding.severity == "error" for finding in self.findings)

    def lines(self) -> list[tuple[str, str]]:
        """The severity of each finding, and a line that says where it is and what to do."""
        return [(finding.severity, self.line(finding)) for finding in self.findings]

    def line(self, finding: Finding) -> str:
        return " ".join(f"{self.place(finding.page)}: {finding.message} [{finding.rule}]".split())

    def place(self, page: str) -> str:
        """A page's source where it is known, from the working folder where it lies in that."""
        if (source := self.sources.get(page)) is None:
            return page
        return (source.relative_to(Path.cwd()) if source.is_relative_to(Path.cwd()) else source).as_posix()


def find_faults(
    site: Site, tree: Tree, against_sidebar: SidebarParents, options: Options, facts: BuildFacts
) -> tuple[list[Fault], list[Notice]]:
    """The faults of the rules that are on, outside the ignored paths."""
    router, is_ours = Router(site), our_paths(tree, options)
    max_depth = options.check.max_depth
    depths = click_depths(site, router, max_depth)
    suggester = Suggester(site)
    notices = list(site.hosting.notices)
    faults = [
        *LinkRules(site, router, suggester, is_ours).faults(),
        *anchor_faults(site, router, suggester),
        *redirect_faults(router, is_ours),
        *reach_faults(site, tree, router, depths, max_depth),
        *title_faults(site),
        *uncertain_parents(tree, depths),
        *unlocked_pages(tree),
        *(breadcrumb_conflicts(site, tree, against_sidebar) if options.method == "auto" else ()),
        *Adviser(site, tree, options, facts).faults(severities(options.check)),
    ]
    try:
        faults += sitemap_faults(site, router, is_ours)
    except InputError as error:
        notices.append(Notice(f"The sitemap was not checked. {error}"))
    faults = list(_wanted(faults, site, options))
    if sum(fault.rule == "orphan" for fault in faults) > max(_FEW_ORPHANS, len(site.tree_pages) / 2):
        notices.append(_mostly_orphans(site))
    if site.holds_only_pages:
        unchecked = ("missing-file", *_RESOURCE_RULES * _lacks_all_resources(faults))
        if files := [fault for fault in faults if fault.rule in unchecked]:
            faults = [fault for fault in faults if fault.rule not in unchecked]
            notices.append(_unchecked_files(files))
    return faults, notices


def new_findings(
    faults: list[Fault], known: frozenset[Known], levels: Mapping[str, Severity]
) -> dict[Finding, str | None]:
    """The faults that are not known, each with its cause: errors first, then by rule and place."""
    new = (new_part(fault, known) for fault in faults)
    found = {_finding(fault, levels[fault.rule]): fault for fault in new if fault.pages}
    rank = {rule: position for position, rule in enumerate(RULES)}
    in_order = sorted(
        found, key=lambda f: (f.severity, rank[f.rule], -found[f].weight, f.page, f.target or "", f.message)
    )
    return {finding: found[finding].cause for finding in in_order}


def advice_for(site: Site, tree: Tree, options: Options, facts: BuildFacts) -> list[Fault]:
    """The advice that `check --advice` would give, the most useful first, without a baseline."""
    options = structs.replace(options, check=structs.replace(options.check, advice=True))
    faults = _wanted(Adviser(site, tree, options, facts).faults(severities(options.check)), site, options)
    return sorted(faults, key=lambda fault: (ADVICE.index(fault.rule), -fault.weight))


def _wanted(faults: Iterable[Fault], site: Site, options: Options) -> Iterator[Fault]:
    levels = severities(options.check)
    is_ignored = patterns.matcher(options.check.ignore)
    is_excluded = patterns.matcher(site.exclude)
    for fault in faults:
        path = (fault.target or "").partition("#")[0]
        spellings = {fault.target, path, site.locator.file(path)} if path else ()
        if levels[fault.rule] == "off" or any(name and is_ignored(name) for name in spellings):
            continue
        if pages := [page for page in fault.pages if not is_ignored(page) and not is_excluded(page)]:
            yield replace(fault, pages=pages)


def _mostly_orphans(site: Site) -> Notice:
    url = next(iter(site.mounts)).removeprefix(UNKNOWN_ORIGIN)
    return Notice(
        f"Most pages are orphans. The site was taken to be published at {url}, with {site.home} as home. "
        "If that is wrong, set base_url or home."
    )


def _lacks_all_resources(faults: list[Fault]) -> bool:
    """A small site may really hold only pages, and then an image or a script that it lacks is a fault."""
    missing = [fault for fault in faults if fault.rule in _RESOURCE_RULES]
    of_theme = [fault for fault in missing if fault.rule == "broken-script" and fault.in_template]
    return len(missing) > _FEW_RESOURCES or len(of_theme) > 1


def _unchecked_files(faults: list[Fault]) -> Notice:
    return Notice(
        f"The folder holds only pages, so links to {counted(len(faults), 'other file')} went unchecked. "
        "Check the complete site to include them.",
        tuple(sorted(fault.target for fault in faults if fault.target)),
    )


def _finding(fault: Fault, level: Severity) -> Finding:
    count = f" It is on {counted(len(fault.pages), 'page')}." if len(fault.pages) > 1 else ""
    return Finding(
        rule=fault.rule,
        severity="error" if level == "error" else "warning",
        page=fault.pages[0],
        target=fault.target,
        message=f"{fault.problem}{count} {fault.advice}",
        pages=tuple(fault.pages),
    )
