#!/usr/bin/env bash
# Writes the static site to dist/, and the element's declarations to types/.
source "$(dirname "$0")/setup.sh"
need_rust
need_node

cargo run --locked --quiet --package roadlens-bindings -- web/generated
build_wasm engine web/generated web worker
build_wasm view-webgpu web/generated web-small view --features webgpu
build_wasm view-webgl web/generated web-small view --features webgl
tsx scripts/lib/bundle.ts
rm -rf types
tsc --project tsconfig.types.json
