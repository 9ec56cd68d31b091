"""Addresses in a page that lead nowhere: links, canonical links, alternates, images and scripts."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ... import urls
from ...site import Site
from ...site.pages import Page, holders
from ...site.routes import Router
from ...urls import names_other_file
from ..findings import Fault, shortened
from ..suggestions import Suggester
from .uses import TEMPLATE_PAGES, Uses, checked_pages, in_order

_SOURCE_SUFFIXES = (".md", ".rst", ".adoc")


class _Kind(NamedTuple):
    """What holds an address."""

    noun: str
    rule: str | None  # None where it depends on the target


_LINK = _Kind("link", None)
_CANONICAL = _Kind("canonical link", "broken-canonical")
_ALTERNATE = _Kind("alternate link", "broken-alternate")
_IMAGE = _Kind("image link", "broken-image")
_SCRIPT = _Kind("script or style sheet link", "broken-script")


class LinkRules:
    """`is_ours` tells the paths that `render` writes, which count as present before it has run."""

    def __init__(
        self, site: Site, router: Router, suggester: Suggester, is_ours: Callable[[str], bool]
    ) -> None:
        self._site = site
        self._router = router
        self._is_ours = is_ours
        self._suggester = suggester
        self._dead: dict[tuple[_Kind, str], Uses] = {}
        self._outside: dict[tuple[_Kind, str], Uses] = {}
        self._bare: dict[str, Uses] = {}

    def faults(self) -> Iterator[Fault]:
        for bundle, pages in holders(checked_pages(self._site)).items():
            for link in bundle.links():
                if uses := self._uses(_LINK, link.address):
                    uses.text = uses.text if uses.pages else link.text
                    uses.add(pages, in_body=bundle.in_body)
        for page in checked_pages(self._site):
            for kind, address in _other_addresses(page):
                if uses := self._uses(kind, address):
                    uses.add([page.id])
        yield from self._unadjusted_links()
        yield from (self._dead_link(*key, uses) for key, uses in self._dead.items())
        yield from (self._outside_link(*key, uses) for key, uses in self._outside.items())
        yield from filter(None, (self._bare_link(path, uses) for path, uses in self._bare.items()))

    def _uses(self, kind: _Kind, address: str) -> Uses | None:
        """Where to note a use of an address, if anything may be wrong with it."""
        site, route = self._site, self._router.follow(address)
        if route.path is None:
            path = urls.decode_path(address.partition("?")[0])
            # The root of the domain is a page of its own, which a site below it may well link to.
            if path.startswith("/") and path != "/" and site.locate(address).path is None:
                file = site.locator.file(path[1:])
                if file is not None and file != "index.html":
                    return self._outside.setdefault((kind, path), Uses())
        elif route.is_dead:
            # A redirect to nowhere is reported where it is written, unless a pattern made its target.
            by_pattern = route.hops and (rule := route.hops[-1].rule) and rule.wildcards
            if (by_pattern or not route.hops) and not self._is_ours(route.path):
                return self._dead.setdefault(
                    (kind, route.hops[0].source if route.hops else route.path), Uses()
                )
        elif kind is _LINK and not route.hops and self._is_served_bare(route.path, route.file or ""):
            return self._bare.setdefault(route.path, Uses())
        return None

    def _is_served_bare(self, path: str, file: str) -> bool:
        return self._site.hosting.host.keeps_bare_folders and file == f"{path}/index.html"

    def _unadjusted_links(self) -> Iterator[Fault]:
        """Take out of the dead links each relative one of a template, which misses another path in each folder."""
        spellings: dict[tuple[_Kind, str, str], list[str]] = {}
        for (kind, path), uses in self._dead.items():
            hrefs = (urls.relative_url(page, path) for page in uses.pages)
            first = next(hrefs)
            if all(href == first for href in hrefs):
                spellings.setdefault((kind, first, uses.text), []).append(path)
        for (kind, written, _), paths in spellings.items():
            all_uses = [self._dead[kind, path] for path in paths]
            if len(paths) >= (2 if all(uses.in_furniture for uses in all_uses) else TEMPLATE_PAGES):
                pages = in_order(page for path in paths for page in self._dead.pop((kind, path)).pages)
                problem = (
                    f"The relative {kind.noun} {shortened(written)} leads to nothing from the page's folder."
                )
                likely = self._suggester.likely_file(written)
                advice = f"Did you mean {likely}?" if likely else "Correct or remove it in the template."
                rule = kind.rule or _rule_for(written, all_uses[0])
                yield Fault(rule, pages, written, problem, advice, in_template=True)

    def _dead_link(self, kind: _Kind, path: str, uses: Uses) -> Fault:
        site, rule = self._site, kind.rule or _rule_for(path, uses)
        named = f'{kind.noun} "{uses.text[:60]}"' if uses.text else kind.noun
        meant = site.locator.file(path)
        if meant and not site.served(urls.encode_path(path)):
            host = site.hosting.host.title
            problem = f"The {named} leads to {path}, which {host} does not serve."
            cause = (
                f"Links spell their pages in a way that {host} does not serve. Spell them as the files are."
            )
            return uses.fault(rule, path, problem, f"Link to {meant}.", cause)
        if not meant and (file := self._suggester.other_case(path)):
            problem = f"The {kind.noun} to {path} works only on a file system that ignores case."
            cause = "Links and files differ in case. Spell the links as the files are spelt."
            advice = f"Spell it as the file is spelt: {file}."
            return uses.fault(kind.rule or "wrong-case", path, problem, advice, cause)
        problem = f"The {named} leads to {shortened(path) or './'}, which does not exist."
        likely = self._suggester.likely_file(path, uses.text)
        advice = f"Did you mean {likely}?" if likely else "Correct or remove the link."
        return uses.fault(rule, path, problem, advice, self._cause(path, likely))

    def _cause(self, path: str, likely: str | None) -> str | None:
        if path.endswith(_SOURCE_SUFFIXES):
            return "Links name source files, which are not published. Have the builder convert them."
        if likely:
            was, now = urls.differing_folders(urls.page_stem(path).removesuffix("/"), urls.page_stem(likely))
            if was.endswith("/") or now.endswith("/"):
                return f"Links lead into {was or './'}, but their targets are in {now or './'}. Correct them."
        folder = self._suggester.missing_folder(path)
        return (
            folder
            and f"Links lead into {shortened(folder)}, which does not exist. Publish it, or correct them."
        )

    def _outside_link(self, kind: _Kind, path: str, uses: Uses) -> Fault:
        prefix = self._site.locator.prefix
        problem = f"The {kind.noun} to {path} leaves the site, which is at {prefix}."
        cause = f"Links lack {prefix}, the path that the site is served under. Make them relative, or add it."
        return uses.fault("outside-link", path, problem, f"Did you mean {prefix}{path[1:]}?", cause)

    def _bare_link(self, path: str, uses: Uses) -> Fault | None:
        """A folder's page that is served without its slash has its relative links count from one level up."""
        site = self._site
        page = site.pages.get(site.locator.file(path + "/") or "")
        if page is None or page.base is not None:
            return None
        own = urls.encode_path(page.id)
        for address in (
            *page.resources,
            *(link.address for bundle in page.bundles for link in bundle.links()),
        ):
            if address != own and address.startswith(urls.folder_of(own)) and site.served(address):
                problem = (
                    f"The link to {path} lacks its final slash, which {site.hosting.host.title} does not add, "
                    f"so that page's relative link to {shortened(address)} misses."
                )
                cause = (
                    "Links to folders lack their final slash. Add it, or set trailingSlash in vercel.json."
                )
                return uses.fault("missing-slash", path, problem, f"Link to {path}/.", cause)
        return None


def _other_addresses(page: Page) -> Iterator[tuple[_Kind, str]]:
    if page.canonical is not None:
        yield _CANONICAL, page.canonical
    yield from ((_ALTERNATE, address) for _, address in page.alternates)
    for address in page.resources:
        is_script = address in page.scripts or address.partition("?")[0].endswith((".css", ".js", ".mjs"))
        yield _SCRIPT if is_script else _IMAGE, address


def _rule_for(path: str, uses: Uses) -> str:
    offers_source = path.endswith(_SOURCE_SUFFIXES) and not uses.in_body
    return "missing-file" if offers_source or names_other_file(path) else "broken-link"
