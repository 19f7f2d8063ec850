"""Settings for the doctests, the unit tests and the kernels that nbval starts."""

import os

import matplotlib

# A progress bar on a slow machine would differ from the stored output.
os.environ["KMEANS_TEACH_PROGRESS"] = "0"

matplotlib.use("agg")  # outside a notebook, a figure would open a window and wait
