use crate::{Pupil, number};
use meniscus::scenes::bench::marking::{mark, replay};
use serde_json::{Value, json};

/// The link of a lesson that a teacher has written, with the right answer in it `times` over.
fn written(times: u32) -> String {
    let mut teacher = Pupil::open("lab&picked=flask&flask=10+HCl:0.1");
    let sheet = format!(
        "title=Acid&step=Read+the+pH.&shelf=NaOH:0.1&tools=ph&range=flask:HCl:0,001:5+mM\
        &ask=How+strong?&unit=mol/L&answer={times}&times=flask:HCl&within=10%25&ask=Is+it+acid?&right=Yes&choice=No&ask=Why?"
    );
    teacher
        .act("markUnknown", Value::Null)
        .act("worksheet", json!({"text": sheet}));
    assert_eq!(teacher.lab()["task"], Value::Null);
    teacher.0.link().replace("&edit=true", "")
}

fn done(lesson: &str, name: &str, error: f64) -> Pupil {
    let mut pupil = Pupil::open(lesson);
    let molarity = 10f64.powf(-pupil.act("pupil", json!({"name": name})).ph());
    pupil.act("answer", json!({"question": 0, "text": format!("{:.4} mM", 1e3 * molarity * error).replace('.', ",")}));
    pupil.act("answer", json!({"question": 1, "text": "yes"}));
    pupil
}

#[test]
fn each_pupil_has_their_own_unknown_and_is_marked_against_it() {
    let lesson = written(1);
    let pupils =
        [("Ada", 1.0), ("Bob", 1.5), ("7", 1.0)].map(|(name, error)| done(&lesson, name, error));
    let marks = mark(&lesson, &pupils.each_ref().map(Pupil::hand_in)).unwrap();
    assert_eq!(
        Vec::from_iter(marks.rows.iter().map(|row| (row.mark, row.out_of))),
        [(2, 2), (1, 2), (2, 2)]
    );
    let [a, b, c] = pupils.each_ref().map(Pupil::ph);
    assert!(a != b && b != c && a != c);
    assert_eq!(done(&lesson, " ADA ", 1.0).ph(), a);
}

#[test]
fn unknowns_are_spread_evenly_over_their_range() {
    let setup = meniscus::scenes::bench::document::Lesson::called("vinegar")
        .unwrap()
        .setup();
    let mut fifths = [0; 5];
    for pupil in 1..=1000 {
        let strength = setup
            .strength_for("beaker:CH3COOH", &pupil.to_string())
            .unwrap();
        fifths[(((strength - 0.06) / 0.01) as usize).min(4)] += 1;
    }
    assert!(
        fifths.iter().all(|count| (160..240).contains(count)),
        "{fifths:?}"
    );
}

#[test]
fn a_damaged_repeated_or_foreign_hand_in_is_named_and_the_rest_are_marked() {
    let lesson = written(1);
    let mut ada = done(&lesson, "Ada", 2.0);
    let first = ada.hand_in();
    let second = ada
        .add("NaOH 1")
        .act("answer", json!({"question": 2, "text": "Because."}))
        .hand_in();
    let bob = done(&lesson, "Bob", 1.0).hand_in();
    // One who has changed the right answer in their own copy of the lesson.
    let cheat = done(&written(2), "Cy", 2.0).hand_in();
    let hand_ins = [
        first,
        bob[..bob.len() - 9].into(),
        second,
        cheat,
        "https://example.org".into(),
        bob + ".",
    ];
    let marks = mark(&lesson, &hand_ins).unwrap();
    assert_eq!(
        Vec::from_iter(marks.rows.iter().map(|row| (row.index, &*row.pupil))),
        [(2, "Ada"), (5, "Bob")]
    );
    let causes = [
        (1, "Bob is damaged"),
        (0, "Ada handed in more"),
        (3, "Cy is of another"),
        (4, "not a hand-in"),
    ];
    assert_eq!(marks.faults.len(), causes.len());
    for ((index, fault), (expected, cause)) in marks.faults.iter().zip(causes) {
        assert!(
            *index == expected && fault.contains(cause),
            "{index}: {fault}"
        );
    }
    assert!(
        mark("", &hand_ins)
            .unwrap_err()
            .to_string()
            .contains("Paste the link")
    );
}

#[test]
fn a_replay_ends_with_the_pupils_bench_and_notebook() {
    let mut pupil = Pupil::of("magnesium");
    pupil
        .add("HCl:2 30")
        .act("undo", Value::Null)
        .act("reset", Value::Null)
        .add("HCl:1 50, Mg 0.05g");
    pupil
        .act("timer", json!({"running": true}))
        .act("speed", json!({"times": 10}));
    (0..90).for_each(|_| pupil.0.advance(1.0 / 30.0));
    pupil
        .act("note", json!({"row": 0, "column": 1, "text": "1"}))
        .act("note", json!({"row": 0, "column": 1, "text": "14"}));
    let work = replay("", &pupil.hand_in()).unwrap();
    let mut again = Pupil::open(&work.query);
    for command in work.commands {
        again.act(&command.name, command.args);
    }
    let [then, now] = [pupil, again].map(|pupil| pupil.lab());
    assert_eq!(
        (&now["task"]["rows"], &now["apparatus"]["clockSeconds"]),
        (&json!([["", "14"]]), &json!(30.0))
    );
    let [then, now] = [then, now].map(|lab| number(&lab["vessel"]["gasMl"]));
    assert!(
        then > 10.0 && (now / then - 1.0).abs() < 1e-3,
        "{now} of {then}"
    );
}
