"""Lesson 09's explorers show what its text says."""

import io

import numpy as np
from PIL import Image

from kmeans_teach.explorers.images import DigitCluster, Palette


def colours_shown(explorer):
    return len(np.unique(explorer.axes[1].images[0].get_array().reshape(-1, 3), axis=0))


def upload(explorer, content):
    explorer.controls["upload"].value = "a.png", len(content), content


def test_the_palette_counts_the_labels_and_takes_an_upload(hands):
    explorer = Palette()
    for k, bits in (1, 24), (6, 720_144), (8, 720_192), (64, 1_441_536):
        hands.set(explorer, k=k)
        assert colours_shown(explorer) == k
        assert f"= {bits:,} bits" in explorer.picture.readout
    upload(explorer, b"not a picture")
    assert "not a picture that can be read" in explorer.picture.readout
    assert colours_shown(explorer) == 64
    flag = Image.new("RGB", (300, 200), "red")
    flag.putpixel((5, 5), (0, 0, 255))
    flag.save(file := io.BytesIO(), "PNG")
    upload(explorer, file.getvalue())
    assert colours_shown(explorer) == 2
    assert "60,000 pixels × 1 bit " in explorer.picture.readout


def test_digits_go_from_nearest_to_farthest(hands):
    explorer = DigitCluster()
    for cluster in 0, 9:
        members = explorer.data.X[explorer.fit.labels == cluster]
        apart = np.linalg.norm(members - members.mean(axis=0), axis=1)
        for rank, row in (0, apart.argmin()), (100, apart.argmax()):
            hands.set(explorer, cluster=cluster, rank=rank)
            shown = explorer.axes[1].images[0].get_array() - 1
            assert np.array_equal(shown.ravel(), members[row])


def test_other_digits_lie_far_from_the_centre_except_in_the_most_mixed_cluster():
    explorer = DigitCluster()
    X, truth, fit = explorer.data.X, explorer.data.truth, explorer.fit
    order = np.linalg.norm(X - fit.centres[fit.labels], axis=1).argsort()
    for j in range(10):
        written = truth[order][fit.labels[order] == j]
        counts = np.bincount(written)
        near, far = np.array_split(written != counts.argmax(), 2)
        assert (far.sum() > 2 * near.sum()) == (j != 4)
        assert j != 4 or abs(counts[1] - counts[8]) < 5 < 0.4 * len(written) < counts[1]
