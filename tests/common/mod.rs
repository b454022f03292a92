//! What the tests of every scene share.
#![allow(dead_code, reason = "each test binary uses a part")]

use meniscus::gpu::{Fields, Gpu, Shader};
use meniscus::options::Refusal;
use meniscus::scenes::{Editable, action};
use meniscus::stage::Picture;
use serde_json::Value;

pub fn gpu() -> Gpu {
    Gpu::headless().expect("tests need a GPU or a software Vulkan driver")
}

pub fn try_act(scene: &mut impl Editable, name: &str, args: Value) -> Result<(), Refusal> {
    scene.act(action::parse(name, &args)?).map(drop)
}

#[track_caller]
pub fn act(scene: &mut impl Editable, name: &str, args: Value) {
    try_act(scene, name, args).unwrap();
}

pub fn read(scene: &impl Editable) -> Value {
    serde_json::to_value(scene.read(false)).unwrap()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Checks a uniform struct against naga's reading of the struct of the same name in `shader`.
pub fn assert_layout<T: Fields>(shader: Shader) {
    let module = naga::front::wgsl::parse_str(shader.source).unwrap();
    let (_, found) = (module.types.iter())
        .find(|(_, ty)| ty.name.as_deref() == Some(T::NAME))
        .unwrap_or_else(|| panic!("{} has no struct {}", shader.name, T::NAME));
    let naga::TypeInner::Struct { members, span } = &found.inner else {
        panic!("{} is not a struct", T::NAME);
    };
    let offsets: Vec<_> = (members.iter())
        .map(|member| (member.name.as_deref().unwrap(), member.offset as usize))
        .collect();
    assert_eq!(offsets, T::OFFSETS);
    assert_eq!(*span as usize, size_of::<T>());
    assert_eq!(span % 16, 0, "WebGL2 wants whole multiples of 16 bytes");
}

/// The mean difference of the colour channels, out of 255.
pub fn mean_difference(a: &Picture, b: &Picture) -> f64 {
    assert_eq!(a.size, b.size);
    let total: u64 = (a.pixels.iter().zip(&b.pixels))
        .flat_map(|(a, b)| (0..3).map(|channel| u64::from(a[channel].abs_diff(b[channel]))))
        .sum();
    total as f64 / (3 * a.pixels.len()) as f64
}
