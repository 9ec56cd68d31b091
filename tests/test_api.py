"""What users write against. A name may be added to these lists, and none may be changed or taken away."""

import dataclasses
import inspect
import json
from pathlib import Path

import msgspec
import pytest
from sites import BASE_URL, links, page, snapshot, soup, topictree

import mkdocs_topictree as api
from mkdocs_topictree.cli import main

SAVED_TREE = Path(__file__).parent / "saved" / "tree-format-1.json"
FUNCTIONS = {
    "build_tree": "(folder, options=None)",
    "check_site": "(folder, options=None)",
    "clean_site": "(folder)",
    "diff_sites": "(old, new, options=None)",
    "load_tree": "(file)",
    "render_site": "(folder, options=None, *, out=None, dry_run=False)",
}
RECORDS = {
    "Finding": "rule severity page target message pages",
    "Node": "id kind title url parent source confidence",
    "RenderReport": "changed removed notices summary",
    "SiteDiff": "added removed renamed moved missing_redirects failed",
    "Tree": "nodes home by_id children trail",
}
DEFAULTS = {
    **dict.fromkeys(["base_url", "home", "path_weight", "content_weight", "jobs", "map_path", "jsonld"]),
    **dict.fromkeys(["breadcrumbs_selector", "source_dir", "templates", "max_levels", "lock", "cache"]),
    **dict.fromkeys(["map", "map_link", "sitemap"], True),
    "method": "auto",
    "breadcrumbs": "auto",
    **dict.fromkeys(["robots_sitemap", "sitemap_all", "nav", "llms", "pagefind"], False),
    "host": "auto",
    "min_confidence": 0.5,
    "blocks": (),
    "groups": {},
    "titles": {},
    "exclude": (),
    "parents": {},
    "labels": {},
    "check": {
        "enabled": False,
        "advice": False,
        "severity": {},
        "ignore": (),
        "baseline": None,
        "max_depth": 5,
    },
}
SHARED_FLAGS = (
    "--base-url --home --method --path-weight --content-weight "
    "--exclude --lock --host --cache --config --jobs -q --quiet -v --verbose"
)
FLAGS = {
    "render": (
        "--out --dry-run --breadcrumbs --breadcrumbs-selector --map --no-map --map-path --map-link --no-map-link "
        "--sitemap --no-sitemap --robots-sitemap --source-dir --templates --sitemap-all --block --llms --pagefind"
    ),
    "clean": "--dry-run",
    "tree": "--format --depth --source-dir",
    "explain": "",
    "review": "--out",
    "lock": "",
    "eval": "--truth --format --sweep",
    "check": "--format --severity --ignore --max-depth --baseline --write-baseline --source-dir",
    "diff": "--format --source-dir --write-redirects",
}
FORMATS = {
    "tree": "text json csv dot mermaid nav llms inventory",
    "eval": "text json",
    "check": "text json github",
    "diff": "text json markdown",
}
SITE = {
    "index.html": page("Home", links(("setup/", "Setup"), "faq.html", "gone.html")),
    "setup/index.html": page("Setup", links(("coffee.html", "Café"))),
    "setup/coffee.html": page("Café"),
    "faq.html": page("Questions", head='<meta name="topictree:parent" content="setup/">'),
}


def test_the_public_names():
    assert sorted(api.__all__) == sorted([*FUNCTIONS, *RECORDS, "Options", "TopicTreeError"])
    assert all(inspect.getdoc(getattr(api, name)) for name in api.__all__)
    assert not hasattr(api, "analyse")


@pytest.mark.parametrize("name", FUNCTIONS)
def test_signatures(name):
    parameters = inspect.signature(getattr(api, name)).parameters.values()
    bare = inspect.Signature([parameter.replace(annotation=parameter.empty) for parameter in parameters])
    assert str(bare) == FUNCTIONS[name]


@pytest.mark.parametrize("name", RECORDS)
def test_attributes(name):
    record = getattr(api, name)
    assert set(RECORDS[name].split()) <= {*dir(record), *(field.name for field in dataclasses.fields(record))}


def test_options_and_their_defaults():
    assert msgspec.to_builtins(api.Options()).items() >= DEFAULTS.items()


