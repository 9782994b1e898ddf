name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # Lets ThreadSanitizer run with address randomisation off.
      options: --security-opt seccomp=unconfined
    timeout-minutes: 45
    steps:
      - name: Install git, so that the checkout is a repository
        run: |
          apt-get update
          apt-get install -y --no-install-recommends git ca-certificates bzip2
          git config --system --add safe.directory '*'
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          generate-run-shell: false
      - run: bash .ci/run

  # The golden hashes on real machines, for which the matrix has only emulators or no way to run.
  native:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: macOS on Arm, os: macos-15, cc: clang}
          - {name: macOS on x86-64, os: macos-15-intel, cc: clang}
          - {name: Linux on Arm, os: ubuntu-24.04-arm, cc: gcc}
          - {name: Windows with MinGW, os: windows-2022, cc: gcc}
          - {name: Windows with clang-cl, os: windows-2022, cc: clang-cl, options: --vsenv}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    env:
      CC: ${{ matrix.cc }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - run: pip install meson ninja
      - run: meson setup build -Dtests=disabled --wrap-mode=forcefallback ${{ matrix.options }}
      - run: meson compile -C build
      - run: meson compile -C build golden
      - name: Check the golden hashes on every vector unit
        run: build/tests/platform/golden/golden tests/platform/golden widths
      - name: Check that no mode of the host changes them
        run: build/tests/platform/golden/golden tests/platform/golden modes
