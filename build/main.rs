//! Links each shader that has an entry point with the modules it imports.

mod hoist;
mod shorten;

use std::path::{Path, PathBuf};
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=shaders");
    let names = with_entry_points()?;
    let mut shaders: Vec<_> = names.iter().map(|name| link(name)).collect();
    if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" && env::var("PROFILE")? == "release" {
        shorten::shorten(&mut shaders);
    }
    for (name, shader) in names.iter().zip(shaders) {
        let path = Path::new(&env::var("OUT_DIR")?).join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, shader)?;
    }
    Ok(())
}

/// Their paths within `shaders`.
fn with_entry_points() -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let mut names = Vec::new();
    for folder in fs::read_dir("shaders")? {
        for file in fs::read_dir(folder?.path())? {
            let file = file?.path();
            let source = fs::read_to_string(&file)?;
            if source.contains("@vertex") || source.contains("@fragment") {
                names.push(file.strip_prefix("shaders")?.to_owned());
            }
        }
    }
    names.sort();
    Ok(names)
}

fn link(name: &Path) -> String {
    let mut linker = wesl::Wesl::new("shaders");
    // Names stay as written, so that overrides can be set and compiler errors can be read.
    linker.set_mangler(wesl::ManglerKind::None);
    let mut module = wesl::ModulePath::new_root();
    for part in &name.with_extension("") {
        module.push(&part.to_string_lossy());
    }
    let linked = (linker.compile(&module))
        .unwrap_or_else(|error| panic!("{error}"))
        .to_string();
    let lines = linked.lines().map(str::trim);
    let lines = match env::var_os("CARGO_FEATURE_WEBGL") {
        Some(_) => hoist::hoist_operands(lines),
        None => lines.map(str::to_owned).collect(),
    };
    lines.join("\n")
}
