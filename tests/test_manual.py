"""The manual builds with our own plugin, and its references are true."""

import json
import re
import shutil
from pathlib import Path

import msgspec
import pytest
from mkdocs_projects import build
from sites import links, page

import mkdocs_topictree
from mkdocs_topictree.cli import main

ROOT = Path(__file__).parent.parent


def manual(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def rows(text):
    """The cells of each table row that starts with code."""
    return [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("| `")]


def test_it_builds_strictly_with_the_plugin(tmp_path):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)
    assert build(tmp_path, strict=True).crumbs("options/index.html")[1:] == ["Reference", "Options"]


def test_each_option_is_listed_with_its_default():
    defaults = msgspec.to_builtins(mkdocs_topictree.Options())
    defaults |= {f"check.{name}": value for name, value in defaults.pop("check").items()}
    listed = {name.strip("`"): default.strip("`") for name, default, _ in rows(manual("options.md"))}
    assert listed == {
        name: "unset" if value is None else json.dumps(value) for name, value in defaults.items()
    }


@pytest.mark.parametrize("name", main.commands)
def test_each_command_is_listed_with_its_flags(name):
    sections = dict(section.split("\n", 1) for section in manual("commands.md").split("\n## "))
    listed = {
        flag
        for row in rows(sections["Shared flags"] + sections[name])
        for flag in re.findall(r"`(-[\w-]+)", row[0])
    }
    flags = {flag for param in main.commands[name].params for flag in (*param.opts, *param.secondary_opts)}
    assert listed == {flag for flag in flags if flag.startswith("-")}


def test_each_public_name_is_listed():
    listed = {re.match(r"`(\w+)", row[0])[1] for row in rows(manual("formats.md").split("## Python")[1])}
    assert listed == set(mkdocs_topictree.__all__)


def test_the_python_example_runs(make_site, tmp_path, monkeypatch, capsys):
    make_site({"index.html": page("Home", links("a.html")), "a.html": page("A")}, "public")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", manual("formats.md"), re.DOTALL)[1], {})
    assert "A https://example.org/a.html" in capsys.readouterr().out


def test_ci_runs_the_readme_s_test_command():
    command = next(
        line for line in (ROOT / "README.md").read_text(encoding="utf-8").splitlines() if "pytest" in line
    )
    assert f"{command} || exit" in (ROOT / ".ci/run").read_text().splitlines()
