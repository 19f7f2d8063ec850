"""The source code of a clustering, for a reader who does not have this package."""

from .cluster import TableResult

_BLANKS = {
    None: "# There are no blank cells.",
    "drop": "# Leave out the rows that have a blank.\nvalues = values.dropna()",
    "median": "# Fill each blank with its column's median.\n"
    "values = values.fillna(values.median())",
    "zero": "# A blank means zero.\nvalues = values.fillna(0)",
}
_STANDARDISE = """\
# Give each feature mean 0 and standard deviation 1.
X = preprocessing.scale(X)"""
_SCALES = {
    "standardise": _STANDARDISE,
    "log": f"""\
# Shorten long tails with log x. A feature with zeros gets log(1 + x); negatives have no logarithm.
lowest = X.min(axis=0)
X[:, lowest > 0] = np.log(X[:, lowest > 0])
X[:, lowest == 0] = np.log1p(X[:, lowest == 0])
{_STANDARDISE}""",
    "range": "# Make each feature run from 0 to 1.\nX = preprocessing.minmax_scale(X)",
    "none": "# The features are not scaled.",
}
# The columns are taken by position, so that none of a user's text becomes code.
_SCRIPT = '''\
"""K-means on the workbook beside this file. Run it with: python cluster.py

It needs pandas, NumPy and scikit-learn. pandas reads Excel with openpyxl or python-calamine.
"""

from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import metrics, preprocessing
from sklearn.cluster import KMeans

K = {k}
WORKBOOK = Path(__file__).with_name({workbook!a})

# The sheet Features has each sample's row in the sheet Rows, its reported cluster, and its numbers.
engine = "openpyxl" if find_spec("openpyxl") else "calamine"
sheets = pd.read_excel(WORKBOOK, ["Features", "Centres"], index_col=0, engine=engine)
values = sheets["Features"].iloc[:, 1:]

{blanks}
X = values.to_numpy(dtype=float, copy=True)

{scale}

# Run K-means from 30 k-means++ starts, and keep the run with the lowest inertia.
model = KMeans(K, n_init=30, tol=0, random_state=0).fit(X)
print(f"The best of 30 starts has inertia {{model.inertia_:.6g}}.")
# Number the clusters in the order of their centres.
labels = np.lexsort(model.cluster_centers_.round(9).T[::-1]).argsort()[model.labels_]

# Two searches can end in different local minima. If this one is not the one in the report,
# run K-means once more, from the centres that the report's search found.
reported, centres = sheets["Features"].iloc[:, 0].loc[values.index], sheets["Centres"]
if len(centres) == K and (labels != reported).any():
    model = KMeans(K, init=centres.to_numpy(dtype=float), n_init=1, tol=0).fit(X)
    labels = model.labels_
    print(f"The run from the reported centres has inertia {{model.inertia_:.6g}}, and is used.")

print(f"{{(labels == reported).sum()}} of {{len(X)}} rows are in their reported cluster.")
print("Sizes:", np.bincount(labels))
if 1 < K < len(X):
    if len(X) <= 20_000:  # it measures every pair of rows
        print(f"Silhouette: {{metrics.silhouette_score(X, labels):.3f}}")
    print(f"Calinski-Harabasz: {{metrics.calinski_harabasz_score(X, labels):.1f}}")
    print(f"Davies-Bouldin: {{metrics.davies_bouldin_score(X, labels):.3f}}")
pd.Series(labels, values.index, name="cluster").to_csv(WORKBOOK.with_name("cluster_labels.csv"))
'''


def cluster_script(result: TableResult, workbook: str = "clusters.xlsx") -> str:
    """The text of `cluster.py`, which repeats the result from the exported `workbook`."""
    blanks, scale = _BLANKS[result.settings["blanks"]], _SCALES[result.settings["scale"]]
    return _SCRIPT.format(k=result.k, workbook=str(workbook), blanks=blanks, scale=scale)
