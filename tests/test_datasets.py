import io

import numpy as np
import pytest
import sklearn.datasets
from PIL import Image, ImageCms

import kmeans_teach as kt
from kmeans_teach import datasets


@pytest.mark.parametrize("name", ["iris", "wine", "digits"])
def test_real_sets_equal_their_source(name):
    ours, source = getattr(datasets, name)(), getattr(sklearn.datasets, f"load_{name}")()
    assert np.array_equal(ours.X, source.data)
    assert np.array_equal(ours.truth, source.target)


def test_penguins():
    birds = datasets.penguins("body mass")
    assert np.bincount(birds.truth).tolist() == [151, 68, 123]
    assert (birds.classes, birds.X[0].tolist()) == (("Adelie", "Chinstrap", "Gentoo"), [3750])
    with pytest.raises(ValueError, match="no 'wing'"):
        datasets.penguins("wing")


def test_every_shipped_file_is_credited():
    credits = (datasets.FILES / "CREDITS.md").read_text(encoding="utf-8")
    assert [file.name for file in datasets.FILES.iterdir() if file.name not in credits] == [
        "CREDITS.md"
    ]


@pytest.mark.parametrize(
    "name", ["blobs", "uniform", "stretched", "unequal", "moons", "rings", "outliers"]
)
def test_shapes_follow_their_seed(name):
    make = getattr(datasets, name)
    assert make(50).X.shape == (50, 2)
    assert np.array_equal(make(seed=1).X, make(seed=1).X)
    assert not np.array_equal(make(seed=1).X, make(seed=2).X)


@pytest.mark.parametrize("k", [2, 3, 7, 20])
def test_the_nearest_two_blobs_are_one_gap_apart(k):
    middles = datasets.blobs(k, k, gap=4, spread=0).X
    assert np.sort(kt.distances(middles, middles))[:, 1].min() == pytest.approx(4)


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def test_a_phone_photograph_is_turned_upright_and_shrunk(tmp_path):
    image, exif = Image.new("RGB", (4000, 3000), "blue"), Image.Exif()
    image.paste("red", (0, 0, 2000, 3000))
    exif[0x0112] = 6  # turn a quarter clockwise, so the left goes to the top
    (path := tmp_path / "假期 1.jpg").write_bytes(saved(image, "JPEG", exif=exif))
    photo = datasets.read_photo(f'"{path}"')
    assert photo.shape == (600, 450, 3)
    assert np.allclose(photo[[10, -10], 200], [(255, 0, 0), (0, 0, 255)], atol=3)


@pytest.mark.parametrize(
    ("mode", "value", "colour"),
    [
        ("RGBA", (255, 0, 0, 0), (255, 255, 255)),
        ("RGBA", (0, 0, 0, 51), (204, 204, 204)),
        ("L", 90, (90, 90, 90)),
        ("I;16", 90 * 257, (90, 90, 90)),
        ("1", 1, (255, 255, 255)),
    ],
)
def test_transparent_and_grey_pictures_keep_their_look(mode, value, colour):
    photo = datasets.read_photo(saved(Image.new(mode, (3, 2), value), "PNG"))
    assert photo.tolist() == [[list(colour)] * 3] * 2


def test_a_file_that_is_no_picture_is_named(tmp_path, monkeypatch):
    whole = saved(Image.fromarray(datasets.coffee()), "JPEG")
    for content in b"", b"a,b\n1,2\n", whole[:5000]:
        (path := tmp_path / "notes.jpg").write_bytes(content)
        with pytest.raises(ValueError, match=r"notes\.jpg is not a picture"):
            datasets.read_photo(path)
    with pytest.raises(FileNotFoundError, match="no file"):
        datasets.read_photo(tmp_path / "lost.png")
    monkeypatch.setattr(datasets.photos, "MOST_PIXELS", 1000)
    with pytest.raises(ValueError, match="smaller copy"):
        datasets.read_photo(whole)


def red_for_green():
    """A colour profile in which the first channel is green, and the second is red."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"....", 1).replace(b"gXYZ", b"rXYZ").replace(b"....", b"gXYZ", 1)


@pytest.mark.parametrize(
    ("mode", "value", "kind", "profile", "colour"),
    [
        ("RGB", (200, 0, 0), "JPEG", red_for_green(), (0, 200, 0)),
        ("RGBA", (255, 0, 0, 51), "PNG", red_for_green(), (204, 255, 204)),
        ("P", (200, 0, 0), "PNG", red_for_green(), (0, 200, 0)),
        ("RGB", (200, 0, 0), "JPEG", b"damaged", (200, 0, 0)),
        ("CMYK", (0, 255, 255, 0), "TIFF", red_for_green(), (255, 0, 0)),
    ],
    ids=["photograph", "transparent", "palette", "damaged", "not for CMYK"],
)
def test_a_colour_profile_is_followed_where_it_can_be(mode, value, kind, profile, colour):
    Image.new(mode, (8, 8), value).save(file := io.BytesIO(), kind, icc_profile=profile)
    assert np.allclose(datasets.read_photo(file.getvalue()), colour, atol=3)


@pytest.mark.parametrize(
    ("values", "dtype", "greys"),
    [
        ([0, 0.2, 0.8], np.float32, [0, 51, 204]),
        ([0, 51, 204], np.float32, [0, 51, 204]),
        ([np.nan, 0.3, 1.5], np.float32, [0, 51, 255]),
        ([-10, -8, 0], np.float32, [0, 51, 255]),
        ([0, 0, 0], np.float32, [0, 0, 0]),
        ([0, 51, 204], np.int32, [0, 51, 204]),
        ([0, 200, 1000], np.int32, [0, 51, 255]),
        ([0, 2**31 // 5, 2**31 - 1], np.int32, [0, 51, 255]),
    ],
)
def test_a_float_or_32_bit_tiff_gives_its_greys(values, dtype, greys):
    photo = datasets.read_photo(saved(Image.fromarray(np.array([values], dtype)), "TIFF"))
    assert photo.tolist() == [[[grey] * 3 for grey in greys]]
