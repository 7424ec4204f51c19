# Tests, builds the packages on each system, and for a tag such as v1.2.3 attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  package:
    needs: test
    strategy:
      matrix:
        include:
          # The packages for Linux run where glibc is at least as new as here.
          - { system: ubuntu-22.04, packages: npm site wheel command }
          - { system: ubuntu-22.04-arm, packages: wheel command }
          - { system: macos-latest, packages: wheel command }
          - { system: windows-latest, packages: wheel command }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: site
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - run: rustup toolchain install 1.96.0 && rustup default 1.96.0
      - run: python -m pip install --requirement scripts/lib/wheel/requirements.txt
      - run: scripts/package ${{ matrix.packages }}
      - name: Try the packages
        run: |
          python -m pip install target/packages/*.whl
          python -c 'import roadlens; roadlens.open("static/sample-town.xodr").show("static/sample-drive.csv")'
          roadlens info static/sample-town.xodr
          target/release/roadlens info static/sample-town.xodr
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.system }}
          path: target/packages

  release:
    needs: package
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: packages-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Roadlens $GITHUB_REF_NAME" ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
