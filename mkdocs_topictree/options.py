"""Every option, declared once for the flags, `topictree.toml`, `mkdocs.yml`, `conf.py` and the build's record."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from .errors import OptionError
from .messages import did_you_mean
from .urls import site_url

Method = Literal["auto", "bfs", "liu-yang", "link-type"]
Severity = Literal["error", "warning", "off"]
HostName = Literal["auto", "netlify", "cloudflare", "github-pages", "vercel", "plain"]
BlockName = Literal["children", "backlinks", "related", "pager"]
BLOCK_NAMES: tuple[str, ...] = get_args(BlockName)
Weight = Annotated[float, Meta(ge=0, le=1000)]
Count = Annotated[int, Meta(ge=1)]

CONFIG_FILE = "topictree.toml"


class Trait(Enum):
    # The build's record, which is published with the site, may hold it.
    PUBLIC = "public"
    # It shapes the tree by saying which pages there are, or where some of them go.
    STATES = "states"
    # It shapes the tree by changing how parents are found, so that any page may move.
    INFERS = "infers"
    # It names a file or a folder, counting from the file that it is written in.
    FILE = "file"
    # It lists patterns of pages or of their sources. Lists from several places add up, and a public one is
    # published without the patterns that match no page of the tree.
    PATTERNS = "patterns"


PUBLIC, STATES, INFERS, FILE, PATTERNS = Trait


def about(description: str, *traits: Trait, flag: str = "") -> Meta:
    """An option's declaration. `flag` is as one types it, after the commands that take it unless all do."""
    return Meta(description=description, extra={"traits": traits, "flag": flag})


class CheckOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The settings of `topictree check`."""

    enabled: Annotated[bool, about("Run the checks in every MkDocs build.", PUBLIC)] = False
    advice: Annotated[
        bool, about("Also advise on the site's structure.", PUBLIC, flag="check --advice/--no-advice")
    ] = False
    severity: Annotated[
        dict[str, Severity],
        about("A rule's severity, such as orphan=error.", PUBLIC, flag="check --severity RULE=LEVEL"),
    ] = field(default_factory=dict)
    ignore: Annotated[
        tuple[str, ...],
        about(
            "Pages and link targets to report nothing about.", PUBLIC, PATTERNS, flag="check --ignore GLOB"
        ),
    ] = ()
    baseline: Annotated[
        str | None,
        about("Known findings, which are not reported.", PUBLIC, FILE, flag="check --baseline FILE"),
    ] = None
    max_depth: Annotated[
        Count, about("The most clicks from home that a page may take.", PUBLIC, flag="check --max-depth N")
    ] = 5


class Group(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A named level with no page of its own."""

    pages: Annotated[tuple[str, ...], about("The pages in it, or patterns of them.")] = ()
    parent: Annotated[str | None, about("The page or group above it. By default it is home.")] = None


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The settings of a run. `Options.parse` checks values that come from outside."""

    base_url: Annotated[
        str | None,
        about("The site's URL. By default it is read from the site.", PUBLIC, STATES, flag="--base-url URL"),
    ] = None
    home: Annotated[
        str | None, about("The home page, if not the root's index.", PUBLIC, STATES, flag="--home PAGE")
    ] = None
    method: Annotated[Method, about("How parents are found.", PUBLIC, INFERS, flag="--method NAME")] = "auto"
    path_weight: Annotated[
        Weight | None,
        about("The weight of paths in liu-yang and link-type.", PUBLIC, INFERS, flag="--path-weight W"),
    ] = None
    content_weight: Annotated[
        Weight | None,
        about("The weight of text in liu-yang and link-type.", PUBLIC, INFERS, flag="--content-weight W"),
    ] = None
    exclude: Annotated[
        tuple[str, ...],
        about("Pages to leave alone and out of every output.", STATES, PATTERNS, flag="--exclude GLOB"),
    ] = ()
    parents: Annotated[
        dict[str, str], about("The parent of each page, or of each pattern of pages.", PUBLIC, STATES)
    ] = field(default_factory=dict)
    groups: Annotated[
        dict[str, Group], about("Named levels with no page, each with its pages and parent.", PUBLIC, STATES)
    ] = field(default_factory=dict)
    titles: Annotated[
        dict[str, str], about("The label of each page in trails, the map and the nav.", PUBLIC, STATES)
    ] = field(default_factory=dict)
    group_by: Annotated[
        tuple[str, ...],
        about("Keys whose terms place the pages, such as tags.", PUBLIC, INFERS, flag="--group-by KEY"),
    ] = ()
    topics: Annotated[
        bool, about("Divide wide levels into named topics.", PUBLIC, INFERS, flag="--topics/--no-topics")
    ] = False
    max_children: Annotated[
        int, Meta(ge=2), about("The most entries in a level that is not wide.", PUBLIC, INFERS)
    ] = 20
    never_parent: Annotated[
        tuple[str, ...], about("Pages under which nothing is inferred.", PUBLIC, INFERS, PATTERNS)
    ] = ()
    trust_breadcrumbs: Annotated[
        bool, about("Take the parents that pages declare in their breadcrumbs.", PUBLIC, INFERS)
    ] = True
    min_confidence: Annotated[
        float, Meta(ge=0, le=1), about("A page whose parent is less sure goes further up.", PUBLIC, INFERS)
    ] = 0.5
    max_levels: Annotated[
        Count | None, about("The most levels below home for an inferred page.", PUBLIC, INFERS)
    ] = None
    lock: Annotated[
        str | None,
        about("A reviewed tree, whose pages keep their place.", PUBLIC, STATES, FILE, flag="--lock FILE"),
    ] = None
    host: Annotated[
        HostName, about("Who serves the site's addresses and redirects.", PUBLIC, STATES, flag="--host NAME")
    ] = "auto"
    jobs: Annotated[
        Annotated[int, Meta(ge=1, le=256)] | None,
        about(
            "The number of processes. By default it follows the site's size and the CPUs.", flag="--jobs N"
        ),
    ] = None
    cache: Annotated[
        str | None, about("A folder that keeps what was read, for the next run.", FILE, flag="--cache DIR")
    ] = None
    map: Annotated[bool, about("Write the map page.", PUBLIC, flag="render --map/--no-map")] = True
    map_path: Annotated[
        str | None,
        about("The map's address, if not sitemap/ or sitemap.html.", PUBLIC, flag="render --map-path PATH"),
    ] = None
    map_link: Annotated[
        bool,
        about("Link each trail to its place on the map.", PUBLIC, flag="render --map-link/--no-map-link"),
    ] = True
    breadcrumbs: Annotated[
        Literal["auto", "replace", "never"],
        about("Keep or replace the theme's trail, or add none.", PUBLIC, flag="render --breadcrumbs MODE"),
    ] = "auto"
    breadcrumbs_selector: Annotated[
        str | None,
        about("The element at whose start the trail goes.", PUBLIC, flag="render --breadcrumbs-selector CSS"),
    ] = None
    jsonld: Annotated[
        bool | None, about("Write a BreadcrumbList. By default, unless breadcrumbs is never.", PUBLIC)
    ] = None
    sitemap: Annotated[bool, about("Write sitemap.xml.", PUBLIC, flag="render --sitemap/--no-sitemap")] = True
    sitemap_all: Annotated[
        bool, about("Also list what the builder's sitemap leaves out.", PUBLIC, flag="render --sitemap-all")
    ] = False
    robots_sitemap: Annotated[
        bool, about("Add the Sitemap line to robots.txt.", PUBLIC, flag="render --robots-sitemap")
    ] = False
    nav: Annotated[bool, about("Under MkDocs, make the theme's navigation follow the tree.", PUBLIC)] = False
    blocks: Annotated[
        tuple[BlockName, ...], about("Blocks to add to pages.", PUBLIC, flag="render --block NAME")
    ] = ()
    llms: Annotated[bool, about("Write llms.txt.", PUBLIC, flag="render --llms")] = False
    pagefind: Annotated[
        bool, about("Give Pagefind each page's section and trail.", PUBLIC, flag="render --pagefind")
    ] = False
    source_dir: Annotated[
        str | None,
        about("The folder of the pages' sources.", FILE, flag="render tree check diff --source-dir DIR"),
    ] = None
    templates: Annotated[
        str | None,
        about("Files that replace templates of the same name.", PUBLIC, FILE, flag="render --templates DIR"),
    ] = None
    labels: Annotated[
        dict[str, str], about("Words to use on the map and in trails in place of ours.", PUBLIC)
    ] = field(default_factory=dict)
    check: Annotated[CheckOptions, about("The settings of the checks.")] = field(default_factory=CheckOptions)

    @classmethod
    def parse(cls, values: Mapping[str, Any], folder: Path | None = None) -> "Options":
        """Check settings as a user wrote them; file names count from `folder`. Raises OptionError."""
        tidy = _tidied(values, cls)
        try:
            options = msgspec.convert(tidy, cls, strict=False)
        except msgspec.ValidationError as error:
            raise OptionError(_explained(error)) from error
        if options.base_url is not None and site_url(options.base_url) is None:
            raise OptionError(
                f"base_url {options.base_url!r} is not a site's URL. Write it like https://example.org/docs/."
            )
        files = values_of(options, names_with(FILE)) if folder else {}
        return with_values(options, {name: str(Path(folder or "", at)) for name, at in files.items() if at})


class _WrittenOptions(Options, frozen=True, kw_only=True):
    """Options that know which of them the user wrote out, since `--map` must outrank a build's `map: false`."""

    written: frozenset[str] = frozenset()


