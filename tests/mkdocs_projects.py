"""Small MkDocs projects, and real builds of them."""

import json
import logging
import subprocess
import sys
from dataclasses import dataclass
from logging.handlers import BufferingHandler
from pathlib import Path

import pytest
import yaml
from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from sites import soup, write_site

SITE_URL = "https://example.com/docs/"
TRAIL = '[data-topictree="breadcrumbs"]'


def both_orders(*others):
    return pytest.mark.parametrize("plugins", [[*others, "topictree"], ["topictree", *others]], ids=str)


def material(*features):
    return {"name": "material", "font": False, "features": list(features)}


def source(title, body="", **front_matter):
    return (f"---\n{yaml.safe_dump(front_matter)}---\n" if front_matter else "") + f"# {title}\n\n{body}\n"


def write_project(root, docs, **settings):
    """Save `docs` and a mkdocs.yml under `root`. A setting of None is left out."""
    settings = {"site_name": "Test", "site_url": SITE_URL, "plugins": ["search", "topictree"], **settings}
    config = yaml.safe_dump(
        {key: value for key, value in settings.items() if value is not None}, sort_keys=False
    )
    return write_site(root, {"mkdocs.yml": config, **{f"docs/{path}": text for path, text in docs.items()}})


@dataclass
class Built:
    site: Path
    records: list[logging.LogRecord]

    def logged(self, level=logging.INFO):
        return "\n".join(record.getMessage() for record in self.records if record.levelno == level)

    def page(self, file):
        return soup(self.site / file)

    def names(self, file):
        """The names in a page's BreadcrumbList, which holds no groups."""
        (script,) = self.page(file).select('head script[data-topictree="jsonld"]')
        return [item["name"] for item in json.loads(script.string)["itemListElement"]]

    def crumbs(self, file):
        """The visible trail."""
        (trail,) = self.page(file).select(TRAIL)
        return [item.get_text(strip=True) for item in trail.select("ol > li")]

    def on_map(self, file="sitemap/index.html"):
        """The text of the map's links, in order."""
        (container,) = self.page(file).select('[data-topictree="map"]')
        return [link.get_text(strip=True) for link in container.select("li a[href]")]


def build(root, *, strict=True, dirty=False, command="build"):
    """Build in this process, as the `mkdocs` command does."""
    handler, logger = BufferingHandler(sys.maxsize), logging.getLogger("mkdocs")
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    # MkDocs keeps plugins for the life of the process, which here builds many projects.
    MkDocsConfig.plugins.plugin_cache.clear()
    try:
        config = load_config(str(root / "mkdocs.yml"), strict=strict)
        config.plugins.on_startup(command=command, dirty=dirty)
        try:
            mkdocs_build(config, dirty=dirty, serve_url=SITE_URL if command == "serve" else None)
        finally:
            config.plugins.on_shutdown()
    finally:
        logger.removeHandler(handler)
    return Built(root / "site", handler.buffer)


def run_tool(root, *command, status=0):
    """Run an installed tool in a process of its own. Returns all that it printed."""
    run = subprocess.run(
        [Path(sys.executable).with_name(command[0]), *command[1:]],
        cwd=root,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert run.returncode == status, run.stdout
    return run.stdout
