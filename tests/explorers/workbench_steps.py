"""What a user does to the workbench, and the tables that they bring."""

import numpy as np
import pandas as pd

import kmeans_teach as kt
from kmeans_teach.explorers.workbench import Workbench
from kmeans_teach.explorers.workbench.prose import code

NAMES = ["人均收入", "cost $ (US$)", "<b>ozone</b>"]
_choices = {}


def choose_k_once(X, ks=range(2, 6), **options):
    """The tests open the same few tables many times, and a full search is most of the time."""
    if (key := (X.tobytes(), str([ks, options]))) not in _choices:
        _choices[key] = kt.choose_k(X, ks, **options)
    return _choices[key]


def survey():
    """Three clear groups, with a class column and four codes for "missing"."""
    groups = np.arange(45) % 3
    values = np.random.default_rng(0).normal(size=(45, 3)) + 12 * np.eye(3)[groups]
    values[:4, 2] = -200
    return pd.DataFrame(values.round(2), columns=NAMES).assign(grade=groups)


def upload(bench, name, content):
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False).encode()
    bench.controls["upload"].value = name, len(content), content


def choose(bench, **choices):
    for name, value in choices.items():
        bench.controls[name].value = value


def click(bench, name):
    bench.controls[name].click()


def shown(bench, *names):
    return [bench[name] for name in names]


def visible(bench, name):
    return bench.controls[name].layout.display != "none"


def small_bench():
    """A workbench that opens quickly, since it has nothing to cluster yet."""
    return Workbench(pd.DataFrame({"x": [1.5, 2, 8, 9]}))


def cleaned():
    upload(bench := small_bench(), "survey.csv", survey())
    choose(bench, columns=NAMES, missing="-200", blanks="drop", view="Clusters")
    return bench


def reproduced(bench, **known):
    exec(code(bench.result), known)
    return known["result"]


def drawn_sizes(bench):
    lines = [line for line in bench.axes[0].lines if line.get_gid().startswith("cluster")]
    return [len(line.get_xdata()) for line in lines]
