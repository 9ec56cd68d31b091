"""Reading a whole site."""

import dataclasses
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

from .. import urls
from ..errors import InputError, WriteError
from ..layout.templates import Layouts
from ..messages import Notice
from ..options import Options
from ..site import BuildFacts, Detail, Locator, Page, Role, Site, patterns
from ..site.cache import check_cache_folder
from ..site.hosts.hosting import Hosting, find_hosting
from ..site.pages import MOST_PAGES_WITH_TEXT
from ..site.readings import Reading
from ..workers import Progress
from .exclusion import settle_exclusions
from .files import list_files
from .home import find_home
from .left_out import leave_out
from .link_style import find_style
from .mirrors import with_own_domains
from .page_files import Unreadable, load_readings, read_pages, save_readings
from .page_names import name_pages
from .roles import assign_roles
from .sampling import sampled_layouts
from .site_url import find_mounts

MOST_PAGES = 1_000_000


def read_site(
    root: Path,
    options: Options,
    facts: BuildFacts,
    detail: Detail,
    progress: Progress,
    known: Mapping[str, Reading] | None = None,
) -> Site:
    """`known` holds readings of this run, in the same detail, whose files need not be opened again."""
    check_cache_folder(options.cache, root)
    files, outside = list_files(root)
    html_files = [path for path, real in files.items() if path == real and urls.is_html(path)]
    if not html_files:
        raise InputError(
            f"{root} holds no HTML pages. Build the site, and give the folder that the builder wrote."
        )
    exclude, exclusion_notices = settle_exclusions(options.exclude, files)
    is_excluded = patterns.matcher(exclude)
    wanted = [path for path in html_files if not is_excluded(path)]
    if len(wanted) > MOST_PAGES:
        raise InputError(
            f"{root} holds more than {MOST_PAGES:,} pages. Exclude a part, or render each apart."
        )
    # A builder that gives us its nav has said all that its menus could.
    if (facts.navs or facts.automatic_nav) and Detail.TEXT not in detail:
        detail |= Detail.PLAIN_MENUS
    if len(html_files) > MOST_PAGES_WITH_TEXT and Detail.PASSAGES not in detail:
        detail |= Detail.NO_MAIN_TEXT
    layouts = sampled_layouts(root, wanted, files)
    readings, unreadable, cache_notices = _read_pages(
        root, wanted, options, detail, layouts, progress, known or {}
    )
    pages = {id_: reading.page for id_, reading in readings.items()}

    mounts = find_mounts(root, files, _without_ours(pages), options.base_url)
    pages = with_own_domains(pages, mounts)
    locator = Locator(files, mounts)
    hosting = find_hosting(root, files, next(iter(mounts)), options.host)
    style = find_style(locator, _without_ours(pages), mounts, hosting.host, facts.directory_urls)
    shadowed = _shadowed(pages, locator, hosting, style)
    pages |= shadowed
    roles, stand_ins = assign_roles(pages, locator)
    roles = (
        dict.fromkeys(html_files, Role.EXCLUDED) | roles | {page.id: Role.UNREADABLE for page in unreadable}
    )
    home = find_home(root, locator, mounts, roles, stand_ins, options)
    site = Site(
        root=root,
        files=files,
        outside=outside,
        pages=pages,
        roles=roles,
        stand_ins=stand_ins,
        home=home,
        mounts=mounts,
        style=style,
        name="",
        hosting=hosting,
        shadowed=frozenset(shadowed),
        exclude=exclude,
        hidden_from_nav=frozenset(facts.hidden_from_nav),
        not_in_sitemap=frozenset() if options.sitemap_all else frozenset(facts.not_in_sitemap) or None,
        readings=readings,
        detail=detail,
        layouts=layouts,
    )
    site = leave_out(site, options, facts)
    titles, name = name_pages(site.tree_pages, home)
    pages = {
        id_: replace(page, title=facts.titles.get(id_) or titles.get(id_) or page.head_title)
        for id_, page in pages.items()
    }
    notices = (*exclusion_notices, *cache_notices, *_notices(unreadable, site))
    return dataclasses.replace(site, pages=pages, name=name, notices=notices)


def _without_ours(pages: Mapping[str, Page]) -> dict[str, Page]:
    """Our own map pages are no evidence of the site's URL or style."""
    return {id_: page for id_, page in pages.items() if not page.is_generated}


def _shadowed(
    pages: Mapping[str, Page], locator: Locator, hosting: Hosting, style: urls.UrlStyle
) -> dict[str, Page]:
    """The pages that no visitor sees, as a rule of the host comes first, each turned into a redirect."""
    shadowed = {}
    for page in pages.values() if hosting.rules.rules else ():
        path = hosting.host.respelt(urls.decode_path(urls.UrlStyle("folder", style.suffix).spell(page.id)))
        ruling = hosting.rule_for(locator.prefix, path, page.id)
        if ruling is None or ruling.address is None:
            continue
        file = locator.file_at(ruling.address)
        # A rewrite into a folder also matches that folder's own pages, which it serves at other addresses.
        if ruling.rule.status == 200 and file is None and locator.path(ruling.address) is not None:
            continue
        # The site needs a home page, even if that sends visitors away.
        if file != page.id and (path or (file and 300 <= ruling.rule.status < 400)):
            shadowed[page.id] = replace(page, redirect=ruling.address)
    return shadowed


def _read_pages(
    root: Path,
    ids: list[str],
    options: Options,
    detail: Detail,
    layouts: Layouts,
    progress: Progress,
    known: Mapping[str, Reading],
) -> tuple[dict[str, Reading], list[Unreadable], list[Notice]]:
    folder = None if known else options.cache
    kept = load_readings(folder, detail, layouts)
    rest = [id_ for id_ in ids if id_ not in known]
    new, unreadable = read_pages(root, rest, detail, layouts, kept, options.jobs, progress)
    readings = {id_: reading for id_ in ids if (reading := known.get(id_) or new.get(id_))}
    notices = []
    try:
        if folder is not None and _keys(readings) != _keys(kept):
            save_readings(folder, detail, layouts, readings.values())
    except WriteError as error:
        # A cache only saves time, so the run goes on without one.
        reason = getattr(error.__cause__, "strerror", None)
        notices.append(
            Notice(f"The cache was not saved in {folder}: {reason}. Name a folder that you may write in.")
        )
    return readings, unreadable, notices


def _keys(readings: Mapping[str, Reading]) -> dict[str, bytes]:
    return {id_: reading.key for id_, reading in readings.items()}


def _notices(unreadable: list[Unreadable], site: Site) -> Iterator[Notice]:
    if unreadable:
        yield Notice(
            f"{len(unreadable):,} of the HTML files could not be read, and are left alone and out of the tree. "
            "Mend them, or exclude them.",
            tuple(f"{page.id}: {page.reason}" for page in unreadable),
        )
    copies = [
        id_ for id_, role in site.roles.items() if role is Role.COPY and site.stand_ins.get(id_) == site.home
    ]
    if len(copies) > max(1, len(site.tree_pages)):
        yield Notice(
            f"{len(copies):,} pages give the home page as their canonical URL, so they count as copies of it and "
            "are left out. If they are pages of their own, mend the canonical link in the site's template.",
            tuple(copies),
        )
