# conda env create -f environment.yml && conda activate qda-lesson
# Binder and JupyterHub's repo2docker read this file too.
name: qda-lesson
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13  # Binder reads only this form. The course runs on 3.11 and later.
  - anywidget>=0.9.18
  - charset-normalizer>=3.4
  - contourpy>=1.3
  - ipywidgets>=8.1.5
  - jinja2>=3.1.4
  - jupyterlab>=4.4
  - markdown-it-py>=3.0
  - markupsafe>=2.1.3
  - matplotlib-base>=3.10.7
  - numpy>=2.1.3
  - openpyxl>=3.1.5
  - pandas>=2.3
  - pillow>=10.4
  - scikit-learn>=1.8
  - scipy>=1.14.1
  - threadpoolctl>=3.5
  - tqdm>=4.67
  # For make test, make notebooks and make lint
  - hypothesis
  - jupytext
  - mdit-py-plugins
  - mpmath
  - nbval
  - pytest
  - pytest-xdist
  - mypy
  - ruff
  - pip
  - pip:
      - import-linter>=2.18
      - latex2mathml>=3.78
      - -e .
