# Builds an archive and a wheel for each system, and puts them in a draft release.
# It has never been run: only its Linux steps have been tried, by hand.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable && rustup default stable
      - run: python scripts/package.py
      - name: Install the wheel, and build a site
        run: |
          python -m pip install --no-index target/dist/*.whl
          puzzlepress init "$RUNNER_TEMP/site"
          puzzlepress build --root "$RUNNER_TEMP/site"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: target/dist

  release:
    needs: package
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: |
          (cd dist && sha256sum -- * >../SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --notes "" dist/* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
