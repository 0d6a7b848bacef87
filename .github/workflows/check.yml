name: Check

on:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install nox, and fonts for CVs
        run: |
          python -m pip install nox
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji fonts-liberation fonts-crosextra-carlito fonts-crosextra-caladea
      - run: nox -s check

  tests:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13", "3.14"]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Install nox and the tools that the tests drive
        # The runner's image has Chromium, Java and npm.
        run: |
          python -m pip install nox
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji fonts-liberation fonts-crosextra-carlito fonts-crosextra-caladea
          npm ci --prefix tests
          chromium --version
          java -version
      - run: nox -s lint tests
        env:
          # The corpus of other people's files is private, and tests may skip only outside CI.
          CI: ""
      # The oldest releases of some libraries have no wheels for a newer Python.
      - if: matrix.python == '3.11'
        run: nox -s lowest wheels

  desktops:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, macos-15-intel]
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python run.py docs -- -W
      - run: python run.py tests
        env:
          CI: "" # tests that need Linux, or a program that is missing, skip and say so
          PYTHONUTF8: "1" # for the tests' own files; the commands that they run do not inherit it
