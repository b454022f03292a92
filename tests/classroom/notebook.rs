use crate::{Pupil, number};
use meniscus::scenes::bench::document::LESSONS;
use serde_json::{Value, json};

#[test]
fn the_line_is_that_of_least_squares_through_cells_as_they_are_typed() {
    let mut pupil = Pupil::of("buffer");
    // Anscombe's first set, whose line is y = 3.00 + 0.500 x, with an r² of 0.67.
    let rows = "10 8,04|8 6.95 mL|13 7.58|9 8.81|11 8.33|14 9.96|6 7.24|4 4.26|12 10.84|7 4.82|5 5.68|spilt ?";
    for (row, cells) in rows.split('|').enumerate() {
        for (column, text) in cells.splitn(2, ' ').enumerate() {
            pupil.act("note", json!({"row": row, "column": column, "text": text}));
        }
    }
    let fit = pupil.lab()["task"]["fit"].take();
    for (name, expected) in [("slope", 0.5), ("intercept", 3.0), ("rSquared", 0.667)] {
        assert!((number(&fit[name]) - expected).abs() < 0.001, "{fit}");
    }
}

#[test]
fn a_pupils_work_stays_in_the_fragment_and_outlives_a_reload_and_a_reset() {
    let mut pupil = Pupil::open("lesson=vinegar");
    let odd = "<b>=1+1; a&b%20 #滴";
    pupil
        .act("pupil", json!({"name": "  Ada   Lovelace "}))
        .act("step", json!({"step": 2}));
    pupil
        .act("addColumn", json!({"text": odd}))
        .act("note", json!({"row": 4, "column": 3, "text": odd}));
    pupil
        .act("answer", json!({"question": 3, "text": odd}))
        .add("H2O 5");
    let (query, _) = pupil.0.link().split_once('#').unwrap();
    assert_eq!(
        query.trim_end_matches(char::is_numeric),
        "scene=bench&format=2&packed="
    );

    let mut reloaded = Pupil::open(pupil.0.link());
    assert_eq!(reloaded.lab()["task"], pupil.lab()["task"]);
    let lab = reloaded.act("reset", Value::Null).lab();
    assert_eq!(
        (&lab["vessel"]["ml"], &lab["task"]["pupil"]),
        (&json!(120.0), &json!("Ada Lovelace"))
    );
    assert_eq!(
        [
            &lab["task"]["rows"][4][3],
            &lab["task"]["questions"][3]["answer"]
        ],
        [odd; 2]
    );
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let mut pupil = Pupil::of("vinegar");
    for (action, args, cause) in [
        ("pupil", json!({"name": "Bob"}), "Ada’s"),
        (
            "note",
            json!({"row": 500, "column": 0, "text": "1"}),
            "under 500",
        ),
        (
            "note",
            json!({"row": 0, "column": 3, "text": "1"}),
            "under 3",
        ),
        (
            "answer",
            json!({"question": 2, "text": "Perhaps"}),
            "not one of",
        ),
        ("worksheet", json!({"text": "shelf=HF"}), "no reagent"),
        (
            "worksheet",
            json!({"text": "range=beaker:HCl:0.2:0.1"}),
            "higher strength",
        ),
        (
            "worksheet",
            json!({"text": "ask=Why&answer=lots"}),
            "not a number",
        ),
    ] {
        let reason = pupil.0.act(action, args).unwrap_err().to_string();
        assert!(reason.contains(cause), "{reason}");
    }
    let asked = pupil
        .act("answer", json!({"question": 0, "text": "1,500"}))
        .lab();
    assert!(asked["task"]["questions"][0]["fault"].is_string());
}

#[test]
fn no_reading_gives_a_pupil_an_answer() {
    for lesson in LESSONS.iter().filter(|lesson| lesson.guided) {
        let lab = Pupil::of(lesson.id).lab();
        assert_eq!(lab["draft"], Value::Null);
        assert!(
            lab["task"]["questions"]
                .as_array()
                .unwrap()
                .iter()
                .all(|asked| asked["answer"] == "")
        );
    }
    assert!(LESSONS.iter().filter(|lesson| lesson.guided).count() >= 20);
}
