#!/usr/bin/env bash
# Times the bench's simulation as WebAssembly in Node, built and optimised as the site is.
. "$(dirname "$0")/../scripts/tools.sh"

need_rust
need_wasm_bindgen
need_wasm_opt
has node || need_node
out=target/simulation
cargo build --locked --release --target $WASM --no-default-features --features webgpu,bench --example simulation
wasm-bindgen --target nodejs --out-dir $out target/$WASM/release/examples/simulation.wasm
read -ra flags < <(sed -n 's/.*data-wasm-opt-params="\(.*\)"/\1/p' index.html)
wasm-opt -Oz "${flags[@]}" $out/simulation_bg.wasm -o $out/simulation_bg.wasm
echo '{ "type": "commonjs" }' >$out/package.json
node $out/simulation.js
