"""The old name of quick_steps."""

from kmeans_teach.core.quick_steps import Points, product

__all__ = ["Points", "product"]
