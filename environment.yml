# conda env create -f environment.yml, then conda activate kmeans-teach, then kmeans-teach.
# The lower bounds are in pyproject.toml. The pip step applies them, and adds jupyterlab-deck
# and chardet, which conda-forge has only in a version that takes some text files for binary.
name: kmeans-teach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget
  - ipykernel
  - ipywidgets
  - jupyterlab
  - latex2mathml
  - markdown-it-py
  - matplotlib-base
  - mdit-py-plugins
  - numpy
  - pandas
  - pillow
  - python-calamine
  - scikit-learn
  - scipy
  - tqdm
  - xlsxwriter
  - pip
  - pip:
      - .
