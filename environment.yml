# pyproject.toml holds the one list of what the course needs. pip reads it from there.
name: mlcourse
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - --editable .
