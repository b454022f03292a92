//! Code for the bench's GPU tables, from the WGSL that declares them.

use naga::{Handle, Module, Scalar, Type, TypeInner};
use std::{error::Error, fs};
use wgsl_to_wgpu::{MatrixVectorTypes, WriteOptions};

const TEXEL_BYTES: u32 = 16;

/// Its constants and structs in Rust. The compiler checks each field's offset.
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

/// A WESL module that reads an `Object` from its row of texels: `object_NAME(index)` for each member.
pub fn object_readers(path: &str) -> Result<String, Box<dyn Error>> {
    let module = crate::parse(&fs::read_to_string(path)?);
    let (_, object) = (module.types.iter())
        .find(|(_, found)| found.name.as_deref() == Some("Object"))
        .ok_or("there is no struct Object")?;
    let TypeInner::Struct { members, span } = &object.inner else {
        return Err("Object is not a struct".into());
    };
    let mut source = format!(
        "import package::bench::{{scene::{{nearest_sampler, objects}}, tables::OBJECTS}};
        fn object_texel(object: i32, texel: f32) -> vec4f {{
            let uv = (vec2f(texel, f32(object)) + 0.5) / vec2f({}, f32(OBJECTS));
            return textureSampleLevel(objects, nearest_sampler, uv, 0.0);
        }}\n",
        span / TEXEL_BYTES
    );
    for member in members {
        let name = member.name.as_deref().unwrap_or_default();
        let end = member.offset + module.types[member.ty].inner.size(module.to_ctx());
        let texels: String = (member.offset / TEXEL_BYTES..end.div_ceil(TEXEL_BYTES))
            .map(|texel| format!("let t{texel} = object_texel(object, {texel});"))
            .collect();
        let (kind, value) = read(&module, member.ty, member.offset);
        source +=
            &format!("fn object_{name}(object: i32) -> {kind} {{ {texels} return {value}; }}\n");
    }
    Ok(source)
}

/// The WGSL of a type made of floats, and of its value at `offset` among texels `t0`, `t1` and so on.
fn read(module: &Module, kind: Handle<Type>, offset: u32) -> (String, String) {
    let lanes = |count: usize| {
        format!(
            "t{}.{}",
            offset / TEXEL_BYTES,
            &"xyzw"[(offset % TEXEL_BYTES / 4) as usize..][..count]
        )
    };
    let Type { name, inner } = &module.types[kind];
    match inner {
        TypeInner::Scalar(Scalar::F32) => ("f32".into(), lanes(1)),
        &TypeInner::Vector {
            size,
            scalar: Scalar::F32,
        } => (format!("vec{}f", size as u8), lanes(size as usize)),
        TypeInner::Struct { members, .. } => {
            let name = format!(
                "package::bench::tables::{}",
                name.as_deref().unwrap_or_default()
            );
            let values = Vec::from_iter(
                members
                    .iter()
                    .map(|member| read(module, member.ty, offset + member.offset).1),
            );
            (name.clone(), format!("{name}({})", values.join(", ")))
        }
        other => panic!("a texel cannot hold {other:?}"),
    }
}
