"""A secret word, planted wherever an author keeps something back, turns up in no file that lacked it before."""

import gzip
import random

import pytest
from block_sites import ALL_BLOCKS, NAMES, block, homestead, hrefs
from mkdocs_projects import build, material, source, write_project
from sitemaps import paths, urlset
from sites import BASE_URL, links, nodes, page, snapshot, soup, topictree

SECRET, OPEN = "zyzzyva", "quokka"
NOINDEX = '<meta name="robots" content="noindex">'
SUBJECTS = [
    ["rye", "flour", "dough", "loaf", "starter", "oven"],
    ["chisel", "bevel", "beech", "plank", "clamp", "bench"],
    ["leek", "seed", "compost", "frost", "mulch", "spade"],
]
HIDING = [
    "<div hidden>{}</div>",
    '<span style="color: red; DISPLAY: none">{}</span>',
    '<span style="visibility:hidden">{}</span>',
    '<div class="d-none">{}</div>',
    '<span aria-hidden="true">{}</span>',
    "<span data-nosnippet>{}</span>",
    "<dialog>{}</dialog>",
    "<template>{}</template>",
    "<!-- {} -->",
]
EVERY_OUTPUT = {"blocks": list(NAMES), "llms": True, "pagefind": True, "robots_sitemap": True}
EVERY_FLAG = (*ALL_BLOCKS, "--llms", "--pagefind", "--robots-sitemap", "--base-url", BASE_URL)


def uses(root, word):
    """How often each file that has the word has it."""
    files = {
        path: gzip.decompress(raw) if path.endswith(".gz") else raw for path, raw in snapshot(root).items()
    }
    return {path: count for path, raw in files.items() if (count := raw.lower().count(word.encode()))}


def spread(before, root, word):
    """The files that have gained the word, but for a page that is named after it, whose own trail names it."""
    return [
        path for path, count in uses(root, word).items() if count > before.get(path, 0) and word not in path
    ]


def prose(chance, words=None):
    return " ".join(chance.choices(words or chance.choice(SUBJECTS), k=40)) + "."


def tagged(term):
    return f'<meta property="article:tag" content="{term}">'


def sentence(word, target):
    return f'The {word} is in <a href="{target}">this page</a> today.'


def described(text):
    return f'<meta name="description" content="{text}">'


def built_site(chance):
    """The files of a site, and the ids of the pages to exclude."""
    notes = [
        f"{chance.choice(['', '', '', 'a/'])}note{number}.html" for number in range(chance.randint(30, 40))
    ]
    linked, listed, excluded, files = [*notes[2:]], [*notes], [], {}

    def target():
        return "/" + chance.choice(notes)

    for number, id_ in enumerate(notes):
        # On the pages of one subject the hidden word is the commonest, so that it could name their topic.
        subject = SUBJECTS[number % len(SUBJECTS)]
        secret = f"un{SECRET} " * 30 if subject is SUBJECTS[0] else sentence(SECRET, target()) * (number < 6)
        hidden = chance.choice(HIDING).format(secret)
        body = f"<div>{sentence(f'{OPEN} {hidden}', target())} {prose(chance, subject)}</div>"
        head = described(f"{OPEN} {number}") + tagged(subject[0]) * (subject is SUBJECTS[1])
        files[id_] = page(f"Note {number}", body, head=head)
    kinds = ["excluded", "encrypted", "noindex", "omitted"]
    for number, kind in enumerate(kinds * 2 + kinds[2:] * 4):
        is_linked = number >= len(kinds)
        # The title and address of a page that others link to are no secret, unless it is out of the tree.
        name = f"kept{number}" if is_linked and kind in kinds[2:] else f"{SECRET}{number}"
        id_ = chance.choice([f"{name}.html", f"{name}/index.html", f"{name}/page.html"])
        body = f"<p>{sentence(SECRET, target())} {prose(chance, [SECRET, SECRET, 'merger'])}</p>"
        body += links(*("/" + note for note in notes[:2])) * (not is_linked)
        body += '<div id="mkdocs-encrypted-content"></div>' * (kind == "encrypted")
        head = described(f"{SECRET} {number}") + tagged(SECRET) + NOINDEX * (kind == "noindex")
        files[id_] = page(name, body, head=head)
        linked += [id_] * is_linked
        listed += [id_] * (kind != "omitted")
        excluded += [id_] * (kind == "excluded")
    files[f"tags/{SECRET}/index.html"] = page(f"Tag: {SECRET}", links(*("/" + note for note in notes[2::3])))
    files["index.html"] = page("Home", links(*((id_, "More") for id_ in linked)))
    return files | {"sitemap.xml": urlset("", *listed)}, excluded


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shaping", [[], ["--topics"], ["--group-by=tags"], ["--topics", "--group-by=tags"]])
def test_the_command_spreads_no_secret(make_site, shaping, seed):
    files, excluded = built_site(random.Random(f"{seed} {shaping}"))
    root = make_site(files)
    secrets, others = uses(root, SECRET), uses(root, OPEN)
    del secrets["sitemap.xml"]
    flags = (*shaping, *(f"--exclude={id_}" for id_ in excluded))
    topictree("render", root, *EVERY_FLAG, *flags)
    assert spread(secrets, root, SECRET) == []
    assert {"llms.txt", "index.html"} < set(spread(others, root, OPEN))
    assert SECRET not in topictree("tree", root, "--format=llms", *flags).out.lower()
    assert "Nothing needed changing" in topictree("render", root, *EVERY_FLAG, *flags).out
    tree = nodes(root, *flags).values()
    assert {node["id"] for node in tree if node["kind"] == "group"} <= {node["parent"] for node in tree}
    sources = {node["source"] for node in tree}
    assert ("topic" in sources, "term" in sources) == ("--topics" in shaping, "--group-by=tags" in shaping)


