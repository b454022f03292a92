//! The structs and constants of `shaders/bench/tables.wgsl`, which says what each holds.
#![allow(dead_code, clippy::all, reason = "it is generated")]

include!(concat!(env!("OUT_DIR"), "/bench/tables.rs"));
