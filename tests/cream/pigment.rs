//! The shader's colours against Kubelka's hyperbolic solution (1948).

use crate::common;
use glam::{DMat3, DVec3, UVec2};
use meniscus::gpu::{Format, Frame, Load, Program, Shader, Texture, Uniform};
use meniscus::scenes::cream::{
    Dollop, Framing, Look, Moves, Push, SHOW_SHADER, SURFACE_SHADER, TRANSPORT_SHADER,
};
use meniscus::stage::{Picture, Stage};

/// Column x is a layer `2^(x - 6)` cells high. Rows are each pigment, then the first two mixed.
const SWATCHES: &str = "
@fragment
fn swatches(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var mixtures = array(vec3f(1, 0, 0), vec3f(0, 1, 0), vec3f(0, 0, 1), vec3f(0.5, 0.5, 0));
    return vec4f(encode_srgb(layer_color(mixtures[u32(position.y)] * exp2(position.x - 6.5))), 1.0);
}";
const MIXTURES: [DVec3; 4] = [DVec3::X, DVec3::Y, DVec3::Z, DVec3::new(0.5, 0.5, 0.0)];
const HEIGHTS: u32 = 16;

fn swatches(query: &str) -> (Stage, Picture) {
    let gpu = common::gpu();
    let stage = Stage::open(&format!("scene=cream&{query}")).unwrap();
    let look = Uniform::new(&gpu);
    look.write(&gpu, &Look::new(stage.options()));
    let source = [SURFACE_SHADER.source, SWATCHES].concat().leak();
    let program = Program::new(
        Shader {
            name: "swatches",
            source,
            ..SURFACE_SHADER
        },
        "swatches",
    );
    let target = Texture::target(&gpu, "swatches", UVec2::new(HEIGHTS, 4), Format::Rgba8Unorm);
    let mut frame = Frame::new(&gpu, &target, 0);
    (frame.pass("swatches", &target, Load::ZERO)).fill(&program, &gpu.bind(&[look.input()]));
    frame.submit();
    (stage, Picture::of(&gpu, &target))
}

fn encoded(linear: f64) -> f64 {
    255.0
        * if linear < 0.003_130_8 {
            12.92 * linear.max(0.0)
        } else {
            1.055 * linear.min(1.0).powf(1.0 / 2.4) - 0.055
        }
}

#[test]
fn layers_from_a_stain_to_a_heap_match_the_closed_form() {
    let (stage, picture) =
        swatches("pigment-a=1f55c8&pigment-b=f0d020&pigment-c=f8f0e8&ground=a08070&opacity=0.5");
    // The bands, and a K + S of 1.6 a cell at this opacity, are those of docs/cream.md.
    let to_bands = DMat3::from_cols_array(&[0.92, 0.08, 0.01, 0.06, 0.74, 0.05, 0.02, 0.18, 0.94]);
    let bands = |name| to_bands * stage.options().linear_color(name).truncate().as_dvec3();
    let [a, b, c] = ["pigment-a", "pigment-b", "pigment-c"]
        .map(|name| bands(name).map(|r| (1.0 - r).powi(2) / (2.0 * r)));
    for (y, mixture) in (0..).zip(MIXTURES) {
        for x in 0..HEIGHTS {
            let height = 2f64.powi(x as i32 - 6);
            let reflectance = DVec3::from([0, 1, 2].map(|band| {
                let a = 1.0 + (DMat3::from_cols(a, b, c) * mixture)[band];
                let b = (a * a - 1.0).sqrt();
                let (ground, b_coth) = (bands("ground")[band], b / (b * height * 1.6 / a).tanh());
                (1.0 - ground * (a - b_coth)) / (a - ground + b_coth)
            }));
            let expected = (to_bands.inverse() * reflectance).map(encoded);
            let drawn = picture.at(x, y);
            assert!(
                (0..3).all(|c| (f64::from(drawn[c]) - expected[c]).abs() < 1.0),
                "{drawn:?} for {expected} at {height}"
            );
        }
    }
    assert_eq!(picture.at(HEIGHTS - 1, 0), [0x1f, 0x55, 0xc8, 255]);
}

#[test]
fn blue_and_yellow_make_green() {
    for query in [
        "pigment-a=blue&pigment-b=yellow",
        "pigment-a=1f55c8&pigment-b=ffd21f",
    ] {
        let [red, green, blue, _] = swatches(query).1.at(HEIGHTS - 1, 3).map(i32::from);
        assert!(
            green > 100 && green > red + 40 && green > blue + 40,
            "{red} {green} {blue}"
        );
    }
}

#[test]
fn black_and_white_are_not_special() {
    let (_, picture) = swatches("pigment-a=black&pigment-b=white&ground=white");
    assert!(
        picture.at(HEIGHTS - 1, 0)[..3]
            .iter()
            .all(|&value| value < 5)
    );
    assert!((0..HEIGHTS).all(|x| picture.at(x, 1)[..3].iter().all(|&value| value > 252)));
}

#[test]
fn the_uniforms_match_the_shaders() {
    common::assert_layout::<Look>(SURFACE_SHADER);
    common::assert_layout::<Framing>(SHOW_SHADER);
    common::assert_layout::<Moves>(TRANSPORT_SHADER);
    common::assert_layout::<Push>(TRANSPORT_SHADER);
    common::assert_layout::<Dollop>(TRANSPORT_SHADER);
}
