channels:
  - conda-forge
dependencies:
  - conda-forge::python=3.11.17
  - conda-forge::beautifulsoup4=4.15.0
  - conda-forge::numpy=2.4.6
  - conda-forge::pandas=3.0.6
  - conda-forge::python-calamine=0.6.1
  - conda-forge::pyyaml=6.0.3
  - conda-forge::rapidfuzz=3.14.6
  - conda-forge::scipy=1.17.1
  - conda-forge::xlrd=2.0.2
  - conda-forge::pytorch-cpu=2.13.0
  - conda-forge::threadpoolctl=3.7.0
