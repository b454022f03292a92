//! The colour that the renderer draws, measured as a colorimeter would: against a blank of water,
//! less the light that the glass mirrors.

use color::{ColorSpace, LinearSrgb, Srgb, XyzD65};
use glam::{UVec2, Vec2, Vec3};
use meniscus::scenes::bench::document::read_contents;
use meniscus::{gpu::Gpu, stage::Stage};
use serde_json::json;

const SOLUTIONS: [&str; 13] = [
    "CuSO4:0.5",
    "KMnO4:0.0002",
    "K2Cr2O7:0.1",
    "NiCl2:0.2",
    "K2CrO4:0.1",
    "NaOH:0.01 phenolphthalein:0.00001",
    "NH3:1 CuSO4:0.009",
    "NH3:4 NiCl2:0.1",
    "HCl:0.01 methyl-orange:0.00002",
    "methyl-orange:0.00002",
    "HCl:0.01 bromothymol-blue:0.00002",
    "NaOH:0.01 bromothymol-blue:0.00002",
    "CH3COOH:0.05 NH3:0.05 bromothymol-blue:0.00002",
];

fn cielab(rgb: Vec3) -> Vec3 {
    let xyz =
        Vec3::from(LinearSrgb::convert::<XyzD65>(rgb.into())) / Vec3::new(0.95047, 1.0, 1.08883);
    let f = xyz.map(|t| {
        if t > 0.008856 {
            t.cbrt()
        } else {
            7.787 * t + 16.0 / 116.0
        }
    });
    Vec3::new(116.0 * f.y - 16.0, 500.0 * (f.x - f.y), 200.0 * (f.y - f.z))
}

/// CIEDE2000 between two CIELAB colours.
fn difference(first: Vec3, second: Vec3) -> f32 {
    let saturation = |chroma: f32| (chroma.powi(7) / (chroma.powi(7) + 25f32.powi(7))).sqrt();
    let mean_chroma = (first.y.hypot(first.z) + second.y.hypot(second.z)) / 2.0;
    let stretch = 1.5 - 0.5 * saturation(mean_chroma);
    let [a, b] = [first, second].map(|lab| Vec2::new(lab.y * stretch, lab.z));
    let (turn, chroma) = (a.angle_to(b), (a.length() + b.length()) / 2.0);
    let hue = (a.to_angle() + turn / 2.0).to_degrees().rem_euclid(360.0);
    let wave = |times: f32, phase: f32| (times * hue + phase).to_radians().cos();
    let t = 1.0 - 0.17 * wave(1.0, -30.0) + 0.24 * wave(2.0, 0.0) + 0.32 * wave(3.0, 6.0)
        - 0.2 * wave(4.0, -63.0);
    let off_grey = ((first.x + second.x) / 2.0 - 50.0).powi(2);
    let l = (second.x - first.x) / (1.0 + 0.015 * off_grey / (20.0 + off_grey).sqrt());
    let c = (b.length() - a.length()) / (1.0 + 0.045 * chroma);
    let h =
        2.0 * (a.length() * b.length()).sqrt() * (turn / 2.0).sin() / (1.0 + 0.015 * chroma * t);
    let blueness = 60.0 * (-((hue - 275.0) / 25.0).powi(2)).exp();
    let rotation = -2.0 * saturation(chroma) * blueness.to_radians().sin();
    (l * l + c * c + h * h + rotation * c * h).sqrt()
}

/// Two pairs from Sharma, Wu and Dalal (2005).
#[test]
fn the_colour_difference_is_ciede2000() {
    let blues = difference(
        Vec3::new(50.0, 2.6772, -79.7751),
        Vec3::new(50.0, 0.0, -82.7485),
    );
    let far = difference(Vec3::new(50.0, 2.5, 0.0), Vec3::new(73.0, 25.0, -18.0));
    assert!(
        (blues - 2.0425).abs() < 1e-3 && (far - 27.1492).abs() < 1e-3,
        "{blues} {far}"
    );
}

/// The mean radiance of a picture, undoing the toe of the Khronos PBR Neutral curve.
fn radiance(stage: &mut Stage, gpu: &Gpu) -> Vec3 {
    let pixels = stage.picture(gpu, UVec2::new(16, 10), false).pixels;
    let linear = |&[r, g, b, _]: &[u8; 4]| {
        Vec3::from(Srgb::to_linear_srgb(
            [r, g, b].map(|c| f32::from(c) / 255.0),
        ))
    };
    let shown = pixels.iter().map(linear).sum::<Vec3>() / pixels.len() as f32;
    assert!(
        shown.max_element() < 0.76,
        "the curve's shoulder is not undone"
    );
    let low = shown.min_element();
    shown
        + if low < 0.04 {
            0.4 * low.sqrt() - low
        } else {
            0.04
        }
}

#[test]
fn each_solution_is_drawn_in_its_spectral_colour_through_a_tube_and_the_beaker() {
    let gpu = crate::common::gpu();
    let mut stage = Stage::open("scene=bench&wall=white&sun-direction=40&exposure=0.35").unwrap();
    for (vessel, ml, target, path) in [
        ("tube-1", 7, [-44.0, 25.0, 15.0], 0.015),
        ("beaker", 35, [78.0, 18.0, -15.0], 0.039),
    ] {
        let view = json!({"yaw": 0, "pitch": 3, "distance": 40, "fov": 5, "target": target});
        stage.act("look", view).unwrap();
        let mut through = |reagents: &str| {
            stage.load(vessel, Some(&format!("{ml} {reagents}")));
            radiance(&mut stage, &gpu)
        };
        let (blank, dark) = (through(""), through("KMnO4:0.2 NiCl2:2"));
        for reagents in SOLUTIONS {
            let drawn = (through(reagents) - dark) / (blank - dark);
            let solution = read_contents(&format!("1 {reagents}")).unwrap().solve();
            let error = difference(cielab(drawn), cielab(solution.transmittance(path).into()));
            assert!(error < 3.0, "{reagents} in {vessel}: ΔE {error}");
        }
    }
}
