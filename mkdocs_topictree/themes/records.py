"""One record for each theme or framework that the general rules do not get right."""

from typing import NamedTuple


class Theme(NamedTuple):
    """All values are selectors, but for the name and `app_script`."""

    name: str
    trail: str = ""  # its own breadcrumbs, if no class or id says so
    trail_controls: str = ""  # what shares their element, and must stay when they are replaced
    cramped_trail: str = ""  # its trail, if ours would be unstyled or hidden in that place
    phone_trail: str = ""  # its trail, if only phones show it
    trail_off: str = ""  # the sign that the author wants no trail on a page
    up_link: str = ""  # a link to the parent, or the element around it
    trail_place: str = ""  # the element at whose start ours goes
    content: str = ""  # the element whose content the map replaces
    page_extras: str = ""  # what speaks of one page outside its content, so that the map drops it
    app_root: str = ""  # the sign that a script takes over one element of the body
    app_document: str = ""  # the sign that it takes over the head as well
    app_script: str = ""  # words, any of which in a script mean the same as `app_document` or else `app_root`


THEMES = (
    Theme(
        "Material, Zensical",
        trail="nav.md-path",
        cramped_trail="nav.md-path",
        trail_off="nav.md-path[hidden]",
        up_link="div.md-post__back",
        trail_place=".md-content__inner:not(:has(> header.md-typeset)), .md-content__inner > header.md-typeset",
        content="article.md-content__inner",
        page_extras=".md-sidebar--secondary, .md-nav--secondary, .md-nav__link[for=__toc], .md-footer__inner",
    ),
    Theme(
        "Read the Docs",
        trail_controls=".wy-breadcrumbs-aside, .rst-breadcrumbs-buttons",
        trail_place=".rst-content div[role=main]",
        content="[role=main] > [itemprop=articleBody]",
        page_extras=".local-toc, [role=navigation]:has(> .wy-breadcrumbs), .rst-footer-buttons",
    ),
    Theme("MkDocs", page_extras="#toc-collapse, .bs-sidebar"),
    Theme(
        "Sphinx: Alabaster and the classic themes",
        trail="div.related > ul:has(> li.nav-item)",
        trail_controls="li.right, li.switchers",
        trail_place=".documentwrapper div.body",
        page_extras=".sphinxsidebarwrapper > div:has(> h3 + ul > li > a[href='#'], > .topless), .relations, "
        ".related > ul > .nav-item:not(.nav-item-0), "
        ".related > ul > .right:has(> a[title]:not([href*=genindex], [href*=modindex]))",
    ),
    Theme(
        "Furo",
        trail_place="article#furo-main-content",
        page_extras=".toc-drawer > *, .toc-overlay-icon, .related-pages",
    ),
    Theme(
        "PyData, Sphinx Book",
        trail_place="article.bd-article",
        page_extras=".bd-sidebar-secondary > *, .bd-docs-nav:not(:has(a)), .prev-next-area, .prev-next-footer",
    ),
    Theme(
        "Docsy",
        content="main .td-content",
        page_extras=".td-toc, .td-sidebar-toc > *, .td-page-meta",
    ),
    Theme("Hugo Book", trail_place=".book-page > article", page_extras=".book-toc, .book-footer"),
    Theme("PaperMod", trail_place="main.main > article.post-single > header.post-header"),
    Theme("Quartz", page_extras=".sidebar > :is(.graph, .toc)"),
    Theme("Hextra", page_extras=".hextra-toc"),
    Theme("Minima", trail_place="main.page-content > .wrapper"),
    Theme("Minimal Mistakes", trail_place="article.page > .page__inner-wrap"),
    Theme("mdBook", page_extras=".nav-wrapper, .nav-wide-wrapper"),
    Theme("Antora", page_extras="aside.toc"),
    Theme(
        "Starlight",
        content="main .sl-markdown-content",
        page_extras=".right-sidebar-container, mobile-starlight-toc, .sl-container > footer",
    ),
    Theme("Hexo Landscape", trail_place="#wrap > .outer > section#main"),
    Theme("Pelican notmyidea", trail_place="body#index > #banner ~ .body"),
    Theme("Quarto", phone_trail=".quarto-secondary-nav nav"),
    Theme("Shibuya", phone_trail=".sy-breadcrumbs"),
    Theme("Python's manuals", cramped_trail=".mobile-nav + .related > ul"),
    Theme("Pallets", phone_trail="head:has(> script[src*='/describe_version.js']) + body > .related > ul"),
    Theme("Emanote", up_link="nav#uptree > .root > li > ul > li:first-child > :is(a, .forest-link)"),
    Theme("Neuron", up_link="nav#zettel-uptree > .root > li > ul > li:only-child > .forest-link"),
    Theme("Doxygen", trail="#nav-path", trail_controls="li.footer"),
    Theme("QDoc", trail=".navigationbar", trail_controls="#buildversion"),
    Theme("Javadoc", page_extras="#navbar-sub-list"),
    Theme("MediaWiki", trail="#contentSub .subpages"),
    Theme("ikiwiki", trail=".parentlinks"),
    Theme("Apache's manuals", trail="#page-header + .up + #path", cramped_trail="#page-header + .up + #path"),
    Theme("Docusaurus", app_root="#__docusaurus"),
    Theme("Gatsby", app_root="#___gatsby"),
    Theme("Next.js with the pages router", app_root="#__next", app_script="__NEXT_DATA__"),
    Theme(
        "Next.js with the app router", app_document="script[src*='_next/static/']", app_script="self.__next_f"
    ),
    Theme("TanStack Start", app_document="script[class='$tsr'], script.tsr-once", app_script="$_TSR __TSR_"),
    Theme("Nuxt", app_root="#__nuxt", app_script="__NUXT_"),
    Theme(
        "VitePress",
        app_root="#app > .Layout, meta[name=generator][content^=VitePress]",
        app_script="__VP_HASH_MAP__",
        page_extras=".VPLocalNav, .VPDocAside, .VPDocFooter",
    ),
    Theme("VuePress, Rspress", app_root="meta[name=generator]:is([content^=VuePress], [content^=Rspress])"),
    Theme("Vue 2, Gridsome", app_root="body:has(> [data-server-rendered])"),
    Theme("React", app_root="body:has(> * > [data-reactroot])"),
    Theme("Angular", app_root="body:has(> [ng-server-context])"),
    Theme("SvelteKit", app_root="link[href*='_app/immutable/']", app_script="__sveltekit_"),
    Theme(
        "Remix, React Router, MyST",
        app_document="link[rel=modulepreload][href*='entry.client']",
        app_script="__remixContext __reactRouterContext",
    ),
    Theme("SolidStart", app_document="html[data-hk]"),
)


def joined(field: str, *general: str) -> str:
    """One selector for a field of any theme, and for the `general` cases."""
    return ", ".join([*general, *filter(None, (getattr(theme, field) for theme in THEMES))])
