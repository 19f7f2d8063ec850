"""Lesson 10's explorers show what its text says."""

import numpy as np

import kmeans_teach as kt
from kmeans_teach import datasets


def test_the_penguins_score_says_nothing_about_which_columns_are_useful():
    columns = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g", "year"]
    values = kt.read_table(datasets.FILES / "penguins.csv", columns=columns).values
    X = kt.standardise(values[~np.isnan(values).any(axis=1)])
    labels = kt.kmeans(X[:, :4], 2).labels
    with_year = kt.kmeans(X, 2).labels
    assert len(set(zip(labels, with_year, strict=True))) == 2
    scores = [kt.silhouette(part, labels).score for part in (X, X[:, :4], X[:, 1:4])]
    assert scores == sorted(scores)
