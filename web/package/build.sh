#!/usr/bin/env bash
# Builds dist: the core and the full WebAssembly from crates/traceur-c, and the JavaScript. Run `npm ci` first.
set -euo pipefail
cd "$(dirname "$0")"
package=$PWD
rm -rf dist
mkdir dist
cp ../../LICENSE-* .

cd ../..
# shellcheck source=web/wasm-flags
source web/wasm-flags
built=${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/web
jobs=()

build() {
    local name=$1
    shift
    # With any other crate type beside it, cargo would leave out link-time optimisation. The names are for tune-wasm.js.
    cargo rustc --locked -p traceur-c --crate-type cdylib --target wasm32-unknown-unknown --profile web "$@" -- -C strip=debuginfo
    cp "$built/traceur_c.wasm" "$built/$name.wasm"
    node "$package/tune-wasm.js" "$built/$name.wasm" "$package/dist/$name.wasm" &
    jobs+=($!)
}

build full
build core --no-default-features
"$package/node_modules/.bin/tsc" --project "$package"
for job in "${jobs[@]}"; do wait "$job"; done
