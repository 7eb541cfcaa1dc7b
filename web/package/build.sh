#!/usr/bin/env bash
# Builds dist: the JavaScript, and from crates/traceur-c the WebAssembly core and its parts. Run `npm ci` first.
set -euo pipefail
cd "$(dirname "$0")"
package=$PWD
rm -rf dist
mkdir dist
cp ../../LICENSE-* .

cd ../..
# shellcheck source=web/wasm-flags
source web/wasm-flags
# With any other crate type beside it, cargo would leave out link-time optimisation. The split goes by the names and relocations.
cargo rustc --locked -p traceur-c --crate-type cdylib --target wasm32-unknown-unknown --profile web -- -C strip=debuginfo -C link-arg=--emit-relocs
"$package/node_modules/.bin/tsc" --project "$package"
node "$package/tools/finish.js" "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/web/traceur_c.wasm" "$package/dist"
