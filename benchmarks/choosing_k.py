"""Measure `choose_k` against its rivals, and print Markdown tables.

    python benchmarks/choosing_k.py [SEED ...]

Each seed makes 128 data sets: with 1 and 5 features if it is odd, and 2 and 20 if it is even.
The rule was tuned on seeds below 100.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
import pandas as pd
from numpy.random import Generator, default_rng
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.mixture import GaussianMixture

import kmeans_teach as kt
from kmeans_teach.core.checks import Floats, count_distinct
from kmeans_teach.core.gap import gap_statistic
from kmeans_teach.scores import preferred_ks

Shape = tuple[int, int]


def correlated(rng: Generator, shape: Shape) -> Floats:
    return rng.normal(size=shape) @ rng.normal(size=(shape[1], shape[1]))


def ratings(rng: Generator, shape: Shape) -> Floats:
    """Answers from 1 to 5, from people who differ in how generous they are."""
    mood = rng.normal(3, 0.7, (shape[0], 1))
    return np.clip((mood + rng.normal(size=shape)).round(), 1, 5)


def many_zeros(rng: Generator, shape: Shape) -> Floats:
    return rng.lognormal(size=shape) * (rng.random(shape) < 0.5)


def an_outlier(rng: Generator, shape: Shape) -> Floats:
    X = rng.normal(size=shape)
    X[0, 0] = rng.uniform(10, 100)
    return X


def repeated_rows(rng: Generator, shape: Shape) -> Floats:
    return rng.choice(rng.normal(size=(shape[0] // 3, shape[1])), shape[0])


def partly_rounded(rng: Generator, shape: Shape) -> Floats:
    X = rng.normal(size=shape)
    return np.where(rng.random(shape) < 0.5, X.round(), X)


def filled_blanks(rng: Generator, shape: Shape) -> Floats:
    """A quarter of the cells are blank, and are filled with the median or with zero."""
    X = rng.uniform(5, 10, shape)
    fill = np.median(X, axis=0) if rng.random() < 0.5 else 0
    return np.where(rng.random(shape) < 0.25, fill, X)


CLOUDS: dict[str, Callable[[Generator, Shape], Floats]] = {
    "uniform": lambda rng, shape: rng.random(shape),
    "correlated": correlated,
    "skewed": lambda rng, shape: rng.lognormal(size=shape),
    "heavy-tailed": lambda rng, shape: rng.standard_t(2, shape),
    "ratings": ratings,
    "many zeros": many_zeros,
    "an outlier": an_outlier,
    "repeated rows": repeated_rows,
    "partly rounded": partly_rounded,
    "filled blanks": filled_blanks,
}


def groups(rng: Generator, sizes: np.ndarray, m: int, gap: float) -> Floats:
    """Round groups of σ = 1 at random places, of which the nearest two are `gap` apart."""
    centres = [np.zeros(m)]
    side = 2 * len(sizes) ** (1 / m) if m < 10 else 1  # room for all, but not much more
    while len(centres) < len(sizes):
        new = rng.random(m) * side
        if np.linalg.norm(new - centres, axis=1).min() > 1:
            centres.append(new)
        side *= 1.001  # so that a crowded start cannot leave no room
    apart = np.linalg.norm(np.array(centres)[:, None] - centres, axis=2)
    X = np.repeat(centres, sizes, axis=0) * gap / apart[apart > 0].min()
    return rng.permutation(X + rng.normal(size=X.shape))


# The least and the most points in a group, and how many σ lie between the nearest two.
GROUPS = {
    "4 to 8 points, equal, 10σ": (4, 8, True, 10),
    "4 to 200 points, unequal, 10σ": (4, 200, False, 10),
    "60 to 100 points, equal, 4σ": (60, 100, True, 4),
    "60 to 240 points, unequal, 4σ": (60, 240, False, 4),
    "60 to 100 points, equal, 6σ": (60, 100, True, 6),
    "60 to 240 points, unequal, 6σ": (60, 240, False, 6),
}


def cases(seed: int) -> Iterator[tuple[str, Floats, int]]:
    """Give each data set's kind, its points and its true K."""
    rng = default_rng(seed)
    features = (1, 5) if seed % 2 else (2, 20)
    for (kind, make), m, n in product(CLOUDS.items(), features, (20, 60, 300, 2000)):
        yield kind, make(rng, (n, m)), 1
    for kind, m, (low, high) in product(GROUPS, features, [(2, 2), (3, 5), (6, 10), (11, 25)]):
        least, most, equal, gap = GROUPS[kind]
        k = int(rng.integers(low, high + 1))
        sizes = (least * (most / least) ** rng.random(1 if equal else k)).round().astype(int)
        yield kind, groups(rng, np.resize(sizes, k), m, gap), k


def bic(X: Floats, fit: kt.Clustering) -> float:
    """The BIC of a mixture of round Gaussians, started from a K-means fit."""
    sizes = np.bincount(fit.labels)
    mixture = GaussianMixture(
        len(sizes),
        covariance_type="spherical",
        weights_init=sizes / len(X),
        means_init=fit.centres,
        precisions_init=np.full(len(sizes), X.size / (fit.inertia + 1e-6)),
        init_params="random_from_data",
        random_state=0,
    )
    return mixture.fit(X).bic(X)


