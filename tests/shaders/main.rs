//! The shaders as they are shipped, against platforms that cannot be run here.
#![cfg(not(target_arch = "wasm32"))]

mod lints;
mod translations;

use meniscus::scenes::bench::render::VIEW;
use naga::compact::{KeepUnused, compact};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use std::{fs, path::Path};

/// One entry point, with nothing that it does not reach.
pub struct Stage {
    pub name: String,
    pub module: naga::Module,
    pub info: ModuleInfo,
}

pub fn stages_in(name: &str, source: &str) -> Vec<Stage> {
    let whole = naga::front::wgsl::parse_str(source).unwrap();
    let alone = |entry: &naga::EntryPoint| {
        let mut module = whole.clone();
        module.entry_points = vec![entry.clone()];
        compact(&mut module, KeepUnused::No);
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
        Stage {
            name: format!("{name}.{}", entry.name),
            info: validator.validate(&module).unwrap(),
            module,
        }
    };
    whole.entry_points.iter().map(alone).collect()
}

/// Every stage that the build wrote for `backend`: `webgpu` or `webgl`.
pub fn shipped(backend: &str) -> Vec<Stage> {
    let within = |folder: &Path| fs::read_dir(folder).unwrap().map(|at| at.unwrap().path());
    let stages: Vec<_> = within(&Path::new(env!("OUT_DIR")).join(backend))
        .flat_map(|folder| within(&folder))
        .flat_map(|file| {
            let name = file.file_stem().unwrap().to_str().unwrap();
            stages_in(name, &fs::read_to_string(&file).unwrap())
        })
        .collect();
    assert!(stages.iter().any(|stage| stage.name == "view.glassware"));
    stages
}

#[test]
fn a_shader_knows_which_overrides_each_entry_point_reaches() {
    let reaches = |entry, name| VIEW.overrides.contains(&(entry, name));
    assert!(reaches("glassware", "FULL") && reaches("bare_room", "SEES_TABLE"));
    assert!(reaches("corner", "BOTTOM_UP") && reaches("bare_room", "BOTTOM_UP"));
    assert!(!reaches("corner", "FULL") && !reaches("glassware", "SEES_TABLE"));
}
