//! The solver against closed forms, and against itself at other frame rates.
#![cfg(not(target_arch = "wasm32"))]

use glam::{UVec2, Vec2};
use meniscus::stable_fluids::{Fluid, Grid, Projector, Properties, STEP, Strokes, Sweep, Velocity};
use std::f32::consts::PI;

const CELLS: UVec2 = UVec2::new(61, 35);
const WATER: Properties = Properties {
    viscosity: 4.0,
    drag: 2.0,
    inertia: true,
    compressibility: 0.0,
    brush_radius: 4.0,
    grip: 0.6,
    rest_speed: 0.05,
};

/// The root mean square of the net flow out of each cell.
fn divergence(velocity: &Velocity) -> f32 {
    let mut cells = Grid::centred(velocity.y.size() - UVec2::Y);
    cells.update(|p, _| {
        let (x, y) = (0.5 * Vec2::X, 0.5 * Vec2::Y);
        velocity.at(p + x).x - velocity.at(p - x).x + velocity.at(p + y).y - velocity.at(p - y).y
    });
    (cells.values.iter().map(|d| d * d).sum::<f32>() / cells.values.len() as f32).sqrt()
}

fn greatest_difference(a: &Velocity, b: &Velocity) -> f32 {
    let pairs = (a.x.values.iter().zip(&b.x.values)).chain(a.y.values.iter().zip(&b.y.values));
    pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

/// Eddies from a stream function, plus `sources` times the slope of a rough potential.
fn flow(sources: f32) -> Velocity {
    let size = CELLS.as_vec2();
    let stream = |p: Vec2| 9.0 * (3.0 * PI * p.x / size.x).sin() * (2.0 * PI * p.y / size.y).sin();
    let potential = |p: Vec2| {
        let cell = p.floor().clamp(Vec2::ZERO, size - 1.0);
        sources * ((cell.x * 12.9 + cell.y * cell.y * 7.8).sin() + 20.0 * (0.05 * cell.x).cos())
    };
    let slope = |f: &dyn Fn(Vec2) -> f32, p, axis: Vec2| f(p + 0.5 * axis) - f(p - 0.5 * axis);
    let mut velocity = Velocity::new(CELLS);
    (velocity.x).update(|p, _| slope(&potential, p, Vec2::X) + slope(&stream, p, Vec2::Y));
    (velocity.y).update(|p, _| slope(&potential, p, Vec2::Y) - slope(&stream, p, Vec2::X));
    velocity
}

#[test]
fn projection_removes_the_divergence_and_keeps_the_eddies() {
    let mut velocity = flow(1.0);
    let before = divergence(&velocity);
    Projector::new(CELLS).project(&mut velocity, 1.0);
    let left = divergence(&velocity) / before;
    assert!(before > 1.0 && left < 1e-4, "{left} of {before} is left");
    assert!(greatest_difference(&velocity, &flow(0.0)) < 1e-3);
}

#[test]
fn projection_is_exact_for_odd_and_even_heights() {
    for cells in (2..12).map(|height| UVec2::new(7, height)) {
        let mut fluid = Fluid::new(cells, WATER);
        fluid.step(&[Sweep {
            from: Vec2::new(1.0, 0.5),
            to: Vec2::new(3.0, 1.5),
            pressure: 1.0,
        }]);
        let (left, peak) = (divergence(fluid.velocity()), fluid.velocity().peak());
        assert!(
            peak > 1.0 && left < 1e-5 * peak,
            "{left} of {peak} at {cells}"
        );
    }
}

#[test]
fn a_partial_projection_leaves_its_share() {
    let mut velocity = flow(1.0);
    Projector::new(CELLS).project(&mut velocity, 0.7);
    assert!(greatest_difference(&velocity, &flow(0.3)) < 1e-3);
}

#[test]
fn a_corner_has_the_velocity_of_its_place() {
    let velocity = flow(1.0);
    for corner in [UVec2::ONE, UVec2::new(40, 9), CELLS - 1] {
        assert!((velocity.at_corner(corner)).abs_diff_eq(velocity.at(corner.as_vec2()), 1e-5));
    }
}

#[test]
fn diffusion_keeps_the_total_and_spreads_as_the_heat_equation_does() {
    let centre = Vec2::splat(40.5);
    let mut grid = Grid::centred(UVec2::splat(81));
    grid.update(|p, _| f32::from(p == centre));
    grid.diffuse(6.0);
    let (mut total, mut variance) = (0.0, Vec2::ZERO);
    grid.update(|p, value| {
        total += value;
        variance += value * (p - centre) * (p - centre);
        value
    });
    assert!((total - 1.0).abs() < 1e-4);
    assert!(variance.abs_diff_eq(Vec2::splat(12.0), 0.01), "{variance}");
}

#[test]
fn a_steady_flow_carries_dye_at_its_own_speed() {
    let mut velocity = Velocity::new(CELLS);
    velocity.x.update(|_, _| 90.0);
    velocity.y.update(|_, _| -30.0);
    let (mut before, mut after) = (Grid::centred(CELLS), Grid::centred(CELLS));
    before.update(|p, _| p.x + 10.0 * p.y);
    velocity.carry(&before, &mut after);
    let expected = (20.0 - 90.0 * STEP) + 10.0 * (20.0 + 30.0 * STEP);
    assert!((after.at(Vec2::splat(20.0)) - expected).abs() < 1e-3);
}

/// Half a second of an arc, reported `events` times a second, and another half second to coast.
fn stirred(frames: u32, events: u32) -> Velocity {
    let (mut fluid, mut strokes) = (Fluid::new(CELLS, WATER), Strokes::default());
    let mut event = 0;
    for frame in 1..=frames {
        while event * frames <= frame * events && 2 * event <= events {
            let seconds = f64::from(event) / f64::from(events);
            let place = Vec2::new(30.0, 17.0) + 11.0 * Vec2::from_angle(6.0 * seconds as f32);
            strokes.touch(1, place, 0.5, 1e6 + seconds);
            event += 1;
        }
        strokes.advance(1.0 / f64::from(frames), &mut |sweeps| fluid.step(&sweeps));
    }
    fluid.velocity().clone()
}

#[test]
fn the_flow_is_the_same_at_30_60_and_144_hz() {
    let reference = stirred(60, 720);
    assert!(reference.peak() > 2.0);
    for (frames, events, allowed) in [(30, 720, 1e-3), (144, 720, 1e-3), (144, 144, 0.01)] {
        let error = greatest_difference(&stirred(frames, events), &reference) / reference.peak();
        assert!(error < allowed, "{error} at {frames} Hz, {events} events");
    }
}

#[test]
fn a_one_frame_stroke_moves_its_whole_path_evenly() {
    let loose = Properties {
        compressibility: 1.0,
        viscosity: 0.0,
        ..WATER
    };
    let (mut fluid, mut strokes) = (Fluid::new(CELLS, loose), Strokes::default());
    strokes.touch(1, Vec2::new(5.0, 17.5), 0.5, 0.0);
    strokes.touch(1, Vec2::new(55.0, 17.5), 0.5, 0.016);
    strokes.advance(1.0 / 60.0, &mut |sweeps| fluid.step(&sweeps));
    for x in 5..=55 {
        let speed = fluid.velocity().at(Vec2::new(x as f32, 17.5)).x;
        assert!((speed - 0.6 * 50.0 * 60.0).abs() < 1.0, "{speed} at {x}");
    }
}

#[test]
fn fingers_keep_their_own_strokes_and_a_lift_breaks_one() {
    let mut strokes = Strokes::default();
    for (id, x, y) in [(1, 5, 5), (2, 50, 30), (1, 9, 5), (2, 46, 30)] {
        strokes.touch(id, UVec2::new(x, y).as_vec2(), 0.5, 0.0);
    }
    strokes.lift(1);
    strokes.touch(1, Vec2::new(30.0, 20.0), 0.5, 0.0);
    strokes.touch(2, Vec2::NAN, 0.5, 0.0);
    let mut travels = Vec::new();
    strokes.advance(0.05, &mut |sweeps| {
        travels.extend(sweeps.iter().map(|sweep| sweep.to - sweep.from));
    });
    let total = |sign: f32| -> Vec2 { travels.iter().filter(|t| t.x * sign > 0.0).sum() };
    assert!(total(1.0).abs_diff_eq(Vec2::new(4.0, 0.0), 1e-3));
    assert!(total(-1.0).abs_diff_eq(Vec2::new(-4.0, 0.0), 1e-3));
}

#[test]
fn wild_strokes_stay_in_the_box_and_die_down_to_sleep() {
    let (mut fluid, mut strokes) = (Fluid::new(CELLS, WATER), Strokes::default());
    assert!(fluid.is_asleep());
    for frame in 0..60 {
        let place = 90.0 * Vec2::from_angle((frame * frame) as f32);
        strokes.touch(frame % 3, place, 1.0, f64::from(frame) / 60.0);
        assert!(!strokes.is_spent());
        strokes.advance(1.0 / 60.0, &mut |sweeps| {
            fluid.step(&sweeps);
            let velocity = fluid.velocity();
            assert!(divergence(velocity) <= 1e-4 * velocity.peak());
            assert_eq!(velocity.at(Vec2::new(0.0, 9.0)).x, 0.0);
        });
    }
    assert!(!fluid.is_asleep() && fluid.velocity().peak() > 10.0);
    strokes.advance(6.0, &mut |sweeps| fluid.step(&sweeps));
    assert!(fluid.is_asleep());
    assert_eq!(fluid.velocity().peak(), 0.0);
}