def test_commands_flags_and_formats():
    flags, formats = {}, {}
    for name, command in main.commands.items():
        options = [param for param in command.params if param.param_type_name == "option"]
        flags[name] = {flag for option in options for flag in (*option.opts, *option.secondary_opts)}
        for option in options:
            if "--format" in option.opts:
                formats[name] = " ".join(option.type.choices)
    assert all(flags[name] >= set(f"{own} {SHARED_FLAGS}".split()) for name, own in FLAGS.items())
    assert all(set(formats[name].split()) >= set(own.split()) for name, own in FORMATS.items())


def fields(*arguments):
    """Each key of a command's JSON, with the keys of the objects in its list."""
    document = json.loads(topictree(*arguments, "--format", "json", status=None).out)
    assert document.pop("format") == 1
    first = {key: value[0] if isinstance(value, list) else value for key, value in document.items()}
    return {key: " ".join(item) if isinstance(item, dict) else "" for key, item in first.items()}


def test_json_fields(make_site):
    site = make_site({**SITE, "new.html": page("New")})
    assert fields("tree", site) == {"nodes": RECORDS["Node"]}
    assert fields("check", site) == {"findings": RECORDS["Finding"]}
    assert fields("diff", SAVED_TREE, site) == {
        "added": "",
        "removed": "",
        "renamed": "from to",
        "moved": "id from to",
        "missing_redirects": "from to",
    }
    assert fields("eval", site, "--truth", SAVED_TREE, "--sweep") == {
        "labelled": "",
        "linked": "",
        "methods": "method parent linked_parent linked_path",
        "sweep": "method path_weight parent linked_parent linked_path",
    }


def test_the_functions_do_what_the_commands_do(make_site, tmp_path):
    site, options = make_site(SITE), api.Options(base_url=BASE_URL)
    before = snapshot(site)
    saved = tmp_path / "tree.json"
    saved.write_text(topictree("tree", site, "--format", "json", "--base-url", BASE_URL).out)
    assert api.build_tree(str(site), options) == api.load_tree(str(saved))
    assert [finding.target for finding in api.check_site(site) if finding.severity == "error"] == [
        "gone.html"
    ]
    assert not api.diff_sites(saved, site).failed
    assert "sitemap.xml" in api.render_site(site, options, dry_run=True).changed
    assert snapshot(site) == before

    api.render_site(site, options)
    marks = {
        mark["data-topictree"]
        for file in site.rglob("*.html")
        for mark in soup(file).select("[data-topictree]")
    }
    assert marks == {"breadcrumbs", "jsonld", "map", "map-link", "asset"}
    api.clean_site(site)
    assert snapshot(site).keys() - before.keys() == {"sitemap.xml"}
    with pytest.raises(api.TopicTreeError, match="does not exist"):
        api.build_tree(tmp_path / "missing")


def test_a_saved_tree_of_format_1_opens():
    tree = api.load_tree(SAVED_TREE)
    assert [node.title for node in tree.trail("setup/café.html")] == ["Home", "Guides", "Setup", "Café"]
    assert [dataclasses.asdict(node) for node in tree.nodes] == json.loads(SAVED_TREE.read_text())["nodes"]


@pytest.mark.parametrize(
    "form",
    [
        lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("1.0", "1").encode(),
        lambda text: text.replace('"kind"', '"added_later": [], "kind"').encode(),
    ],
    ids=["notepad", "powershell", "jq", "a later release"],
)
def test_a_saved_tree_opens_however_it_was_saved(tmp_path, form):
    (tmp_path / "tree.json").write_bytes(form(SAVED_TREE.read_text()))
    assert api.load_tree(tmp_path / "tree.json") == api.load_tree(SAVED_TREE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "format 1"),
        ("]}", "", "not a saved tree"),
        ('"parent": "group:Guides"', '"parent": "faq.html"', "before its parent"),
        ('"id": "lone.html"', '"id": "faq.html"', "repeated"),
    ],
)
def test_a_damaged_tree_is_refused(tmp_path, old, new, message):
    (tmp_path / "tree.json").write_text(SAVED_TREE.read_text().replace(old, new))
    with pytest.raises(api.TopicTreeError, match=message):
        api.load_tree(tmp_path / "tree.json")
