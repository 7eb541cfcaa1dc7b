#!/usr/bin/env bash
# Builds dist: the core and the full WebAssembly from crates/traceur-c, and the JavaScript. Run `npm ci` first.
set -euo pipefail
cd "$(dirname "$0")"
package=$PWD
PATH=$package/node_modules/.bin:$PATH
rm -rf dist
tsc
cp ../../LICENSE-* .

cd ../..
# shellcheck source=web/wasm-flags
source web/wasm-flags

build() {
    local name=$1
    shift
    # With any other crate type beside it, cargo would leave out link-time optimisation.
    cargo rustc --locked -p traceur-c --crate-type cdylib --target wasm32-unknown-unknown --profile web "$@" -- -C strip=debuginfo
    # Functions with like names have like code, which gzip finds only if they are near each other.
    wasm-opt "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/web/traceur_c.wasm" -o "$package/dist/$name.wasm" \
        --reorder-functions-by-name --reorder-locals --strip-debug --strip-producers
}

build core --no-default-features
build full
