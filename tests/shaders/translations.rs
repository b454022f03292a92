//! Every stage goes into each platform's own language, and through glslang where that reads it.

use crate::{Stage, shipped};
use naga::back::{glsl, hlsl, msl, pipeline_constants::process_overrides};
use naga::{Module, ShaderStage, valid::ModuleInfo};
use std::{fs, path::Path, process::Command};

/// Gives `check` each stage that is shipped to `backend`, with its overrides at their defaults.
fn each_stage(backend: &str, check: impl Fn(&str, &Module, &ModuleInfo)) {
    for Stage { name, module, info } in shipped(backend) {
        let (module, info) = process_overrides(&module, &info, None, &Default::default()).unwrap();
        check(&name, &module, &info);
    }
}

/// What glslang objects to in `source`, if anything.
fn glslang(file: &str, source: &str, stage: ShaderStage, flags: &[&str]) -> Result<(), String> {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
    fs::write(&file, source).unwrap();
    let stage = match stage {
        ShaderStage::Vertex => "vert",
        _ => "frag",
    };
    let output = (Command::new("glslangValidator")
        .args(["-S", stage])
        .args(flags))
    .arg(&file)
    .output()
    .expect("the tests need glslangValidator, which scripts/test installs");
    (output.status.success().then_some(()))
        .ok_or_else(|| String::from_utf8_lossy(&output.stdout).into())
}

#[test]
fn every_stage_is_valid_glsl_es() {
    each_stage("webgl", |name, module, info| {
        let entry = &module.entry_points[0];
        let options = glsl::Options {
            version: glsl::Version::Embedded {
                version: 300,
                is_webgl: true,
            },
            ..Default::default()
        };
        let pipeline = glsl::PipelineOptions {
            shader_stage: entry.stage,
            entry_point: entry.name.clone(),
            multiview: None,
        };
        let (mut source, checks) = (String::new(), Default::default());
        glsl::Writer::new(&mut source, module, info, &options, &pipeline, checks)
            .and_then(|mut writer| writer.write())
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        glslang(&format!("{name}.glsl"), &source, entry.stage, &[])
            .unwrap_or_else(|error| panic!("{error}"));
    });
}

#[test]
fn every_stage_is_valid_hlsl() {
    each_stage("webgpu", |name, module, info| {
        let mut source = String::new();
        let mut written = hlsl::Writer::new(&mut source, &Default::default(), &Default::default())
            .write(module, info, None)
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        let entry = written.entry_point_names.remove(0).unwrap();
        let binary = format!("{}/{name}.spv", env!("CARGO_TARGET_TMPDIR"));
        let flags = ["-D", "-V", "-Od", "-e", &entry, "-o", &binary];
        let stage = module.entry_points[0].stage;
        glslang(&format!("{name}.hlsl"), &source, stage, &flags)
            .unwrap_or_else(|error| panic!("{error}"));
    });
}

/// Only Apple's own compiler reads the result, so the lints stand in for it.
#[test]
fn every_stage_translates_to_msl() {
    each_stage("webgpu", |name, module, info| {
        let options = msl::Options {
            lang_version: (2, 4),
            ..Default::default()
        };
        let (_, written) = msl::write_string(module, info, &options, &Default::default())
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(matches!(written.entry_point_names[..], [Ok(_)]), "{name}");
    });
}

#[test]
fn the_validator_refuses_a_wrong_type() {
    let source = "#version 300 es\nvoid main() { bool yes = 1; }";
    let refusal = glslang("wrong.glsl", source, ShaderStage::Vertex, &[]).unwrap_err();
    assert!(refusal.contains("cannot convert"), "{refusal}");
}
