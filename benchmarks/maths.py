"""Measure the maths against scikit-learn, and print a Markdown table.

    python benchmarks/maths.py [SECTION ...]

The default search and the sweep race `KMeans(n_init=10)`.
Use a quiet machine: when a core is busy, scikit-learn's threads stall and the ratios flatter us.
"""

import argparse
import os
import platform
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import sklearn
from numpy.random import Generator, default_rng
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.metrics import silhouette_score

import kmeans_teach as kt
from kmeans_teach.core.checks import Floats

Rows = Iterator[tuple[str, str, str]]  # the work, the speed-up and the result

ALGORITHMS = ("lloyd", "elkan")  # scikit-learn is timed with whichever is quicker
TURN = 20  # searches that each side makes before the other has its turn

BEST_IRIS = {
    2: 152.347952,
    3: 78.851441,
    4: 57.228473,
    5: 46.446182,
    6: 39.039987,
    7: 34.298230,
    8: 29.988944,
    9: 27.786092,
    10: 25.834055,
}


def clusters(rng: Generator, sizes: Any, m: int, gap: float, room: float) -> tuple[Floats, Floats]:
    """Give Gaussian clusters of spread 1, and their centres, which are at least `gap` apart."""
    centres: list[Floats] = []
    while len(centres) < len(sizes):
        new = rng.random(m) * gap * room * len(sizes) ** (1 / m)
        if all(np.linalg.norm(new - old) > gap for old in centres):
            centres.append(new)
    X = np.repeat(centres, sizes, axis=0)
    return rng.permutation(X + rng.normal(size=X.shape)), np.array(centres)


def crowded(rng: Generator, m: int, gap: float, room: float) -> tuple[Floats, Floats]:
    return clusters(rng, rng.integers(100, 301, rng.integers(15, 51)), m, gap, room)


def unequal(rng: Generator) -> tuple[Floats, Floats]:
    return clusters(rng, np.resize([1000, 50, 50], rng.integers(8, 25)), 2, 8, 1.45)


def blobs(n: int, m: int, k: int, seed: int = 0) -> Floats:
    rng = default_rng(seed)
    return rng.uniform(-5, 5, (k, m))[rng.integers(k, size=n)] + rng.normal(size=(n, m))


HARD: dict[str, Callable[[Generator], tuple[Floats, Floats]]] = {
    "15–50 clusters, 2-D, 4σ apart": partial(crowded, m=2, gap=4, room=1.45),
    "15–50 clusters, 2-D, 3.2σ apart": partial(crowded, m=2, gap=3.2, room=1.45),
    "15–50 clusters, 8-D, 5σ apart": partial(crowded, m=8, gap=5, room=1.15),
    "8–24 clusters of 50 or 1,000, 8σ apart": unequal,
}


def found_all(centres: Floats, truth: Floats) -> bool:
    """Whether the fitted and the true centres are each other's nearest, one to one."""
    return len(set(kt.assign(centres, truth))) == len(set(kt.assign(truth, centres))) == len(truth)


