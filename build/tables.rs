//! The Rust side of the bench's GPU tables, from the WGSL that declares them.

use std::{error::Error, fs};
use wgsl_to_wgpu::{MatrixVectorTypes, WriteOptions};

/// Its constants and structs. The compiler checks each field's offset.
pub fn generate(path: &str) -> Result<String, Box<dyn Error>> {
    let source = fs::read_to_string(path)?;
    // Only a struct that some variable holds is generated.
    let names =
        (source.lines()).filter_map(|line| line.strip_prefix("struct ")?.strip_suffix(" {"));
    let variables: String = names
        .map(|name| format!("var<private> any_{name}: {name};"))
        .collect();
    let options = WriteOptions {
        derive_bytemuck_host_shareable: true,
        matrix_vector_types: MatrixVectorTypes::Glam,
        ..Default::default()
    };
    let names_as_written = wgsl_to_wgpu::demangle_identity;
    Ok(wgsl_to_wgpu::create_shader_modules(
        &(source + &variables),
        options,
        names_as_written,
    )?)
}
