//! What is struck, what is heard and what scrolls.

use super::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use std::collections::BTreeSet;

/// Down the middle of the opening picture's fan of bars.
const DOWN_THE_FAN: [Vec2; 2] = [Vec2::new(150.0, 45.0), Vec2::new(340.0, 160.0)];
const BACKDROP: Vec2 = Vec2::new(40.0, 250.0);

fn pitches(stage: &mut Stage) -> Vec<f32> {
    stage.take_notes().iter().map(|note| note.hz).collect()
}

/// Taps both ends of a short line, and between them wherever they differ.
fn probe(stage: &mut Stage, [from, to]: [Vec2; 2], found: &mut BTreeSet<usize>) {
    let bars = [from, to].map(|end| bar_at(stage, end));
    found.extend(bars.iter().flatten());
    if bars[0] != bars[1] && from.distance(to) > 1e-3 {
        probe(stage, [from, from.midpoint(to)], found);
        probe(stage, [from.midpoint(to), to], found);
    }
}

#[test]
fn a_one_frame_sweep_strikes_a_run_of_neighbours_once_each_in_order() {
    let mut stage = open("tuning=chromatic");
    let [first, last] = DOWN_THE_FAN.map(|end| bar_at(&mut stage, end).unwrap());
    assert!(first > last + 8);
    sweep(&mut stage, DOWN_THE_FAN, 1, 1.0 / 60.0);
    let notes = stage.take_notes();
    assert_eq!(notes.len(), first - last + 1);
    assert!(notes.is_sorted_by(|a, b| a.hz >= b.hz && a.delay <= b.delay));
    assert!(notes[0].pan < 0.0 && notes[notes.len() - 1].pan > 0.0);
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn any_one_frame_sweep_strikes_the_bars_that_a_finger_finds_along_it(
        ends in prop::array::uniform4(0.0_f32..1.0),
        twist_seconds in 0.0..6.3,
    ) {
        let line = [0, 2].map(|at| SIZE * Vec2::from_slice(&ends[at..]));
        let mut stage = open("twist=1");
        stage.advance(twist_seconds);
        sweep(&mut stage, line, 1, 1.0 / 60.0);
        let struck = stage.take_notes().len();
        let mut found = BTreeSet::new();
        for step in 0..400 {
            let ends = [step, step + 1].map(|step| line[0].lerp(line[1], step as f32 / 400.0));
            probe(&mut stage, ends, &mut found);
        }
        prop_assert_eq!(struck, found.len());
    }

    #[test]
    fn random_input_leaves_no_drag_stuck_and_comes_to_rest(
        events in prop::collection::vec((0..20, 0..4_usize, -200.0_f32..700.0, -200.0_f32..500.0), 80),
    ) {
        let mut stage = open("");
        for (frame, &(id, phase, x, y)) in events.iter().enumerate() {
            let phase = [Phase::Down, Phase::Move, Phase::Up, Phase::Cancel][phase];
            point(&mut stage, id, phase, Vec2::new(x, y), frame as f64 / 60.0);
            stage.advance(1.0 / 60.0);
        }
        point(&mut stage, 0, Phase::Up, BACKDROP, 9.0);
        wait(&mut stage, 5.0);
        prop_assert!(stage.scene().is_still());
        let phase = reading(&stage, "/phase");
        sweep(&mut stage, DOWN_THE_FAN, 2, 0.1);
        wait(&mut stage, 0.1);
        prop_assert_eq!(reading(&stage, "/phase"), phase);
    }
}

#[test]
fn a_bar_rings_on_entry_only_and_harder_for_a_faster_hand() {
    let strength = |seconds| {
        let mut stage = open("");
        sweep(&mut stage, DOWN_THE_FAN, 60, seconds);
        let strength = stage.take_notes().last().unwrap().strength;
        wait(&mut stage, 0.1);
        let nudged = DOWN_THE_FAN[1] + 0.01;
        point(&mut stage, 0, Phase::Move, nudged, seconds + 0.1);
        assert_eq!(stage.take_notes(), []);
        strength
    };
    assert!(strength(0.1) > 2.0 * strength(3.0));
}