def project(chance):
    """The sources of a vault, of which awesome-nav hides the folder `staff`."""
    notes = [f"{chance.choice(['', 'a/'])}note{number}.md" for number in range(8)]

    def text(word):
        return f"The {word} is in [this page](/{chance.choice(notes)}) today. {prose(chance)}"

    docs = {name: source(name, text(OPEN), description=f"{OPEN} {name}", tags=[OPEN]) for name in notes}
    kept = {
        f"drafts/{SECRET}.md": {},
        f"unbuilt/{SECRET}.md": {},
        f"staff/excluded-{SECRET}.md": {},
        f"staff/locked-{SECRET}.md": {"password": "open sesame"},
        f"staff/{SECRET}/index.md": {"breadcrumb_title": SECRET},
        f"staff/{SECRET}/plans.md": {"parent": chance.choice(notes)},
    }
    docs |= {
        name: source(
            f"{SECRET} {number}", text(SECRET), description=f"{SECRET} {name}", tags=[SECRET], **meta
        )
        for number, (name, meta) in enumerate(kept.items())
    }
    docs["staff/linked.md"] = source("Linked", text(SECRET), description=SECRET, tags=[SECRET])
    docs["quiet.md"] = source(
        "Quiet", f"{NOINDEX}\n\n{text(SECRET)}", description=f"{SECRET}!", tags=[SECRET]
    )
    docs["child.md"] = source("Child", parent=chance.choice(list(kept)))
    return docs | {"index.md": source("Home", "[Staff](staff/linked.md)"), "staff/.nav.yml": "hide: true"}


@pytest.mark.parametrize("seed", range(4))
def test_a_build_spreads_no_secret_and_nor_does_the_command_after_it(tmp_path, monkeypatch, seed):
    options = EVERY_OUTPUT | {
        "nav": seed % 2 == 0,
        "exclude": ["staff/excluded-*"],
        "group_by": ["tags"],
        "topics": True,
        "max_children": 5,
        "never_parent": [f"staff/{SECRET}/"],
        "titles": {f"staff/{SECRET}/plans.md": SECRET},
        "groups": {f"{SECRET} files": [f"staff/{SECRET}/index.md"]},
    }
    settings = {
        "theme": material() if seed < 2 else "mkdocs",
        "draft_docs": "drafts/",
        "exclude_docs": "unbuilt/",
        "validation": {"absolute_links": "relative_to_docs"},
    }
    docs, others = project(random.Random(seed)), ["awesome-nav", "encryptcontent"]
    plain = build(write_project(tmp_path / "plain", docs, plugins=others, **settings), strict=False).site
    root = write_project(tmp_path / "ours", docs, plugins=[*others, {"topictree": options}], **settings)
    site = build(root, strict=False).site
    monkeypatch.chdir(root)
    assert "out of date" not in topictree("tree", site).err
    for flags in ([], ["--exclude", "child.md"]):
        assert spread(uses(plain, SECRET), site, SECRET) == []
        assert spread(uses(plain, OPEN), site, OPEN)
        topictree("render", site, *flags)


LINK = '<p>Bake <a href="/kitchen/sourdough.html">bread</a> in it.</p>'


def test_a_page_that_is_kept_back_and_linked_is_listed_by_its_title_alone(make_site):
    root = make_site(homestead(oven={"body": LINK, "head": NOINDEX + described("Hot.")}))
    topictree("render", root, *EVERY_FLAG)
    assert block(root / "workshop/index.html", "children").li.text == "Oven"
    assert "Oven" in soup(root / "sitemap.html").text
    assert hrefs(root / "kitchen/sourdough.html", "backlinks") == ["soup.html"]


def test_a_preview_that_is_all_noindex_keeps_its_backlinks(make_site):
    root = make_site({id_: text.replace("</head>", NOINDEX + "</head>") for id_, text in homestead().items()})
    topictree("render", root, *EVERY_FLAG)
    assert hrefs(root / "kitchen/sourdough.html", "backlinks") == ["soup.html"]
    assert "sourdough" not in (root / "llms.txt").read_text()


def test_an_unlinked_page_that_the_sitemap_lacks_keeps_its_trail_and_is_named_in_a_note(make_site):
    listed = [id_.removesuffix("index.html") for id_ in homestead()]
    root = make_site(homestead() | {"kitchen/thanks.html": page("Thanks"), "sitemap.xml": urlset(*listed)})
    assert "To show such a page, link to it" in topictree("render", root, *EVERY_FLAG).err
    assert list(uses(root, "thanks")) == ["kitchen/thanks.html"]
    crumbs = soup(root / "kitchen/thanks.html").select('[data-topictree="breadcrumbs"] li')
    assert [crumb.text.strip() for crumb in crumbs] == ["Home", "Kitchen", "Thanks"]
    topictree("render", root, *EVERY_FLAG, "--sitemap-all")
    assert "thanks.html" in hrefs(root / "kitchen/index.html", "children")
    assert "kitchen/thanks.html" in paths(root)


def test_an_excerpt_in_a_blogs_lists_is_no_second_backlink(tmp_path):
    post = "---\ndate: 2024-05-01\ncategories: [Rides]\n---\n# Day one\n\nWe mended [a tyre](../../tyres.md) twice."
    docs = {"index.md": source("Home"), "tyres.md": source("Tyres"), "blog/index.md": source("Blog")}
    plugins = ["blog", {"topictree": {"blocks": ["backlinks"]}}]
    site = build(
        write_project(tmp_path, docs | {"blog/posts/a.md": post}, theme=material(), plugins=plugins)
    ).site
    assert hrefs(site / "tyres/index.html", "backlinks") == ["../blog/2024/05/01/day-one/"]
