# A tag such as v0.1.0 runs the tests on each system, builds and checks the bundles, and drafts a
# release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # macos-15 has Apple silicon.
        os: [ubuntu-24.04, windows-latest, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check that the tag is the app's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import metricsgui; print(metricsgui.__version__)')"
      - name: Run every check, and build
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Run the tests
        if: runner.os != 'Linux'
        run: python packaging/bootstrap.py test
      - name: Build, and drive the bundle
        if: runner.os != 'Linux'
        run: |
          python packaging/bootstrap.py bundle
          python packaging/bootstrap.py test -n0 packaging/checks
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.os }}
          path: dist/metricsgui-*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: bundle
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" metricsgui-* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
