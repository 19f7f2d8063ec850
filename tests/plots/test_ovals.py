"""An oval is where its Gaussian is two standard deviations from the centre."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

from kmeans_teach import plots


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 1000))
def test_every_point_of_an_oval_is_at_mahalanobis_distance_two(seed):
    clouds = np.random.default_rng(seed).normal(size=(3, 6, 2))
    centres, covariances = clouds.mean(axis=1), [np.cov(cloud.T) for cloud in clouds]
    ovals = plots.ovals(Figure().add_subplot(), centres, covariances)
    for j, (oval, covariance) in enumerate(zip(ovals, covariances, strict=True)):
        offsets = oval.get_xydata() - centres[j]
        assert np.allclose(np.sum(offsets @ np.linalg.inv(covariance) * offsets, axis=1), 4)
        assert oval.get_color() == plots.colour(j)
