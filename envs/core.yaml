channels:
  - conda-forge
dependencies:
  - python=3.11.17
  - beautifulsoup4=4.15.0
  - numpy=2.4.6
  - pandas=3.0.6
  - python-calamine=0.6.1
  - pyyaml=6.0.3
  - rapidfuzz=3.14.6
  - scipy=1.17.1
  - xlrd=2.0.2
  - rdata=1.1.0
  - lightgbm=4.7.0
  - scikit-learn=1.9.1
  - threadpoolctl=3.7.0
  - xlsxwriter=3.2.9
