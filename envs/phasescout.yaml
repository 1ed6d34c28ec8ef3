# One conda environment for the whole project. From the project's folder:
#   conda env create -f envs/phasescout.yaml && conda activate phasescout
name: phasescout
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  # Snakemake is not on conda-forge. With pip, both environments also get the very same builds of each library.
  - pip:
      - --constraint constraints.txt
      - --editable ..
