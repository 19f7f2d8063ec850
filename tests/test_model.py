import matplotlib.pyplot as plt
import numpy as np
import pytest

import kmeans_teach as kt
from kmeans_teach import datasets
from kmeans_teach.plots.style import panels


@pytest.fixture
def shown(monkeypatch):
    pictures = []
    monkeypatch.setattr(plt, "show", lambda: pictures.append(plt.gcf()))
    return pictures


def test_the_model_keeps_every_part_of_its_result(shown):
    X, model = datasets.uniform(100).X, kt.Kmeans(seed=3)
    labelled = model(X, 4)
    fit = kt.kmeans(X, 4, init="random", seed=3)
    assert np.array_equal(labelled, np.column_stack([X, fit.labels]))
    assert (model.K, model.belongs.shape, len(shown)) == (4, (100, 1), 1)
    assert np.allclose([model.piles[f"pile{j}"].mean(axis=0) for j in range(4)], model.centres)
    assert model.sils == kt.silhouette(X, fit.labels).score
    model.plot(ax := panels()[1][0])
    assert (
        sum(len(line.get_xydata()) for line in ax.lines if "spokes" in str(line.get_gid())) == 300
    )


def test_one_cluster_in_three_features_has_no_score_and_no_picture(shown):
    model = kt.Kmeans()
    assert model(datasets.uniform(10, 3).X, 1).shape == (10, 4)
    assert np.isnan(model.sils)
    assert not shown
    with pytest.raises(ValueError, match="two features"):
        model.plot()


def test_bad_input_leaves_the_last_result():
    model = kt.Kmeans()
    with pytest.raises(ValueError, match="nothing to draw"):
        model.plot()
    model([1, 2, 9], 2)
    with pytest.raises(ValueError, match="2 distinct"):
        model([1, 1, 2, 2], 3)
    assert (model.K, len(model.dataset)) == (2, 3)
