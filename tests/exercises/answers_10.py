"""Correct answers for lesson 10, written differently from the solutions."""

import numpy as np
import pandas as pd
from sklearn.preprocessing import StandardScaler


def fill_blanks(X, code):
    frame = pd.DataFrame(X).replace(code, np.nan)
    return frame.fillna(frame.median()).to_numpy()


def original_units(centres, X):
    return StandardScaler().fit(X).inverse_transform(centres)


def explained_share(X, labels):
    """The variance of each row's cluster mean, over the variance of the rows."""
    means = np.array([X[labels == k].mean(axis=0) for k in labels])
    return means.var(axis=0) / X.var(axis=0)


def fill_blanks__in_loops(X, code):
    filled = X.astype(float)
    for f in range(X.shape[1]):
        for i in range(len(X)):
            if X[i, f] != code:
                continue
            filled[i, f] = np.median(X[X[:, f] != code, f])
    return filled
