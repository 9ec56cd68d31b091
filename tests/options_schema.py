"""Makes the JSON schema of the options from their definition. Run this file to save it anew."""

import json
from pathlib import Path

import msgspec

from mkdocs_topictree import options

SCHEMA_FILE = Path(options.__file__).with_name("options.schema.json")


def options_schema():
    _, parts = msgspec.json.schema_components([options.Options])
    schema, check = parts["Options"], parts["CheckOptions"]
    settings = schema["properties"]
    settings["check"] = {**check, "title": "check", "description": settings["check"]["description"]}
    # The short forms that `Options.parse` accepts. YAML reads a bare `off` as false.
    _also(settings["check"], "boolean")
    for part in parts.values():
        for setting in part["properties"].values():
            if setting.get("type") == "array":
                _also(setting, "string")
    _also(parts["Group"], "array")
    settings["groups"]["additionalProperties"] = parts["Group"]
    settings["breadcrumbs"]["enum"] += [True, False]
    check["properties"]["severity"]["additionalProperties"]["enum"].append(False)
    settings["enabled"] = {
        "description": "In mkdocs.yml only: run the plugin.",
        "type": "boolean",
        "default": True,
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "topictree",
        "description": "The options in topictree.toml, and in the plugin's block in mkdocs.yml.",
    }


def _also(setting, kind):
    setting["type"] = [setting["type"], kind]


def schema_text():
    return json.dumps(options_schema(), indent=2) + "\n"


if __name__ == "__main__":
    SCHEMA_FILE.write_text(schema_text(), encoding="utf-8")
