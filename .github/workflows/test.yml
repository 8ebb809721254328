name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  P2P_DURAK_PINNED: "1"

jobs:
  # With the test LAN, which needs root, and the linters.
  everything:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: sudo env "PATH=$PATH" .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python scripts/test.py -q

  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux that GitHub keeps, as the file needs a C library at least as new as its builder's.
        system: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python scripts/build.py
      # An artifact loses its files' modes, which a tar file keeps.
      - if: runner.os != 'Windows'
        run: tar -cf p2p-durak.tar -C dist p2p-durak
      - uses: actions/upload-artifact@v6
        with:
          name: p2p-durak-${{ runner.os }}
          path: ${{ runner.os == 'Windows' && 'dist/p2p-durak.exe' || 'p2p-durak.tar' }}
          if-no-files-found: error
