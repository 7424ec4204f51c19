#!/usr/bin/env bash
# Writes the static site to dist/, and the element's declarations to types/. Usage: build-site.sh [quick]
# The quick form leaves out link-time optimisation, wasm-opt and the declarations.
source "$(dirname "$0")/setup.sh"
need_rust
need_node

profile=${1:-web}
built=target/$wasm_target/$profile

compile() { cargo build --locked --target $wasm_target --profile "$profile" "$@"; }

# publish PROGRAM NAME writes a module and its bindings to web/generated, unless they are up to date.
publish() {
  local module=web/generated/$2_bg.wasm source=target/published/$2.wasm
  [[ -e $module && $source -nt $bindings && $source -nt scripts/lib/build-site.sh ]] &&
    cmp -s "$built/$1.wasm" "$source" && return
  rm -f "$source"
  cp "$built/$1.wasm" "$source.new"
  $bindings bind web/generated "$2" "$source.new"
  # The bundler turns an imported module into its address, which these types would contradict.
  rm "$module.d.ts"
  # The projection library exports bindings of its own, which would keep all of its code.
  local unused=(--remove-exports={add_nadgrid,transform,'projection_*'})
  # Sorting by name puts the copies of a generic function side by side, where gzip finds them.
  # A browser optimises a function only between its calls, so large ones are not joined with their only caller.
  local passes=(-O2 --one-caller-inline-max-function-size=60 --reorder-functions-by-name --strip-debug)
  # The first kilobyte is the far end of a stack of a megabyte, so small offsets can be folded into loads and stores.
  passes+=(--low-memory-unused)
  # These passes make a module shorter but less regular, so it is larger once it is packed.
  passes+=(--skip-pass={simplify-locals,code-folding,code-pushing})
  [ "$profile" = quick ] || wasm-opt "${unused[@]}" "${passes[@]}" "$module" --output "$module"
  mv "$source.new" "$source"
}

# pack NAME writes a module as xz.
pack() {
  local module=web/generated/$1_bg.wasm preset=6
  [ "$profile" != quick ] || preset=0
  [ "$module.xz" -nt "$module" ] || $bindings pack $preset "$module"
}

engine() {
  publish engine engine
  pack engine
}

baked() { publish baked baked; }
traffic() { publish traffic traffic; }
tools() { publish tools tools; }
review() { publish review review; }

views() {
  local backend
  for backend in webgpu webgl; do
    [ "$profile" = quick ] || compile --package roadlens-view --features $backend
    publish view view-$backend
  done
  pack view-webgpu
}

cargo build --locked --profile tool --package roadlens-bindings
bindings=target/tool/roadlens-bindings
mkdir -p target/published web/generated
$bindings epsg web/generated/epsg.txt

if [ "$profile" = quick ]; then
  # One renderer with both back ends shares its dependencies with the workers.
  compile --package roadlens-worker --package roadlens-view --all-features
else
  compile --package roadlens-worker
fi
together engine baked traffic tools review views
tsx scripts/lib/bundle.ts
[ "$profile" != quick ] || exit 0
rm -rf types
tsc --project tsconfig.types.json
