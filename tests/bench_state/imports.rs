//! The bench's modules import one another in one direction.

use std::collections::{BTreeMap, BTreeSet};
use std::{fs, path::Path};

/// The siblings that each of them names.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let entries = |folder: &Path| {
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let stem = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let modules =
        Vec::from_iter(entries(Path::new("src/scenes/bench")).filter(|path| stem(path) != "mod"));
    let named_in = |file: &Path, prefixes: &[&str]| {
        let source = fs::read_to_string(file).unwrap();
        let is_named = |name: &String| {
            prefixes
                .iter()
                .any(|prefix| source.contains(&format!("{prefix}::{name}::")))
        };
        Vec::from_iter(modules.iter().map(|path| stem(path)).filter(is_named))
    };
    let of = |module: &Path| match module.is_dir() {
        true => (entries(module))
            .flat_map(|path| {
                if path.is_dir() {
                    entries(&path).collect()
                } else {
                    vec![path]
                }
            })
            .flat_map(|file| {
                named_in(
                    &file,
                    if file == module.join("mod.rs") {
                        &["bench", "super"]
                    } else {
                        &["bench"]
                    },
                )
            })
            .collect(),
        false => named_in(module, &["bench", "super"]).into_iter().collect(),
    };
    modules
        .iter()
        .map(|module| (stem(module), of(module)))
        .collect()
}

#[test]
fn there_is_no_circle() {
    let mut left = imports();
    while let Some(leaf) =
        (left.keys()).find(|name| left[*name].iter().all(|other| !left.contains_key(other)))
    {
        left.remove(&leaf.clone());
    }
    assert!(left.is_empty(), "{left:#?}");
}

#[test]
fn the_renderer_reads_only_a_plain_description() {
    assert_eq!(
        Vec::from_iter(&imports()["render"]),
        ["camera", "glassware", "layout", "picture"]
    );
}
