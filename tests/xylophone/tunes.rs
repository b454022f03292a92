//! Recording, keeping and playing back.

use crate::{open, press, reading, wait};
use meniscus::sound::Note;
use meniscus::stage::Stage;
use serde_json::{Value, json};

/// Plays to the end in frames of uneven length. Gives each note with the second at which it is heard.
fn listen(stage: &mut Stage, mut each_frame: impl FnMut(&Stage)) -> Vec<(f64, Note)> {
    stage.take_notes();
    stage.act("play", Value::Null).unwrap();
    let (mut heard, mut now) = (Vec::new(), 0.0);
    for seconds in [0.016, 0.034, 0.007, 0.05].into_iter().cycle() {
        stage.advance(seconds);
        let notes = stage.take_notes();
        if !notes.is_empty() {
            each_frame(stage);
        }
        heard.extend(
            notes
                .into_iter()
                .map(|note| (now + f64::from(note.delay), note)),
        );
        now += seconds;
        if stage.readings()["playing"] == false {
            break;
        }
    }
    heard
}

#[test]
fn two_hundred_notes_reopen_from_under_2_kb_in_time() {
    let mut stage = open("");
    let mut seed = 1u32;
    let mut random = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(seed >> 8) / f64::from(1 << 24)
    };
    stage.set_clock(1000.0);
    stage.act("record", json!({"on": true})).unwrap();
    let (mut played, mut now) = (Vec::new(), 0.0);
    for _ in 0..200 {
        now += 0.9 * random();
        stage.set_clock(1000.0 + now);
        let strike = json!({"bar": (64.0 * random()).floor(), "strength": random()});
        stage.act("strike", strike).unwrap();
        played.push((now, stage.take_notes()[0]));
    }
    stage.act("record", json!({"on": false})).unwrap();
    let link = stage.link().to_owned();
    println!("{} bytes", link.len());
    assert!(link.len() < 1800, "{}", link.len());

    let mut reopened = Stage::open(&link).unwrap();
    let heard = listen(&mut reopened, |_| {});
    assert_eq!(heard.len(), 200);
    for ((then, struck), (again, note)) in played.iter().zip(&heard) {
        assert!((then - again).abs() < 0.001, "{then} and {again}");
        assert_eq!(struck.hz, note.hz);
        assert!((struck.strength - note.strength).abs() < 0.006);
    }
    assert_eq!(reopened.link(), link, "playing is no change");
}

#[test]
fn the_helix_has_each_note_in_view_when_it_is_struck() {
    let mut stage = open("tune=900:0:70,600:40:70,600:12:70,600:63:70");
    let heard = listen(&mut stage, |stage| {
        let place = reading(stage, "/lastNote/bar") - 21.0 + reading(stage, "/phase");
        assert!(
            ((place + 32.0).rem_euclid(64.0) - 32.0).abs() < 7.0,
            "{place}"
        );
    });
    assert_eq!(heard.len(), 4);
    wait(&mut stage, 3.0);
    assert_eq!(reading(&stage, "/phase"), 0.0);
}

#[test]
fn a_named_tune_has_its_melody_in_any_tuning_that_holds_it() {
    // G C E C E, with C5 at 523.25 Hz.
    let opening = [783.99, 1046.5, 1318.51, 1046.5, 1318.51];
    for tuning in ["pentatonic", "major", "chromatic"] {
        let mut stage = open(&format!("tune=Amazing+Grace&tuning={tuning}"));
        for ((_, note), hz) in listen(&mut stage, |_| {}).iter().zip(opening) {
            assert!((note.hz - hz).abs() < 0.1, "{tuning}: {}", note.hz);
        }
    }
    for (tune, notes) in [
        ("ripples", 56),
        ("auld-lang-syne", 28),
        ("jasmine-flower", 40),
    ] {
        assert_eq!(
            listen(&mut open(&format!("tune={tune}")), |_| {}).len(),
            notes
        );
    }
}

#[test]
fn an_empty_recording_keeps_the_tune_and_undo_brings_back_one_that_was_replaced() {
    let mut stage = open("tune=100:5:70,100:6:70");
    let record = |stage: &mut Stage, on| stage.act("record", json!({"on": on})).unwrap();
    record(&mut stage, true);
    record(&mut stage, false);
    assert_eq!(reading(&stage, "/notes"), 2.0);
    record(&mut stage, true);
    press(&mut stage, "g", "KeyG");
    record(&mut stage, false);
    assert_eq!(reading(&stage, "/notes"), 1.0);
    stage.act("undo", Value::Null).unwrap();
    assert_eq!(reading(&stage, "/notes"), 2.0);
}

#[test]
fn a_bad_tune_is_named_and_left_out() {
    let long = "1:1:1,".repeat(5001);
    for (tune, reason) in [
        ("1:64:70", "1:64:70"),
        ("1:2", "such as 250:21:70"),
        ("yankee-doodle", "ripples"),
        (&long, "more than 5000 notes"),
    ] {
        let mut stage = open("");
        stage.load("tune", Some(tune));
        assert!(stage.take_messages()[0].contains(reason), "{reason}");
        let refusal = stage.act("play", Value::Null).unwrap_err();
        assert!(refusal.0.contains("no tune"));
    }
}

#[test]
fn it_is_in_tune_after_a_reset() {
    let mut stage = open("");
    stage.act("reset", Value::Null).unwrap();
    press(&mut stage, "g", "KeyG");
    assert_eq!(stage.take_notes()[0].hz, 880.0);
}
