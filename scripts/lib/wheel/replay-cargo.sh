#!/usr/bin/env bash
# Stands in for cargo, and tells maturin of the build that has been made. Its own build of one crate would give the
# dependencies other features, and so compile them a second time.
if [ "$1" = rustc ]; then exec cat "$(dirname "$0")/../../../target/built.json"; fi
exec cargo "$@"
