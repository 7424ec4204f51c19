# Runs every test, and keeps the site that has passed them as the artifact "site".
name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # A later release may bring lints of its own.
      - run: rustup toolchain install 1.96.0 --component clippy,rustfmt && rustup default 1.96.0
      - run: |
          sudo apt-get update
          sudo apt-get install --yes fonts-liberation gdal-bin libvulkan1 mesa-vulkan-drivers webkit2gtk-driver xvfb libgles2
      - run: scripts/test
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: |
            dist
            types
