//! What a finger does to the cream's thickness.

use crate::plate::{Plate, SIDE};
use glam::Vec2;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::json;
use std::f32::consts::TAU;

const MIDDLE: Vec2 = Vec2::splat(512.0);
const ROW: [[f32; 2]; 3] = [[440.0, 512.0], [512.0, 512.0], [584.0, 512.0]];

fn line(from: [f32; 2], to: [f32; 2]) -> impl Fn(f32) -> Vec2 {
    move |share| Vec2::from(from).lerp(to.into(), share)
}

/// Checks that the cream has moved, and that none was made or lost.
fn assert_conserved(plate: &mut Plate, stir: impl FnOnce(&mut Plate)) {
    let before = plate.cells();
    stir(plate);
    let after = plate.cells();
    assert!(before.difference(&after) > 0.2);
    for (before, after) in before.totals().into_iter().zip(after.totals()) {
        println!("volume changed by {:e}", after / before - 1.0);
        assert!(
            (after / before - 1.0).abs() < 1e-5,
            "{before} became {after}"
        );
    }
    // A thickness that went below zero would wrap round to billions.
    assert!(
        after
            .0
            .as_flattened()
            .iter()
            .all(|&thickness| thickness < 1 << 24)
    );
}

#[test]
fn fifty_circles_keep_every_pigments_volume() {
    let circles = |share: f32| MIDDLE + 80.0 * Vec2::from_angle(50.0 * TAU * share);
    assert_conserved(&mut Plate::opening(""), |plate| {
        plate.stroke(60.0, 8.0, 0.5, &[&circles])
    });
}

#[test]
fn wild_strokes_along_and_past_the_edges_keep_every_pigments_volume() {
    let mut runner = TestRunner::deterministic();
    let mut random = |range: std::ops::Range<f32>| range.new_tree(&mut runner).unwrap().current();
    for query in [
        "brush=5&viscosity=0&stiffness=1",
        "brush=30&viscosity=1&stiffness=0",
    ] {
        let mut plate = Plate::opening(query);
        for (index, [x, y]) in [[0.0, 0.0], [1.0, 0.5], [0.5, 1.0], [1.0, 1.0], [0.0, 0.6]]
            .into_iter()
            .enumerate()
        {
            plate.act("dab", json!({ "x": x, "y": y, "pigment": index % 3 }));
        }
        plate.dab_top_and_bottom();
        assert_conserved(&mut plate, |plate| {
            let rim = |share: f32| MIDDLE + 0.6 * SIDE * Vec2::from_angle(TAU * share);
            plate.drag(60.0, 0.5, 1.0, &[&rim]);
            for _ in 0..4 {
                let [a, b] = [0; 2].map(|_| {
                    let [end, via] = [-100.0..1124.0, 400.0..624.0]
                        .map(|range| Vec2::new(random(range.clone()), random(range)));
                    line(end.into(), (2.0 * via - end).into())
                });
                plate.drag(60.0, random(0.02..0.25).into(), random(0.0..1.0), &[&a, &b]);
            }
            plate.wait(0.5);
        });
    }
}

#[test]
fn a_stroke_smears_alike_at_30_60_and_144_hz() {
    let curve = |share: f32| Vec2::new(380.0 + 300.0 * share, 420.0 + 180.0 * share * share);
    let [slow, usual, fast] = [30.0, 60.0, 144.0].map(|hz| {
        let mut plate = Plate::opening("");
        plate.stroke(hz, 0.5, 0.5, &[&curve]);
        plate.cells()
    });
    let moved = usual.difference(&Plate::opening("").cells());
    let apart = [slow, fast].map(|other| other.difference(&usual));
    println!("{moved} of the cream moved, and {apart:?} differently");
    assert!(moved > 0.1 && apart.iter().all(|&apart| apart < 0.01 * moved));
}

