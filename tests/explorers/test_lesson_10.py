"""Lesson 10's workbench shows what its text says."""

import numpy as np
import pytest

import kmeans_teach as kt
from kmeans_teach.explorers.workbench import Workbench
from kmeans_teach.scores import preferred_ks


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return Workbench(folder=tmp_path_factory.mktemp("my_work"))


@pytest.fixture
def bench(made):
    made.reset()
    return made


def test_no_score_prefers_three_which_splits_the_large_cluster_by_bill_length(bench, hands):
    two = bench.result
    assert (two.k, two.choice.evidence, two.scores["stability"][2].round(2)) == (2, "clear", 1)
    assert 3 not in preferred_ks(two.prepared.X, two.choice).values()
    hands.set(bench, k=3)
    three = bench.result
    assert three.choice.band.high[1] < three.score < two.score
    halves = np.unique(three.clustering.labels[two.clustering.labels == 0])
    apart = np.ptp(three.clustering.centres[halves], axis=0)
    assert three.table.columns[apart.argmax()] == "bill_length_mm"


def test_with_no_scaling_there_is_no_evidence(bench, hands):
    hands.set(bench, scale="none")
    assert "No evidence" in bench.picture.readout


def test_the_score_says_nothing_about_which_columns_are_useful(bench, hands):
    two = bench.result
    hands.set(bench, columns=[*bench["columns"], "year"])
    assert bench.result.labels.equals(two.labels)
    fewer = kt.silhouette(two.prepared.X[:, 1:], two.clustering.labels)
    assert bench.result.score < two.score < fewer.score