def rivals(X: Floats, choice: kt.Choice, truth: int) -> dict[str, int]:
    """Each rival's K. They are told how far to look, which `choose_k` is not."""
    X, sweep, gap = X[choice.rows], choice.sweep, choice.gap
    if truth + 2 > sweep.ks[-1] >= 10:
        ks = range(2, count_distinct(X, truth + 2) + 1)
        sweep = kt.sweep(X, ks)
        gap = gap_statistic(X, sweep, kt.noise_band(X, ks))
    # A mixture gains without limit from a cluster of one point, so do not offer it those.
    fits = [fit for fit in sweep.clusterings if np.bincount(fit.labels).min() > 1]
    best_mixture = min([kt.kmeans(X, 1), *fits], key=lambda fit: bic(X, fit))
    return {
        "best silhouette": int(sweep.ks[sweep.silhouette.argmax()]),
        "gap statistic": gap.k,
        "mixture's BIC": len(best_mixture.centres),
    }


def measure(seeds: list[int]) -> pd.DataFrame:
    """Give a row of answers for each data set."""
    records = []
    for seed in seeds:
        for number, (kind, X, truth) in enumerate(cases(seed)):
            start = time.process_time()
            choice = kt.choose_k(X)
            record = {"kind": kind, "n": len(X), "truth": truth, "evidence": choice.evidence}
            record["seconds"] = time.process_time() - start
            record |= {"`.k`": choice.k, "`.best_cut`": choice.best_cut} | rivals(X, choice, truth)
            if choice.evidence == "clear" and number % 3 == 0:
                record["reseeded"] = kt.choose_k(X, seed=1).k == choice.k
            if number % 9 == 0:
                again = kt.choose_k(default_rng(seed).permutation(X))
                record["shuffled"] = repr(again) == repr(choice)
            records.append(record)
    return pd.DataFrame(records)


def accuracy(answers: pd.DataFrame) -> Iterator[list[object]]:
    methods = ["`.k`", "`.best_cut`", "best silhouette", "gap statistic", "mixture's BIC"]
    clouds, grouped = answers[answers.truth == 1], answers[answers.truth > 1]
    parts = [*clouds.groupby("kind", sort=False), ("**All single clouds**", clouds)]
    parts += [*grouped.groupby("kind", sort=False), ("**All groups**", grouped)]
    yield ["Right K, in %", "Sets", *methods, 'Called "clear"']
    for name, part in [*parts, ("**Both together**", answers)]:
        shares = [(part[method] == part.truth).mean() for method in methods]
        shares.append((part.evidence == "clear").mean())
        yield [name, len(part), *(f"{100 * share:.0f}" for share in shares)]


def steadiness(answers: pd.DataFrame) -> Iterator[list[object]]:
    def tally(outcomes: pd.Series) -> str:
        return f"{outcomes.sum()} of {outcomes.count()}"

    clear, clouds = answers[answers.evidence == "clear"], answers[answers.truth == 1]
    yield ["Check", "Result"]
    yield ["A single cloud gets no evidence", tally(clouds.evidence == "none")]
    yield ["A single cloud is called clear", tally(clouds.evidence == "clear")]
    yield ["A clear verdict has the true K", tally(clear["`.k`"] == clear.truth)]
    yield ["A clear verdict keeps its K with another seed", tally(answers.reseeded)]
    yield ["Shuffled rows give the same verdict, word for word", tally(answers.shuffled)]
    for name, part in answers.groupby(answers.n > 500):
        rows = "over 500 rows" if name else "up to 500 rows"
        seconds = f"median {part.seconds.median():.2f}, most {part.seconds.max():.2f}"
        yield [f"CPU seconds, {rows}", seconds]


def real_data() -> Iterator[list[object]]:
    sets = {
        "penguins": (kt.datasets.penguins().X, 3),
        "iris": (kt.datasets.iris().X, 3),
        "wine": (kt.datasets.wine().X, 3),
        "digits": (load_digits().data, 10),
        "breast cancer": (load_breast_cancer().data, 2),
    }
    names = ["Silhouette", "Calinski–Harabasz", "Davies–Bouldin", "Gap"]
    yield ["Standardised", "Classes", "`.evidence`", "`.k`", "`.best_cut`", *names]
    for name, (raw, classes) in sets.items():
        X = kt.standardise(raw)
        choice = kt.choose_k(X)
        others = preferred_ks(X, choice).values()
        yield [name, classes, choice.evidence, choice.k, choice.best_cut, *others]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=[100])
    answers = measure(parser.parse_args().seeds)
    for header, *rows in (accuracy(answers), steadiness(answers), real_data()):
        for row in (header, ["---"] * len(header), *rows):
            print("|", " | ".join(map(str, row)), "|")
        print()


if __name__ == "__main__":
    main()