def race(*works: Callable[[], Any], rounds: int = 3) -> list[float]:
    """Give each one's least time. They take turns, each repeating for at least 50 ms a turn."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            time.sleep(0.02)  # lets the last one's threads stop spinning
            end = time.perf_counter() + 0.05
            while time.perf_counter() < end:
                start = time.perf_counter()
                work()
                taken.append(time.perf_counter() - start)
    return [min(taken) for taken in times]


def span(speedups: list[float]) -> str:
    return f"{min(speedups):.1f}x to {max(speedups):.1f}x"


def lloyd() -> Rows:
    sizes = {
        "100 to 500 points": [(100, 2, 4), (300, 2, 4), (500, 2, 8), (500, 16, 8)],
        "2,000 to 20,000 points": [(2000, 8, 10), (5000, 2, 15), (5000, 32, 10), (20_000, 64, 20)],
        "100,000 points": [(100_000, 2, 10), (100_000, 8, 10)],
    }
    for name, shapes in sizes.items():
        speedups, same = [], 0
        for n, m, k in shapes:
            X = blobs(n, m, k)
            start = X[default_rng(1).choice(n, k, replace=False)]
            ours = partial(kt.kmeans, X, k, init=start)
            rivals = [KMeans(k, init=start, n_init=1, tol=0, algorithm=a) for a in ALGORITHMS]
            our_time, *their_times = race(ours, *(partial(rival.fit, X) for rival in rivals))
            speedups.append(min(their_times) / our_time)
            same += np.array_equal(ours().labels, rivals[0].labels_)
        yield f"One Lloyd run, {name}", span(speedups), f"Same labels in {same} of {len(shapes)}"


def against_restarts(jobs: list[tuple[Floats, int]]) -> tuple[list, list, str]:
    """Fit each job by default and with n_init=10, in turn, and give the fits and the speed-up."""
    ours, theirs, our_time, their_time = [], [], 0.0, 0.0
    for first in range(0, len(jobs), TURN):
        turn = list(enumerate(jobs))[first : first + TURN]
        start = time.perf_counter()
        ours += [kt.kmeans(X, k, seed=seed) for seed, (X, k) in turn]
        middle = time.perf_counter()
        theirs += [KMeans(k, n_init=10, random_state=seed).fit(X) for seed, (X, k) in turn]
        our_time += middle - start
        their_time += time.perf_counter() - middle
    return ours, theirs, f"{their_time / our_time:.1f}x"


def search() -> Rows:
    for name, make in HARD.items():
        sets = [make(default_rng(1000 + seed)) for seed in range(100)]
        truths = [truth for _, truth in sets]
        ours, theirs, speedup = against_restarts([(X, len(truth)) for X, truth in sets])
        our_wins = sum(map(found_all, [fit.centres for fit in ours], truths))
        their_wins = sum(map(found_all, [fit.cluster_centers_ for fit in theirs], truths))
        result = f"Finds every cluster in {our_wins} of 100, against {their_wins}"
        yield f"Default search: {name}", speedup, result
    iris, ks = load_iris().data, list(BEST_IRIS) * 20
    ours, theirs, speedup = against_restarts([(iris, k) for k in ks])
    best = np.array([BEST_IRIS[k] for k in ks]) + 1e-5
    our_share = np.mean([fit.inertia for fit in ours] < best)
    their_share = np.mean([fit.inertia_ for fit in theirs] < best)
    result = f"Best known inertia in {our_share:.0%}, against {their_share:.0%}"
    yield "Default search: iris, K = 2 to 10", speedup, result


def silhouette() -> Rows:
    for m, sizes in (2, (300, 2000, 5000, 20_000)), (64, (300, 2000, 5000)):
        speedups, differences = [], []
        for n in sizes:
            X = blobs(n, m, 5)
            labels = kt.kmeans(X, 5).labels
            ours, theirs = partial(kt.silhouette, X, labels), partial(silhouette_score, X, labels)
            our_time, their_time = race(ours, theirs, rounds=3 if n < 10_000 else 1)
            speedups.append(their_time / our_time)
            differences.append(abs(ours().score - theirs()))
        name = f"Silhouette, {m} features, {sizes[0]} to {sizes[-1]:,} points"
        yield name, span(speedups), f"Scores differ by {max(differences):.0e} at most"


def sweep() -> Rows:
    def loop(X: Floats) -> list[float]:
        fits = (KMeans(k, n_init=10, random_state=0).fit(X) for k in range(2, 11))
        return [silhouette_score(X, fit.labels_) for fit in fits]

    for n in 500, 5000:
        races = [
            race(partial(kt.sweep, X, range(2, 11)), partial(loop, X), rounds=2)
            for X in (blobs(n, 2, 5), blobs(n, 8, 5))
        ]
        speedups = [theirs / ours for ours, theirs in races]
        yield f"Sweep of K = 2 to 10, {n:,} points", span(speedups), "In 2 and in 8 features"


def main() -> None:
    sections = {section.__name__: section for section in (lloyd, search, silhouette, sweep)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(sections)}; default all")
    names = parser.parse_args().sections or list(sections)
    if unknown := set(names) - set(sections):
        parser.error(f"no section {', '.join(unknown)}; choose from {', '.join(sections)}")
    os.environ["KMEANS_TEACH_PROGRESS"] = "0"
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python "
        f"{platform.python_version()}, NumPy {np.__version__}, scikit-learn {sklearn.__version__}."
    )
    print("\n| Work | Speed, over scikit-learn's | Result |\n|---|---:|---|")
    for name in names:
        for row in sections[name]():
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
