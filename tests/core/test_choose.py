"""The verdict on K: what it finds, what it does not invent, and what it says."""

import numpy as np
import pytest
from numpy.random import default_rng
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.metrics import adjusted_rand_score

import kmeans_teach as kt
from benchmarks.choosing_k import CLOUDS, groups
from kmeans_teach.core.stability import adjusted_rand


def around(centres, sizes, seed=0):
    X = np.repeat(centres, sizes, axis=0)
    return X + default_rng(seed).normal(size=X.shape)


def verdict(X, *ks):
    choice = kt.choose_k(X, *ks)
    assert choice.best_cut == choice.k or choice.evidence == "none"
    return choice.k, choice.evidence


def test_small_far_groups_are_clear():
    assert verdict(around([(0, 0), (100, 0)], [23, 8])) == (2, "clear")
    assert verdict(around([(0, 0), (0, 100), (100, 0), (100, 100)], 8)) == (4, "clear")


@pytest.mark.parametrize("sizes", [(8, 8, 8, 7), (16, 7, 4, 4), (20, 6, 3, 2)])
def test_four_far_groups_of_provinces(sizes):
    centres = 20 * np.array([(0, 0, 0), (1, 1, 0), (1, 0, 1), (0, 1, 1)]).repeat(2, axis=1)
    assert kt.choose_k(kt.standardise(around(centres, sizes))).k == 4


def test_a_cluster_of_outliers_is_named_and_never_clear():
    choice = kt.choose_k(around([(0, 0), (10, 0), (80, 80)], [60, 60, 3]), range(2, 5))
    assert (choice.k, choice.evidence) == (3, "weak")
    assert "only outliers, and the smallest has 3" in choice.reason


def test_two_close_groups_are_found():
    assert kt.choose_k(around([(0, 0), (4, 0)], 60)).k == 2


def test_a_small_group_is_not_hidden_by_the_tail_of_a_large_one():
    assert kt.choose_k(around([(0, 0), (20, 0)], [600, 5]), range(2, 5)).k == 2


@pytest.mark.parametrize("far", [150, 25])
def test_a_sample_keeps_a_small_far_group(far):
    X = around([(0, 0), (50, 0)], [50_000, far])
    choice = kt.choose_k(X, [2, 3])
    assert (choice.k, choice.evidence) == (2, "clear")
    assert f"sample of {len(choice.rows):,} of the {len(X):,} points" in choice.reason
    assert np.array_equal(choice.sweep.clusterings[0].labels, choice.rows >= 50_000)


@pytest.mark.parametrize("far", [10, 3])
def test_the_k_from_a_sample_suits_all_the_rows(far):
    X = around(7 * np.eye(3), [9000, 7000, 4000])
    X[:far] += 300
    choice = kt.choose_k(X, range(2, 6))
    assert choice.best_cut == 4
    sizes = np.sort(np.bincount(kt.kmeans(X, 4).labels))
    assert sizes == pytest.approx([far, 4000, 7000, 9000], rel=0.01)


def test_a_sample_makes_no_groups_of_a_long_tail():
    assert verdict(default_rng(0).standard_t(2, (50_000, 2)), range(2, 7)) == (1, "none")


def test_the_default_looks_beyond_ten_and_given_ks_do_not():
    X = groups(default_rng(0), np.full(20, 20), 2, 10)
    choice = kt.choose_k(X)
    assert (choice.k, choice.evidence) == (20, "clear")
    assert choice.sweep.ks.tolist() == list(range(2, 23))
    assert kt.choose_k(X, range(2, 5)).sweep.ks.tolist() == [2, 3, 4]


def test_it_says_when_there_may_be_more():
    assert "may be more" in kt.choose_k(around([(0, 0), (20, 0)], 20), [2]).reason


def test_groups_inside_groups_give_the_finer_k_and_name_the_coarser():
    choice = kt.choose_k(around([(0, 0), (0, 8), (60, 0), (60, 8)], 40))
    assert choice.k == 4
    assert "K = 2, which has fewer and wider groups, has clear evidence" in choice.reason


