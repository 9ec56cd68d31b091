"""The shipped model fits the features that the package works out."""

import numpy as np
import pytest
from sites import links, page

from mkdocs_topictree import Options
from mkdocs_topictree.infer.evidence.gather import Evidence
from mkdocs_topictree.infer.score.candidates import Pairs
from mkdocs_topictree.infer.score.scorer import describe, shipped_scorer
from mkdocs_topictree.pipeline.analysis import analyse


@pytest.fixture
def evidence(make_site):
    files = {
        "index.html": page("Home", links("a.html", "x.html")),
        "a.html": page("A", links("b.html", "x.html")),
        "b.html": page("B", links("x.html")),
        "x.html": page("X"),
    }
    return Evidence(analyse(make_site(files), Options()).site)


def test_each_feature_has_weights_that_keep_to_its_meaning(evidence):
    scorer = shipped_scorer()
    features = describe(Pairs(evidence, ["a.html"]))
    assert list(scorer.weights) == list(features.signs), "Train again: see Training in docs/method.md"
    for name, sign in features.signs.items():
        assert (sign * np.multiply(scorer.weights[name], scorer.outputs) >= 0).all(), name


def test_each_feature_that_speaks_for_or_against_has_words(evidence):
    signs, words, _ = describe(Pairs(evidence, ["a.html"]))
    assert [name for name, sign in signs.items() if sign and not words[name]] == []
