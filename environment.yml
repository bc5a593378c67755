# For macOS and Arm, where PyPI has no pynini. Untested.
#   conda env create --file environment.yml && conda activate askaloud
name: askaloud
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pynini>=2.1.7
  - cxx-compiler # for KenLM
  - cmake
  - portaudio # for the microphone
  - pip
  - pip:
      - .[files,listen,serve]