@pytest.mark.parametrize("n", [70, 2500])
def test_the_order_of_the_rows_changes_nothing(n):
    rng = default_rng(n)
    X = np.column_stack([around([0, 4.5], n // 2).round(1), rng.integers(1, 6, n)])
    first, second = kt.choose_k(X, [2, 3]), kt.choose_k(X[::-1], [2, 3])
    assert repr(first) == repr(second)
    assert np.array_equal(first.stability, second.stability)
    for data, choice in (X, first), (X[::-1], second):
        fit = choice.sweep.clusterings[0]
        assert np.array_equal(fit.labels, fit.predict(data[choice.rows]))


@pytest.mark.parametrize("kind", CLOUDS)
def test_one_cloud_gives_no_evidence(kind):
    assert verdict(CLOUDS[kind](default_rng(0), (200, 2))) == (1, "none")


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(20, 1), (60, 20), (300, 5), (2000, 1), (2000, 3)])
def test_no_cloud_of_any_size_is_clear(shape):
    found = [verdict(make(default_rng(1), shape))[1] for make in CLOUDS.values()]
    assert "clear" not in found
    assert found.count("weak") <= 1


def test_repeated_rows_make_no_clusters_and_hide_none():
    choice = kt.choose_k(default_rng(2).normal(size=(40, 4)).repeat(3, 0))
    assert choice.evidence == "none"
    assert "counted once" in choice.reason
    assert kt.choose_k(around([(0, 0), (12, 0)], 20).repeat(3, 0)).k == 2


@pytest.mark.parametrize(("fill", "decimals"), [(7.5, 9), (0, 9), (0, 1)])
def test_filled_blanks_make_no_clusters(fill, decimals):
    rng = default_rng(0)
    X = rng.uniform(5, 10, (500, 2)).round(decimals)
    assert verdict(np.where(rng.random(X.shape) < 0.25, fill, X)) == (1, "none")


def test_real_clusters_on_a_grid_are_not_split_into_cells():
    rng = default_rng(0)
    answers = rng.integers(1, 3, (300, 2)) + 3 * rng.integers(2, size=(300, 1))
    choice = kt.choose_k(kt.standardise(answers))
    assert (choice.k, choice.sweep.silhouette.max()) == (2, 1)


@pytest.mark.parametrize("seed", range(3))
def test_a_ring_is_never_clear(seed):
    rng = default_rng(seed)
    angles = rng.uniform(0, 2 * np.pi, 100 * 2**seed)
    ring = around(15 * np.column_stack([np.cos(angles), np.sin(angles)]), 1)
    assert kt.choose_k(ring).evidence != "clear"


def test_the_best_cut_is_stable_and_is_not_just_outliers():
    X = default_rng(0).normal(size=(200, 2)) * [3, 1]
    X[:2, 1] += 60
    choice = kt.choose_k(X)
    assert np.bincount(choice.sweep.clusterings[0].labels).min() == 2
    assert (choice.k, choice.evidence, choice.best_cut) == (1, "none", 3)
    assert choice.stability[1] >= 0.8
    assert "at K = 2, the valleys only cut off outliers" in choice.reason


@pytest.mark.parametrize("load", [load_digits, load_breast_cancer])
def test_the_reason_uses_the_numbers_of_the_figure_and_never_denies_groups(load):
    choice = kt.choose_k(kt.standardise(load().data), range(2, 5))
    assert choice.evidence == "none"
    assert (choice.sweep.silhouette > choice.band.high).all()
    assert "above the noise band at every K" in choice.reason
    assert "could still be there" in choice.reason


def test_a_found_k_quotes_its_own_numbers():
    X = kt.datasets.blobs(150, 3, gap=5).X
    choice = kt.choose_k(X)
    assert choice.k == 3
    assert np.allclose(choice.sweep.silhouette, kt.sweep(X, range(2, 11)).silhouette)
    for number in choice.sweep.silhouette[1], choice.band.high[1], choice.stability[1]:
        assert f"{number:.2f}" in choice.reason
    first, middle, second = kt.valley(X, kt.kmeans(X, 3)).counts
    assert f"{first} and {second} points near the centres and {middle} in" in choice.reason


def test_the_three_wines_are_found():
    assert verdict(kt.standardise(kt.datasets.wine().X)) == (3, "weak")


def test_one_deep_valley_is_weak_evidence():
    choice = kt.choose_k(kt.datasets.moons().X)
    assert choice.evidence == "weak"
    assert "other neighbours have no valley" in choice.reason


def test_long_groups_cut_across_are_never_clear():
    assert kt.choose_k(kt.datasets.stretched().X).evidence == "weak"


def test_too_few_points_is_told_from_no_valley():
    X = default_rng(0).lognormal(size=(200, 2))
    few, many = kt.choose_k(X[:12]).reason, kt.choose_k(X).reason
    assert few.startswith("There are too few points (12) to say")
    assert "no valley" in many
    assert "too few" not in many


@pytest.mark.parametrize("X", [[5], [1, 2], [1, 2, 9], [[3, 3]] * 40, [0, 1] * 50])
def test_too_little_to_go_on(X):
    choice = kt.choose_k(X)
    assert (choice.k, choice.evidence) == (1, "none")
    assert choice.best_cut == min(len(np.unique(X, axis=0)), 2)
    assert "too few different points" in choice.reason
    assert len(choice.band.high) == len(choice.stability) == len(choice.sweep.ks)


def test_units_and_a_constant_column_do_no_harm():
    X = around([(0, 0), (9, 0), (0, 9)], 30)
    for other in X * 1e-100, X * 1e100, X + 1e9, np.column_stack([X, np.full(len(X), 0.1)]):
        assert verdict(other, range(2, 6)) == (3, "clear")


def test_the_band_holds_fresh_noise_and_ignores_rotation():
    X, ks = default_rng(5).random((200, 2)) * [3, 1], range(2, 7)
    band, scores = kt.noise_band(X, ks), kt.sweep(X, ks).silhouette
    assert ((band.low < scores) & (scores < band.high)).all()
    assert (band.high - band.low < 0.25).all()
    turned = kt.noise_band(X @ [[0.6, 0.8], [-0.8, 0.6]] + 100, ks)
    assert turned.mean == pytest.approx(band.mean)


def test_the_gap_is_zero_for_noise_and_peaks_at_the_true_k():
    noise = kt.choose_k(default_rng(0).random((300, 1)), range(2, 6)).gap
    assert noise.ks.tolist() == [1, 2, 3, 4, 5]
    assert noise.k == 1
    assert (abs(noise.values) < 3 * noise.errors).all()
    X = around([0, 20], 100)
    gap = kt.choose_k(X, range(2, 6)).gap
    assert gap.k == 2
    # Uniform noise on a stretch of length L has a variance of L² / 12.
    assert gap.values[0] == pytest.approx(np.log(np.ptp(X) ** 2 / 12 / X.var()), abs=0.05)


def test_the_adjusted_rand_index_is_scikit_learns():
    rng = default_rng(0)
    for _ in range(100):
        first, second = rng.integers(rng.integers(1, 6, (2, 1)), size=(2, rng.integers(1, 30)))
        assert adjusted_rand(first, second) == pytest.approx(adjusted_rand_score(first, second))
