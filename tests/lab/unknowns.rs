use crate::{FLASK, Room};
use serde_json::json;

/// A student's view of a link that a teacher made with 0.0737 M acid.
fn student() -> Room {
    let mut teacher = Room::open("lab&flask=0&picked=flask&dispenser=HCl:0.0737");
    teacher.dispense(1, 10.0);
    teacher.act("markUnknown", json!({}));
    teacher.reloaded()
}

fn assert_secret(room: &Room) {
    let labels: Vec<_> = room
        .shown()
        .picture()
        .vessels
        .iter()
        .map(|v| &v.label)
        .collect();
    let mut readings = room.read()["lab"].take();
    readings["vessel"]["spectrum"].take();
    let shown = format!("{} {readings} {labels:?}", room.link());
    assert!(!shown.contains("737") && !shown.contains("73.7"), "{shown}");
}

#[test]
fn an_unknown_shows_in_no_label_reading_or_link() {
    let mut room = student();
    assert_secret(&room);
    assert_eq!(
        room.shown().picture().vessels[FLASK]
            .label
            .as_ref()
            .unwrap()
            .strength,
        "? M"
    );
    room.act("dispenser", json!({"reagent": "NaOH"}));
    room.dispense(3, 1.0);
    assert_secret(&room);
    assert!(room.vessel()["species"].is_null() && room.vessel()["pH"].is_number());
    assert_eq!(
        room.reloaded().read()["lab"]["curve"],
        room.read()["lab"]["curve"]
    );
}

#[test]
fn what_is_poured_from_an_unknown_or_refilled_with_it_stays_hidden() {
    let mut room = student();
    room.act("pourInto", json!({"vessel": "clean-tube", "ml": 3}));
    assert_secret(&room);
    room.settle();
    room.act("empty", json!({}));
    room.act("fill", json!({"ml": 5}));
    for vessel in ["flask", "clean-tube"] {
        room.act("pick", json!({"vessel": vessel}));
        assert_secret(&room);
        assert_eq!(
            room.vessel()["given"],
            json!([["hydrochloric acid", "unknown"]])
        );
    }
}

#[test]
fn a_student_cannot_undo_or_mark_their_way_to_the_answer() {
    let mut room = student();
    room.refusal("undo", json!({}));
    assert!(room.refusal("markUnknown", json!({})).contains("already"));
}

#[test]
fn an_answer_is_right_within_two_percent_even_after_the_titration() {
    let mut room = student();
    room.act(
        "add",
        json!({"reagent": "NaOH", "molarity": 0.1, "ml": 7.4}),
    );
    for (answer, verdict) in [
        ("0,074", "Right"),
        ("72.5 mM", "Right"),
        ("0.072", "Not"),
        ("0.076", "Not"),
    ] {
        room.act("checkAnswer", json!({"molarity": answer}));
        let found = room.read()["lab"]["unknowns"][0]["verdict"].take();
        assert!(
            found.as_str().unwrap().starts_with(verdict),
            "{answer}: {found}"
        );
    }
}

/// Links are our stored format, so this text must go on meaning the same.
#[test]
fn a_sealed_link_from_the_first_release_opens() {
    let mut room = Room::open(
        "flask=*akdjpkmkgiopicccjlfimappiokdibfnnd&lab\
         &answers=*fknkoojeahahbfnfcagbcgamakohlmmaglcckiap",
    );
    let flask = room.shown().contents(FLASK);
    assert!(flask.is_unknown() && (flask.moles[0] - 0.737e-3).abs() < 1e-12);
    room.act("checkAnswer", json!({"molarity": 0.0737}));
    let verdict = &room.read()["lab"]["unknowns"][0]["verdict"];
    assert_eq!(verdict, "Right: 0.0737 M is within 2%.");
}

#[test]
fn teacher_and_student_are_told_that_the_answer_is_the_diluted_strength() {
    let mut room = Room::open("lab&flask=10 HCl:0.0737&picked=flask");
    room.act("add", json!({"reagent": "H2O", "ml": 1}));
    assert_eq!(
        room.vessel()["askable"],
        json!([["hydrochloric acid", "0.067 M"]])
    );
    room.act("markUnknown", json!({}));
    room.act("checkAnswer", json!({"molarity": "67 mM"}));
    let unknown = room.read()["lab"]["unknowns"][0].take();
    assert!(
        unknown["question"]
            .as_str()
            .unwrap()
            .contains("as handed out")
    );
    assert_eq!(unknown["verdict"], "Right: 0.067 M is within 2%.");
}

#[test]
fn removing_a_question_does_not_show_its_answer() {
    let mut room = student();
    room.act("removeQuestion", json!({}));
    assert_eq!(room.read()["lab"]["unknowns"], json!([]));
    assert_secret(&room);
}

#[test]
fn standards_of_other_strengths_stay_in_sight_beside_an_unknown() {
    let room = Room::open("lesson=beers-law");
    let vessels = room.read()["vessels"].take();
    let hidden: Vec<_> = (0..9)
        .filter(|&index| vessels[index]["unknown"] == true)
        .collect();
    assert_eq!(hidden, [5]);
}
