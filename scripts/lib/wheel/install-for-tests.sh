#!/usr/bin/env bash
# Packs the development build as a wheel, and installs that into target/python.
source "$(dirname "$0")/../setup.sh"
need_rust
need_maturin

mkdir -p target
# Naming a test gives the dependencies the features that they have in the tests, so none is compiled again.
cargo_workspace build --lib --test command --message-format json-render-diagnostics >target/built.json
rm -rf target/python target/wheels
CARGO="$PWD/scripts/lib/wheel/replay-cargo.sh" maturin build --profile dev --auditwheel skip \
  --compression-method stored --out target/wheels
pip install --quiet --disable-pip-version-check --no-deps --no-compile --target target/python target/wheels/*.whl
