import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.metrics import silhouette_samples

from kmeans_teach import choose_k, read_table
from kmeans_teach.tables import cluster_table, prepare, suggest_log

GAPS = b"name,x,y\nA,1,10\nB,2,\nC,3,30\nD,20,500\nE,22,700\nTotal,48,1240\n"


def test_blanks_have_no_default():
    with pytest.raises(ValueError, match=r"1 cell.*1 of 5 rows.*1 in 'y'.*drop.*median.*zero"):
        cluster_table(read_table(GAPS), 2)


@pytest.mark.parametrize(("blanks", "filled"), [("median", 265), ("zero", 0)])
def test_filling_blanks(blanks, filled):
    assert prepare(read_table(GAPS), blanks=blanks, scale="none").X[1].tolist() == [2, filled]


def test_the_result_is_in_the_original_rows_and_units():
    result = cluster_table(read_table(GAPS), 2, blanks="drop")
    assert result.labels.tolist() == [0, pd.NA, 0, 1, 1, pd.NA]
    assert result.silhouettes.isna().equals(result.labels.isna())
    assert result.sizes.tolist() == [2, 2]
    assert_allclose(result.profiles, [[2, 20], [21, 600]])


def test_dropping_too_much_says_so():
    with pytest.raises(ValueError, match="leaves 0 of 5"):
        prepare(read_table(Path(__file__).parent / "files" / "contest.xlsx"), blanks="drop")
    with pytest.raises(ValueError, match="leaves 4 of 5, and at least 5"):
        cluster_table(read_table(GAPS), 5, blanks="drop")


@pytest.mark.parametrize(
    ("options", "message"),
    [({"scale": "z"}, "standardise"), ({"blanks": "mean"}, "median"), ({"k": 0}, "K must")],
)
def test_bad_settings(options, message):
    with pytest.raises(ValueError, match=message):
        cluster_table(read_table(GAPS), **{"k": 2, "blanks": "zero", **options})


def test_a_table_with_no_feature_lists_the_choices():
    with pytest.raises(ValueError, match=r"columns= from id"):
        prepare(read_table(b"id,name\n1,A\n2,B\n3,C\n"))


def test_one_cluster_has_no_silhouette():
    result = cluster_table(read_table(GAPS), 1, blanks="zero")
    assert result.sizes.tolist() == [5]
    assert np.isnan(result.score)
    assert result.silhouettes.isna().all()


def test_a_sampled_silhouette_says_that_it_is_one():
    X = np.random.default_rng(0).normal(size=(600, 2)) + np.repeat([[0], [6]], 300, axis=0)
    table = read_table(pd.DataFrame(X))
    sampled, exact = (cluster_table(table, 2, sample=size) for size in (200, None))
    assert (sampled.labels.count(), sampled.silhouettes.count()) == (600, 200)
    assert sampled.score == pytest.approx(exact.score, abs=0.03)
    assert "200" in sampled.settings["silhouette"]
    assert "sample of 200" in repr(sampled)


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.integers(0, 999), st.integers(2, 4), st.sampled_from(["standardise", "range", "none"]))
def test_agrees_with_pandas_and_scikit_learn(seed, k, scale):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(40, 3)) * [1, 50, 900], columns=list("xyz"))
    frame = frame.mask(rng.random(frame.shape) < 0.05)
    result = cluster_table(read_table(frame), k, scale=scale, blanks="drop")
    kept, labels = frame.dropna(), result.labels.dropna().astype(int)
    unit = {"standardise": kept.std(), "range": kept.max() - kept.min(), "none": 1}[scale]
    assert labels.index.equals(kept.index)
    assert_allclose(result.profiles, kept.groupby(labels).mean())
    assert_allclose(result.silhouettes.dropna(), silhouette_samples(kept / unit, labels), atol=1e-6)


def three_groups():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(45, 2)) + np.repeat([[0, 0], [30, 0], [0, 30]], 15, axis=0)
    return read_table(pd.DataFrame(X))


def test_with_no_k_it_takes_the_best_cut_and_chooses_once():
    result = cluster_table(three_groups())
    assert result.k == result.choice.best_cut == 3
    other = result.with_k(5)
    assert other.choice is result.choice
    assert other.prepared is result.prepared
    assert other.labels.equals(cluster_table(three_groups(), 5).labels)
    assert other.settings["k"] == 5


def test_another_k_does_not_choose_until_it_is_asked(monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr("kmeans_teach.tables.cluster.choose_k")
        result = cluster_table(three_groups(), 2)
        other = result.with_k(5).with_k(4)
    assert other.choice is result.choice


@pytest.mark.parametrize(
    ("evidence", "best", "k", "words"),
    [
        ("clear", 3, 3, ""),
        ("weak", 3, 3, "weak, we call the groups segments"),
        (
            "none",
            1,
            3,
            "3 segments, and do not claim that they are separate groups. They are stable",
        ),
        ("clear", 3, 4, "4 segments, and do not claim"),
        ("clear", 3, 30, "10 bootstrap resamples"),
        ("none", 1, 1, "not divided"),
    ],
)
def test_the_verdict_claims_no_more_than_the_evidence(evidence, best, k, words):
    result = cluster_table(three_groups(), k)
    choice = replace(choose_k(result.prepared.X, [2, 3, 4]), evidence=evidence, k=best)
    result.choice = choice
    verdict = result.verdict
    assert verdict.startswith(choice.reason)
    assert words in verdict
    assert (verdict == choice.reason) == (not words)


def test_a_typo_that_the_sample_misses_is_a_cluster_that_is_pointed_out():
    values = np.random.default_rng(0).normal(size=(3000, 2))
    values[1234, 0] = 1e5
    result = cluster_table(read_table(pd.DataFrame(values)), 2, scale="none", sample=50)
    assert result.sizes.tolist() == [2999, 1]
    assert "Cluster 1 is only row 1235" in repr(result)
    assert not cluster_table(three_groups(), 3).notes


def test_the_logarithm():
    frame = pd.DataFrame({"spend": [1, 10, 100], "visits": [0, 3, 15], "profit": [-1, 1, 3]})
    prepared = prepare(read_table(frame), scale="log")
    assert_allclose(prepared.X, np.outer([-1, 0, 1], [1.5**0.5] * 3), atol=1e-12)
    assert "log(1 + x)" in prepared.scaling
    assert "negative" in prepared.scaling
    assert_allclose(prepared.values, frame)


def test_the_logarithm_is_suggested_only_where_it_helps():
    rng = np.random.default_rng(0)
    spend = rng.lognormal(4, 1.2, 300)
    frame = pd.DataFrame(
        {
            "spend": np.where(rng.random(300) < 0.1, np.nan, spend),
            "visits": rng.poisson(spend / 20),
            "height": rng.normal(170, 9, 300),
            "profit": spend - 50,
            "is_new": (rng.random(300) < 0.05) * 1.0,
        }
    )
    assert suggest_log(read_table(frame)) == ["spend", "visits"]


def test_a_result_can_be_pickled():
    result = cluster_table(read_table(GAPS), 2, blanks="median")
    copy = pickle.loads(pickle.dumps(result))
    assert copy.verdict == result.verdict
    assert copy.table.untouched().equals(result.table.untouched())