class Declaration(NamedTuple):
    type: Any
    default: Any
    description: str
    traits: tuple[Trait, ...]
    flag: str

    @property
    def choices(self) -> tuple[str, ...]:
        """The words that the option, or each item of it, may be. Empty if any will do."""
        kinds = (kind for kind in (self.type, *get_args(self.type)) if get_origin(kind) is Literal)
        return next(map(get_args, kinds), ())


def _declarations(schema: type[Struct], prefix: str = "") -> Iterator[tuple[str, Declaration]]:
    defaults = asdict(schema())
    for option in msgspec.structs.fields(schema):
        kind, *_, meta = get_args(option.type)
        yield prefix + option.name, Declaration(kind, defaults[option.name], meta.description, **meta.extra)


# By name. An option of the checks is named like `check.max_depth`, here and in the functions below.
DECLARATIONS = {**dict(_declarations(Options)), **dict(_declarations(CheckOptions, "check."))}
_DEFAULTS = {name: declared.default for name, declared in DECLARATIONS.items() if name != "check"}


def names_with(*traits: Trait) -> list[str]:
    """The options that have any of the traits."""
    return [name for name, declared in DECLARATIONS.items() if not set(traits).isdisjoint(declared.traits)]


def values_of(options: Options, names: Iterable[str] = _DEFAULTS) -> dict[str, Any]:
    return {name: attrgetter(name)(options) for name in names}


def with_values(options: Options, values: Mapping[str, Any]) -> Options:
    own = nested(values)
    return replace(options, check=replace(options.check, **own.pop("check", {})), **own)


def nested(values: Mapping[str, Any]) -> dict[str, Any]:
    """The values as a file holds them, with those of the checks in a table of their own."""
    tables: dict[str, Any] = {}
    for name, value in values.items():
        table, _, key = name.rpartition(".")
        (tables.setdefault(table, {}) if table else tables)[key] = value
    return tables


