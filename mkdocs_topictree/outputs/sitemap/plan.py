"""sitemap.xml: what it lists, with which dates and alternates, in which files."""

from collections import defaultdict
from collections.abc import Sequence

from ...messages import Notice
from ...options import Options
from ...site import BuildFacts, Site
from ...site.planned import Output
from ...site.sitemap.entries import SitemapEntry
from ...site.sitemap.existing import Existing
from ...site.sitemap.signature import Signature, digest
from .alternates import find_alternates
from .dates import find_dates
from .listing import list_files
from .robots import announce_sitemap
from .xml_parts import sitemap_files


def plan_sitemap(site: Site, map_pages: Sequence[str], options: Options, facts: BuildFacts) -> Output:
    """The sitemap of each domain. Raises OptionError when `source_dir` is no folder."""
    if site.base_url is None:
        return Output(
            notices=(
                Notice(f"sitemap.xml was not written, because it needs the site's URL. {facts.url_advice}"),
            )
        )
    existing = site.sitemap
    if options.base_url is None and len(existing.disagreeing) > existing.agreeing:
        return Output(notices=(_disagreement(site, existing),))
    listing = list_files(site, map_pages)
    generated = set(map_pages).difference(site.tree_pages)
    datable = [file for file in listing.urls if file not in generated]
    dates = find_dates(site, datable, existing.entries, options, facts)
    alternates = find_alternates(site, listing.urls, existing.entries)
    by_mount = defaultdict(list)
    for file, url in listing.urls.items():
        entry = existing.entries.get(file, SitemapEntry(url))._replace(
            loc=url, lastmod=dates.by_file.get(file), alternates=alternates.by_file.get(file, ())
        )
        by_mount[site.mount_of(file)[0]].append(entry)
    for entry in listing.without_file:
        by_mount[site.mount_of(site.locate(entry.loc).path or "")[0]].append(entry)
    inherited = {
        "dates": dates.inherited or any(entry.lastmod for entry in listing.without_file),
        "alternates": alternates.inherited or any(entry.alternates for entry in listing.without_file),
    }
    omitted = frozenset(map(digest, site.kept_back.not_in_sitemap))
    signature = Signature(tuple(filter(inherited.get, inherited)), omitted)
    outputs = []
    for mount, entries in by_mount.items():
        entries.sort(key=lambda entry: entry.loc)
        stylesheets = existing.stylesheets.get(mount, ())
        outputs.append(sitemap_files(site, mount, entries, signature, stylesheets, options))
        if options.robots_sitemap:
            outputs.append(announce_sitemap(site, mount))
    notices = (*existing.notices, *listing.notices, *dates.notices, *alternates.notices)
    return Output(
        files={path: content for output in outputs for path, content in output.files.items()},
        stale=tuple(path for output in outputs for path in output.stale),
        notices=(*notices, *(notice for output in outputs for notice in output.notices)),
    )


def _disagreement(site: Site, existing: Existing) -> Notice:
    count = len(existing.disagreeing)
    return Notice(
        f"The existing sitemap was left as it is. The site's URL was guessed to be {site.base_url}, but "
        f"{count:,} of the sitemap's {count + existing.agreeing:,} addresses name no page there. "
        "Give the right URL with --base-url.",
        tuple(existing.disagreeing),
        level="warning",
    )
