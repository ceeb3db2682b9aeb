# Tests on three systems, and for a version tag drafts a release with their packages.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

env:
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'Linux'
        run: tests/run
      # These machines have no OpenGL 3.3 to draw with.
      - if: runner.os != 'Linux'
        run: |
          tests/run -- --skip render::

  package:
    needs: test
    strategy:
      matrix:
        include:
          - { name: linux, system: ubuntu-22.04, script: packaging/archive }
          - { name: windows, system: ubuntu-22.04, script: packaging/windows }
          - { name: macos, system: macos-latest, script: packaging/macos }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target x86_64-pc-windows-gnu
      - run: ${{ matrix.script }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            target/hoistway-*.zip
            target/hoistway-*.tar.gz

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" hoistway-* --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
