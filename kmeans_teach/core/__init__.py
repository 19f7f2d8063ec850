"""The maths, in NumPy only.

Lessons 01 to 04 build `distance`, `centroids`, `lloyd` and `silhouette`: read those first.
Lesson 06 builds `starts` and `search`, and `kmeans` joins them up. Lesson 07 is about choosing K.

Two files hold no new ideas: `checks` has the error messages, and `quick_steps` gets the same
answers as the plain steps in less time.
"""