#[test]
fn a_drag_from_a_bar_plays_and_one_from_the_backdrop_scrolls() {
    let drag = |from: Vec2, to: Vec2| {
        let mut stage = open("");
        point(&mut stage, 1, Phase::Down, from, 0.0);
        point(&mut stage, 1, Phase::Move, to, 0.3);
        point(&mut stage, 1, Phase::Up, to, 1.0);
        wait(&mut stage, 2.0);
        (reading(&stage, "/strikes"), reading(&stage, "/phase"))
    };
    let (strikes, phase) = drag(DOWN_THE_FAN[0], DOWN_THE_FAN[1]);
    assert!(strikes > 8.0 && phase == 0.0);
    let (strikes, phase) = drag(Vec2::new(240.0, 260.0), Vec2::new(240.0, 10.0));
    assert!(strikes == 0.0 && phase > 3.0, "{strikes}, {phase}");
}

#[test]
fn scrolling_eases_alike_at_any_frame_rate() {
    let [slow, usual, fast] = [30, 60, 144].map(|hz| {
        let mut stage = open("");
        stage.input(&Input::Wheel(Vec2::new(0.0, 500.0)));
        (0..hz / 2).for_each(|_| stage.advance(1.0 / f64::from(hz)));
        reading(&stage, "/phase")
    });
    assert!(usual > 3.0 && usual < 6.0);
    assert!((slow - usual).abs() < 1e-9 && (fast - usual).abs() < 1e-9);
}

#[test]
fn the_bars_span_three_pentatonic_octaves_from_c5_wherever_they_are_scrolled() {
    let mut stage = open("paused=true");
    stage.act("scroll", json!({"bars": 1e6 + 0.4})).unwrap();
    for bar in 0..64 {
        stage.act("strike", json!({"bar": bar})).unwrap();
    }
    let pitches = pitches(&mut stage);
    let notes: Vec<_> = pitches.chunk_by(|a, b| a == b).collect();
    assert_eq!(notes.len(), 15);
    for (index, bars) in notes.iter().enumerate() {
        let expected =
            [523.25, 587.33, 659.26, 783.99, 880.0][index % 5] * (1 << (index / 5)) as f32;
        assert!((bars[0] / expected - 1.0).abs() < 1e-4);
        assert!(matches!(bars.len(), 4 | 5));
    }
}

#[test]
fn the_letter_row_plays_the_scale_that_is_asked_for() {
    let mut stage = open("tuning=Minor&root=a&octave=3");
    for letter in "ASDFGHJKQ".chars() {
        assert!(press(&mut stage, "ж", &format!("Key{letter}")));
    }
    assert!(!press(&mut stage, "Tab", "Tab") && !press(&mut stage, "z", "KeyZ"));
    let heard: Vec<_> = pitches(&mut stage).iter().map(|hz| hz.round()).collect();
    let a_minor = [220, 247, 262, 294, 330, 349, 392, 440, 440];
    assert_eq!(heard, a_minor.map(|hz| hz as f32));
}

#[test]
fn arrows_walk_every_bar_and_the_helix_follows() {
    let mut stage = open("");
    stage.input(&Input::Focus(true));
    press(&mut stage, "Enter", "Enter");
    assert_eq!(stage.take_messages(), ["Bar 21: A5"]);
    for step in 1..=70 {
        press(&mut stage, "ArrowUp", "ArrowUp");
        assert_eq!(
            reading(&stage, "/lastNote/bar"),
            f64::from((21 + step) % 64)
        );
    }
    wait(&mut stage, 3.0);
    assert!((reading(&stage, "/phase") + 70.0).abs() < 8.0);
}

#[test]
fn bad_arguments_are_refused_by_name_and_change_nothing() {
    let mut stage = open("");
    for (action, args, cause) in [
        ("strike", json!({"bar": 64}), "bar"),
        ("strike", json!({"bar": 1.5}), "whole"),
        ("strike", json!({"bar": 1, "strength": 2}), "strength"),
        ("scroll", json!({"bars": "far"}), "bars"),
        ("scroll", json!({"bars": 1e300}), "bars"),
        ("pour", json!({}), "pour"),
    ] {
        assert!(stage.act(action, args).unwrap_err().0.contains(cause));
    }
    assert!(stage.scene().is_still() && reading(&stage, "/strikes") == 0.0);
}

#[test]
fn a_link_keeps_the_scroll() {
    let mut stage = open("");
    stage.act("scroll", json!({"bars": -70.25})).unwrap();
    let reopened = Stage::open(stage.link()).unwrap();
    assert_eq!(reading(&reopened, "/phase"), 57.75);
}
