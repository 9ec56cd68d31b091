"""Recognising pages that a script takes over in the browser.

React and Vue expect the markup in their root to be what they rendered, and drop whatever else they find there.
They also change pages without loading them, so anything about one page that stays outside the root goes stale.
"""

from ..markup import Document

# One row for each framework. Astro's islands and Material's instant navigation leave our markup intact.
_APP_MARKS = (
    "#__docusaurus",
    "#___gatsby",
    "#__next",
    "script#__NEXT_DATA__",
    "script[src*='/_next/static/']",
    "#__nuxt",
    "meta[name=generator][content^=VitePress]",
    "meta[name=generator][content^=VuePress]",
    "meta[name=generator][content^=Rspress]",
    "#app > .Layout",  # VitePress
    "[data-server-rendered]",  # Vue 2, Gridsome
    "[data-reactroot]",
    "[ng-server-context]",  # Angular
    "[data-hk]",  # Solid
    "link[href*='_app/immutable/']",  # SvelteKit
    "link[rel=modulepreload][href*='entry.client']",  # Remix, React Router, MyST
)
_ANY_APP = ", ".join(_APP_MARKS)
# The usual names of a hand-made app's root. Plain themes use them too, but keep no bundle to go with it.
_APP_ROOT = "body > :is(#root, #app, #__app)"
_SCRIPT = "script[src], script[type=module]"


def is_hydrated(document: Document) -> bool:
    """Whether a framework owns the page's content once its scripts have run."""
    if document.select_one(_ANY_APP) is not None:
        return True
    return document.select_one(_APP_ROOT) is not None and document.select_one(_SCRIPT) is not None
