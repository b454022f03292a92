//! An unknown's concentration, and the amounts that it was made from, show nowhere.

use crate::commands::commands;
use crate::{common, open};
use meniscus::link;
use meniscus::scenes::bench::{Bench, layout::Layout};
use meniscus::scenes::{AnyEditor, Editor};
use meniscus::stage::Stage;
use proptest::prelude::*;
use serde_json::{Value, json};

/// The teacher's strength and dose. No other number on the bench has these digits.
const SECRETS: [&str; 3] = ["0.0737", "73.7 mM", "4.917"];

/// Every word and number that a student could come by. The CSV files are `curve` and `spectrum`.
fn everything_shown(editor: &mut Editor<Bench>) -> String {
    let parameters = link::read(editor.link("bench")).unwrap().parameters;
    let mut shown = format!("{parameters:?} {:?}", editor.scene_mut().take_messages());
    for vessel in &editor.scene.animation.picture().vessels {
        shown += &format!("{:?}", vessel.label);
    }
    // A student can give any value of the link any other name.
    for (_, value) in parameters.iter().filter(|(_, value)| value.contains('*')) {
        for name in [
            "flask",
            "answers",
            "curve-flask",
            "dispenser",
            "refill-flask",
            "start",
        ] {
            let renamed = link::encode(&vec![(name.to_owned(), value.clone())]);
            shown += &Stage::open(&renamed).unwrap().take_messages().concat();
        }
    }
    let mut student = open::<Bench>(editor.link("bench"));
    for _ in 0..2 {
        student.act("laboratory", &json!({"open": true})).unwrap();
        for glass in Layout::default().iter() {
            student.act("pick", &json!({"vessel": &*glass.id})).unwrap();
            for (action, args) in [("tap", json!({})), ("fill", json!({"ml": 1}))] {
                student.act(action, &args).unwrap();
                let mut lab = student.read(true)["lab"].take();
                // A spectrophotometer's reading may have any digits.
                lab["vessel"]["spectrum"].take();
                shown += &lab.to_string();
            }
        }
        student.act("reset", &Value::Null).unwrap();
    }
    shown
}

proptest! {
    #![proptest_config(common::seeded(40))]

    #[test]
    fn nothing_shows_how_an_unknown_was_made(
        vessels in Just(vec!["tube-1", "tube-2", "clean-tube", "beaker", "flask"]).prop_shuffle(),
        pours in prop::collection::vec(prop_oneof![Just(1.0), 0.3..0.9], 0..3),
        water_ml in prop_oneof![Just(0.0), 0.1..3.0],
        reloads: bool,
        later in commands(8),
    ) {
        let mut teacher = open::<Bench>("lab&dispenser=HCl:0.0737");
        for vessel in vessels.iter().rev() {
            teacher.act("pick", &json!({"vessel": vessel})).unwrap();
            teacher.act("empty", &Value::Null).unwrap();
        }
        let mut ml = 4.917;
        teacher.act("dispense", &json!({"ml": ml})).unwrap();
        for (share, vessel) in pours.iter().zip(&vessels[1..]) {
            ml *= share;
            teacher.act("pourInto", &json!({"vessel": vessel, "ml": ml})).unwrap();
            teacher.act("pick", &json!({"vessel": vessel})).unwrap();
        }
        teacher.act("add", &json!({"reagent": "H2O", "ml": water_ml})).unwrap();
        // How much there is of it can be seen through the glass.
        teacher.act("fill", &json!({"ml": 5})).unwrap();
        if reloads {
            teacher = open(&teacher.link("bench").replacen('#', "&start=here#", 1));
        }
        let before = everything_shown(&mut teacher);
        prop_assert!(before.contains(SECRETS[0]), "the check can see a leak");

        teacher.act("markUnknown", &Value::Null).unwrap();
        let answer = format!("{:.5}", 0.0737 * ml / (ml + water_ml));
        let mut student = open::<Bench>(teacher.link("bench"));
        for command in later {
            let names = "pick fill empty add share pourInto pour dispense rinse markUnknown reset undo";
            command.give_one_of(names, &mut student, false);
            student.scene.animation.advance(f64::from(command.frames) / 10.0);
        }
        for editor in [&mut teacher, &mut student] {
            let shown = everything_shown(editor);
            for secret in SECRETS.into_iter().chain([&*answer]) {
                let at = shown.find(secret).map(|at| &shown[shown.floor_char_boundary(at.saturating_sub(80))..at]);
                prop_assert_eq!(at, None, "{}", secret);
            }
        }
    }
}
