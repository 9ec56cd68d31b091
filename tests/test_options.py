"""Options as people write them, and the schema that describes them to editors."""

import json

import jsonschema
import pytest
from options_schema import SCHEMA_FILE, schema_text

from mkdocs_topictree.errors import OptionError
from mkdocs_topictree.options import CheckOptions, Options, load_options, values_of


def fits_schema(values):
    schema = json.loads(SCHEMA_FILE.read_bytes())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema).is_valid(values)


def test_the_shipped_schema_is_current():
    assert SCHEMA_FILE.read_text(encoding="utf-8") == schema_text(), "Run: python tests/options_schema.py"


@pytest.mark.parametrize(
    ("values", "options"),
    [
        ({}, Options()),
        ({"exclude": "drafts/", "jobs": 2}, Options(exclude=("drafts/",), jobs=2)),
        ({"breadcrumbs": False}, Options(breadcrumbs="never")),
        ({"check": True}, Options(check=CheckOptions(enabled=True))),
        ({"check": {"severity": {"orphan": False}}}, Options(check=CheckOptions(severity={"orphan": "off"}))),
        ({"base_url": "", "home": " a.html ", "map_path": None}, Options(home="a.html")),
    ],
)
def test_short_forms_are_accepted_by_the_code_and_the_schema(values, options):
    assert Options.parse(values) == options
    assert fits_schema(values)


def test_hyphens_and_capitals_are_forgiven():
    assert Options.parse({"map-link": "false", "method": "BFS"}) == Options(map_link=False, method="bfs")


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"bredcrumbs": "auto"}, "Did you mean 'breadcrumbs'?"),
        ({"check": {"maxdepth": 3}}, "Did you mean 'check.max_depth'?"),
        ({"method": "a - at b"}, "Choose from auto, bfs"),
        ({"path_weight": -1}, "'path_weight' is wrong"),
        ({"exclude": [1]}, "'exclude' is wrong"),
        ({"parents": {"a.html": 1}}, "'parents' is wrong"),
        ({"check": "sometimes"}, "'check' is wrong"),
        ({"check": {"max_depth": 0}}, "It means: The most clicks"),
        ({"check": {"severity": {"orphan": "fatal"}}}, "Choose from error, warning, off"),
        ({"map_link": True, "map-link": False}, "given twice"),
    ],
)
def test_a_fault_is_named_by_the_code_and_rejected_by_the_schema(values, message):
    with pytest.raises(OptionError) as raised:
        Options.parse(values)
    assert message in str(raised.value)
    assert not fits_schema(values)


@pytest.mark.parametrize(
    "values", [{"base_url": "example.org"}, {"path_weight": float("nan")}, {"parents": {404: "a.html"}}]
)
def test_faults_beyond_the_schema_name_their_option(values):
    with pytest.raises(OptionError, match=next(iter(values))):
        Options.parse(values)


def test_a_file_saved_on_windows_is_read_and_flags_go_on_top(tmp_path):
    file = tmp_path / "topictree.toml"
    file.write_bytes(b'\xef\xbb\xbfmethod = "bfs"\r\nexclude = "a/"\r\ntemplates = "mine"\r\nmap = false\r\n')
    assert values_of(load_options(file, {"method": "auto", "exclude": ("b/",)})) == values_of(
        Options(exclude=("a/", "b/"), templates=str(tmp_path / "mine"), map=False)
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"method: bfs", "not valid TOML"),
        (rb'source_dir = "docs\src"', "paths with /"),
        ("map = false".encode("utf-16"), "Save it as UTF-8"),
        (b"metod = 'bfs'", "topictree.toml: There is no option 'metod'"),
    ],
)
def test_a_faulty_file_is_named_with_the_cause(tmp_path, content, message):
    (tmp_path / "topictree.toml").write_bytes(content)
    with pytest.raises(OptionError, match=message):
        load_options(tmp_path / "topictree.toml", {})
