"""Lesson 09's explorers show what its text says."""

import io

import numpy as np
from PIL import Image

import kmeans_teach as kt
from kmeans_teach import datasets


def colours_shown(explorer):
    pixels = np.asarray(explorer.axes[1].images[0].get_array(), dtype=int)
    return len(np.unique(pixels @ (256**2, 256, 1)))


def upload(explorer, content):
    explorer.controls["upload"].value = "a.png", len(content), content


def test_the_palette_counts_the_labels_too(scenes, hands):
    explorer = scenes(9)["Palette"]
    for k, bits in (1, 24), (6, 720_144), (8, 720_192), (64, 1_441_536):
        hands.set(explorer, k=k)
        assert colours_shown(explorer) == k
        assert f"= {bits:,} bits" in explorer.picture.readout


def test_the_palette_takes_an_upload_and_reset_brings_the_coffee_back(scenes):
    explorer = scenes(9)["Palette"]
    opening = explorer.picture.frame, explorer.picture.readout
    upload(explorer, b"not a picture")
    assert "not a picture that can be read" in explorer.picture.readout
    assert colours_shown(explorer) == 8
    flag = Image.new("RGB", (300, 200), "red")
    flag.putpixel((5, 5), (0, 0, 255))
    flag.save(file := io.BytesIO(), "PNG")
    upload(explorer, file.getvalue())
    assert colours_shown(explorer) == 2
    assert "60,000 pixels × 1 bit " in explorer.picture.readout
    explorer.reset_button.click()
    assert (explorer.picture.frame, explorer.picture.readout) == opening


def test_digits_go_from_nearest_to_farthest_and_are_named_only_when_asked(scenes, hands):
    explorer, digits = scenes(9)["digit_cluster"], datasets.digits()
    fit = kt.kmeans(digits.X, 10)
    rows = np.flatnonzero(fit.labels == 0)
    apart = np.linalg.norm(digits.X[rows] - fit.centres[0], axis=1)
    for rank, row in (0, rows[apart.argmin()]), (100, rows[apart.argmax()]):
        hands.set(explorer, rank=rank, reveal=False)
        assert np.array_equal(explorer.axes[1].images[0].get_array().ravel() - 1, digits.X[row])
        words = "".join(text.get_text() for ax in explorer.axes for text in ax.texts)
        assert not any(letter.isdigit() for letter in words)
        hands.set(explorer, reveal=True)
        assert explorer.axes[1].texts[0].get_text() == f"Written as {digits.truth[row]}"


def test_other_digits_lie_far_from_the_centre_except_in_one_cluster_of_ones_and_eights():
    digits = datasets.digits()
    fit = kt.kmeans(digits.X, 10)
    order = np.linalg.norm(digits.X - fit.centres[fit.labels], axis=1).argsort()
    mixed = []
    for j in range(10):
        written = digits.truth[order][fit.labels[order] == j]
        near, far = np.array_split(written != np.bincount(written).argmax(), 2)
        if far.sum() <= 2 * near.sum():
            mixed.append(written)
    (written,) = mixed
    assert min(np.mean(written == 1), np.mean(written == 8)) > 0.4
