"""The rules of `check`, and what they find."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..errors import OptionError
from ..messages import did_you_mean
from ..options import CheckOptions, Severity

_LONGEST_SHOWN = 300
# The rules of advice, the most useful first.
ADVICE = ("misfiled", "wide-section", "lone-section", "listed-twice", "no-text-links")
# Each rule with its default severity, in the order in which findings are shown.
RULES: Mapping[str, Severity] = {
    "broken-link": "error",
    "wrong-case": "error",
    "redirect-loop": "error",
    "broken-anchor": "warning",
    "missing-file": "warning",
    "outside-link": "warning",
    "missing-slash": "warning",
    "broken-canonical": "warning",
    "broken-alternate": "warning",
    "broken-image": "warning",
    "broken-script": "warning",
    "orphan": "warning",
    "redirect-chain": "warning",
    "too-deep": "warning",
    "missing-title": "warning",
    "duplicate-title": "warning",
    "breadcrumb-conflict": "warning",
    "uncertain-parent": "warning",
    "unlocked-page": "warning",
    "sitemap-dead": "warning",
    "sitemap-redirect": "warning",
    "sitemap-noindex": "warning",
    **dict.fromkeys(ADVICE, "off"),
}


@dataclass(frozen=True)
class Finding:
    """One fault. `pages` holds every file that has it, and `page` is the first of them."""

    rule: str
    severity: Literal["error", "warning"]
    page: str
    target: str | None
    message: str
    pages: tuple[str, ...]


@dataclass(frozen=True)
class Fault:
    """What a rule saw, before severities, ignored paths and the baseline have had their say."""

    rule: str
    pages: Sequence[str]
    target: str | None
    problem: str
    advice: str
    # It comes from a template or a menu, so each page that is added to the site will have it too.
    in_template: bool = False
    # What it may share with other faults of its rule, and the one change that would mend them all.
    cause: str | None = None
    weight: float = 0  # among those of its rule, the weightiest come first
    # For the review: the node that some advice is about, and the children in each topic that it offers.
    section: str | None = None
    topics: Mapping[str, Sequence[str]] = field(default_factory=dict)


def shortened(address: str) -> str:
    return address if len(address) <= _LONGEST_SHOWN else address[:_LONGEST_SHOWN] + "…"


def severities(options: CheckOptions) -> dict[str, Severity]:
    """The severity of every rule, given the user's choices. Raises OptionError for a rule that is not one."""
    levels = dict(RULES)
    levels.update(dict.fromkeys(ADVICE if options.advice else (), "warning"))
    for written, level in options.severity.items():
        rule = written.strip().replace("_", "-")
        if rule not in RULES:
            advice = did_you_mean(rule.lower(), RULES)
            raise OptionError(f"There is no rule '{written}'. {advice}")
        levels[rule] = level
    return levels