def chosen_values(options: Options) -> dict[str, Any]:
    """The values that differ from their defaults, or that the user wrote out."""
    written = options.written if isinstance(options, _WrittenOptions) else ()
    return {
        name: own for name, own in values_of(options).items() if own != _DEFAULTS[name] or name in written
    }


def overlaid(options: Options, values: Mapping[str, Any]) -> Options:
    """The options with `values` on top: tables and lists of patterns are added, and anything else replaces."""
    merged = dict(values)
    for name, below in values_of(options, values).items():
        if isinstance(below, dict):
            merged[name] = below | values[name]
        elif PATTERNS in DECLARATIONS[name].traits:
            merged[name] = (*below, *values[name])
    return with_values(options, merged)


def load_options(config: Path | None, flags: Mapping[str, Any]) -> Options:
    """The options of `config`, or else of `topictree.toml` in the working folder, with `flags` on top."""
    file = config or Path(CONFIG_FILE)
    try:
        written = tomllib.loads(file.read_text(encoding="utf-8-sig")) if config or file.is_file() else {}
        saved = Options.parse(written, file.parent)
    except OSError as error:
        raise OptionError(f"Cannot read {file}: {error.strerror}. Check the path after --config.") from error
    except UnicodeDecodeError as error:
        raise OptionError(f"{file} is not UTF-8 text. Save it as UTF-8, as TOML requires.") from error
    except tomllib.TOMLDecodeError as error:
        raise OptionError(
            f'{file} is not valid TOML: {error}. Write key = "value", and paths with /.'
        ) from error
    except OptionError as error:
        raise OptionError(f"{file}: {error}") from error
    options = overlaid(saved, values_of(Options.parse(nested(flags)), flags))
    tidy = _tidied(written, Options)
    names = frozenset([*flags, *tidy, *(f"check.{name}" for name in tidy.get("check", ()))])
    return _WrittenOptions(**asdict(options), written=names)


def _tidied(values: Mapping[str, Any], schema: type[Struct], prefix: str = "") -> dict[str, Any]:
    """Accept what people type for the same thing: `base-url`, one pattern for a list, `check: true`."""
    defaults = asdict(schema())
    tidy = {}
    for written, value in values.items():
        name = str(written).replace("-", "_")
        if name not in defaults:
            advice = did_you_mean(name.lower(), defaults, spelling=f"'{prefix}{{}}'")
            raise OptionError(f"There is no option '{prefix}{written}'. {advice}")
        if name in tidy:
            raise OptionError(f"The option '{prefix}{name}' is given twice, in two spellings. Keep one.")
        if isinstance(value, str):
            value = value.strip()
        # An unset environment variable leaves an empty value.
        if value is not None and value != "":
            tidy[name] = _long_form(name, value, defaults[name])
    return tidy


def _long_form(name: str, value: Any, default: Any) -> Any:
    match name, value:
        case _, str() if isinstance(default, tuple):
            return [value]
        case _, str() if name in DECLARATIONS and DECLARATIONS[name].choices:
            return value.lower()
        case "breadcrumbs", bool():
            return "auto" if value else "never"
        case "check", bool():
            return {"enabled": value}
        case "check", Mapping():
            return _tidied(value, CheckOptions, "check.")
        case "groups", Mapping():
            return {
                str(title): _tidied(
                    group if isinstance(group, Mapping) else {"pages": group}, Group, f"groups.{title}."
                )
                for title, group in value.items()
            }
        case "severity", Mapping():
            # YAML reads a bare `off` as false.
            return {rule: "off" if level is False else level for rule, level in value.items()}
    return value


def _explained(error: msgspec.ValidationError) -> str:
    problem, _, place = str(error).rpartition(" - at ")
    name = place.rpartition("`$.")[2].strip("`").partition("[")[0]
    declared = DECLARATIONS[name]
    choices = ", ".join(declared.choices)
    advice = f"Choose from {choices}." if choices else f"It means: {declared.description}"
    return f"The option '{name}' is wrong: {problem.replace('`', '')}. {advice}"
