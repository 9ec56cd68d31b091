"""Sites whose tree is stated outright, for the tests of the exports."""

from html import escape

from sites import BASE_URL, page

# Each would be syntax in at least one of the formats.
AWKWARD_TITLES = [
    '=HYPERLINK("https://example.com","x")',
    "+1 and -1; =2",
    "@home",
    'Say "hi", twice\\',
    r"C:\new\N",
    "<script>alert(1)</script> <b>bold</b>",
    "Q&A &amp; &#65; #35;",
    "[a](javascript:alert(1)) ![b]",
    "*stars* _lines_ `ticks` ~~gone~~ snake_case",
    "1. First",
    "- dash",
    "# hash #",
    "key: value # note",
    "true",
    "1.10",
    "end",
    "Set direction LR here",
    "%%{init: {}}%% $$x$$ fa:fa-car",
    'x" onclick="alert(1)',
    "!ENV {a} 'b' | c --> d",
    "Café 中文 עברית",
]


def stated(title, parent=None, head=""):
    """A page that names its parent by URL."""
    hint = f'<meta name="topictree:parent" content="{BASE_URL}{parent}">' if parent is not None else ""
    return page(escape(title), head=hint + head)


def awkward_site():
    return {
        "index.html": stated("Home"),
        **{f"p{number}.html": stated(title, "") for number, title in enumerate(AWKWARD_TITLES)},
    }


def small_site():
    """Home, a topic two levels deep, a folder with no page of its own, and a leaf."""
    return {
        "index.html": stated("Home", head='<meta name="description" content="All about tea.">'),
        "brewing/index.html": stated("Brewing", ""),
        "brewing/water/index.html": stated(
            "Water", "brewing/", '<meta name="description" content="How hot.">'
        ),
        "brewing/water/filters/index.html": stated("Filters", "brewing/water/"),
        "contact/index.html": stated("Contact", ""),
        "kinds/black/index.html": stated("Black"),
        "kinds/green/index.html": stated("Green"),
    }