#[test]
fn a_finger_leaves_a_furrow_with_a_film_and_heaps_cream_ahead_and_beside() {
    let mut plate = Plate::with_dollops("", &ROW);
    let before = plate.cells();
    plate.stroke(60.0, 0.5, 0.5, &[&line([330.0, 512.0], [570.0, 512.0])]);
    let after = plate.cells();
    let floor = after.height(460, 512);
    let ridge = (512..580).map(|y| after.height(500, y)).fold(0.0, f64::max);
    let [ahead, was_ahead] =
        [&after, &before].map(|cells| (570..700).map(|x| cells.height(x, 512)).sum::<f64>());
    assert!(floor < 0.25 * before.height(460, 512), "{floor}");
    assert!(ridge > 2.0 * after.height(500, 512), "{ridge}");
    assert!(ahead > 1.3 * was_ahead, "{ahead} from {was_ahead}");
    // Wherever cream lay thicker than 0.05 mm, at least 0.025 mm is left.
    for (x, y) in (380..650).flat_map(|x| (440..580).map(move |y| (x, y))) {
        assert!(
            before.height(x, y) < 0.25 || after.height(x, y) > 0.125,
            "bare at {x}, {y}"
        );
    }
}

#[test]
fn far_cream_stays_put_and_settled_cream_stands() {
    let mut plate = Plate::with_dollops("", &[[512.0, 400.0], [512.0, 788.0]]);
    let before = plate.cells();
    plate.stroke(60.0, 0.3, 0.5, &[&line([400.0, 400.0], [620.0, 400.0])]);
    let settled = plate.cells();
    assert!(before.0[688 * 1024..] == settled.0[688 * 1024..]);
    plate.wait(2.0);
    assert!(plate.cells() == settled && settled != before);
}

#[test]
fn a_fast_stroke_leaves_no_ribs() {
    let mut plate = Plate::with_dollops("", &ROW);
    // 80 cells a frame, which is the finger's whole width.
    plate.stroke(60.0, 0.1, 0.5, &[&line([300.0, 512.0], [780.0, 512.0])]);
    let cells = plate.cells();
    for y in [500, 512, 530] {
        // Ribs would make the slope along the furrow reverse again and again.
        let slopes: Vec<_> = (460..600)
            .map(|x| cells.height(x + 2, y) - cells.height(x, y))
            .filter(|rise| rise.abs() > 0.02)
            .collect();
        let reversals = slopes
            .windows(2)
            .filter(|pair| pair[0] * pair[1] < 0.0)
            .count();
        assert!(reversals <= 3, "{reversals} reversals along row {y}");
    }
}

#[test]
fn two_fingers_plough_at_once_and_a_harder_press_goes_deeper() {
    let floors = [0.2, 0.9].map(|pressure| {
        let mut plate = Plate::with_dollops("", &[[512.0, 250.0], [512.0, 774.0]]);
        let [upper, lower] = [250.0, 774.0].map(|y| line([400.0, y], [700.0, y]));
        plate.stroke(60.0, 0.4, pressure, &[&upper, &lower]);
        let cells = plate.cells();
        [250, 774].map(|y| cells.height(530, y))
    });
    let [light, hard] = floors;
    assert!(
        (0..2).all(|finger| light[finger] < 20.0 && hard[finger] < 0.5 * light[finger]),
        "{floors:?}"
    );
}

#[test]
fn stiff_cream_keeps_sharper_ridges_than_soft() {
    let [soft, stiff] = ["stiffness=0", "stiffness=1"].map(|query| {
        let mut plate = Plate::with_dollops(query, &ROW);
        plate.stroke(60.0, 0.5, 0.5, &[&line([330.0, 512.0], [700.0, 512.0])]);
        let cells = plate.cells();
        (512..600)
            .map(|y| (cells.height(580, y + 1) - cells.height(580, y)).abs())
            .fold(0.0, f64::max)
    });
    assert!(stiff > 1.3 * soft, "slopes of {stiff} and {soft}");
}
