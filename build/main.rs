//! Links each shader that has an entry point with the modules it imports.
//!
//! For `shaders/NAME.wgsl` it writes, under `OUT_DIR`, `webgpu/NAME.wgsl` and `webgl/NAME.wgsl`,
//! and in `NAME.rs` the `Shader` that this build uses. It also packs the chemistry's tables.

mod chemistry;
mod tables;
mod webgl;

use naga::compact::{KeepUnused, compact};
use std::path::PathBuf;
use std::{env, error::Error, fs};

const TABLES: &str = "shaders/bench/tables.wgsl";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=shaders");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let write = |path: String, text: &str| {
        let path = out.join(path);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, text)
    };
    write("bench/tables.rs".into(), &tables::generate(TABLES)?)?;
    println!("cargo::rerun-if-changed={}", chemistry::FOLDER);
    for (name, text) in chemistry::tables()? {
        write(format!("chemistry/{name}"), &text)?;
    }
    let readers = tables::object_readers(TABLES)?;
    for name in with_entry_points()? {
        let linked = link(&name, &readers);
        let lowered = webgl::lower(parse(&linked));
        write(format!("webgpu/{name}.wgsl"), &linked)?;
        write(format!("webgl/{name}.wgsl"), &lowered)?;
        let source = match env::var_os("CARGO_FEATURE_WEBGL") {
            Some(_) => lowered,
            None => linked,
        };
        let overrides = overrides_in_use(&parse(&source));
        let fields = format!("name: {name:?}, source: {source:?}, overrides: &{overrides:?}");
        write(format!("{name}.rs"), &format!("Shader {{ {fields} }}"))?;
    }
    Ok(())
}

/// Their names, such as `bench/view`.
fn with_entry_points() -> Result<Vec<String>, Box<dyn Error>> {
    let mut names = Vec::new();
    for folder in fs::read_dir("shaders")? {
        let folder = folder?;
        for file in fs::read_dir(folder.path())? {
            let file = file?.path();
            let source = fs::read_to_string(&file)?;
            if source.contains("@vertex") || source.contains("@fragment") {
                let stem = file.file_stem().ok_or("a shader has no name")?;
                names.push(format!(
                    "{}/{}",
                    folder.file_name().display(),
                    stem.display()
                ));
            }
        }
    }
    Ok(names)
}

/// `readers` is the module `package::generated`.
fn link(name: &str, readers: &str) -> String {
    let path = |name: &str| {
        let mut path = wesl::syntax::ModulePath::new_root();
        name.split('/').for_each(|part| path.push(part));
        path
    };
    let mut generated = wesl::resolver::VirtualResolver::new();
    generated.add_module(
        wesl::syntax::ModulePath::new_root(),
        readers.to_owned().into(),
    );
    let mut modules = wesl::resolver::Router::new();
    modules.mount_resolver(path("generated"), generated);
    modules.mount_fallback_resolver(wesl::resolver::FileResolver::new("shaders"));
    let linker = wesl::Compiler::new(wesl::CompileOptions {
        // Names stay as written, so that overrides can be set and compiler errors can be read.
        mangler: wesl::ManglerKind::None,
        ..Default::default()
    });
    let linked = (linker.with_resolver(modules).compile_module(&path(name)))
        .unwrap_or_else(|error| panic!("{error}"));
    without_indentation(&linked.to_string())
}

fn without_indentation(source: &str) -> String {
    let lines: Vec<_> = source.lines().map(str::trim).collect();
    lines.join("\n")
}

fn parse(source: &str) -> naga::Module {
    naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
}

/// Each entry point's name, with that of each override that it reaches.
fn overrides_in_use(module: &naga::Module) -> Vec<(String, String)> {
    let mut pairs = Vec::new();
    for entry in &module.entry_points {
        let mut alone = module.clone();
        alone.entry_points.retain(|other| other.name == entry.name);
        compact(&mut alone, KeepUnused::No);
        let names = (alone.overrides.iter()).filter_map(|(_, found)| found.name.clone());
        pairs.extend(names.map(|name| (entry.name.clone(), name)));
    }
    pairs
}
