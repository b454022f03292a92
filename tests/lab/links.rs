use crate::Room;
use serde_json::json;

#[test]
fn the_opening_bench_needs_no_parameters_and_has_no_laboratory() {
    let room = Room::open("");
    assert_eq!(room.link(), "");
    assert!(room.read()["lab"].is_null());
}

#[test]
fn a_reload_keeps_the_bench_and_the_curve_and_the_titration_carries_on() {
    let mut room = Room::open("lesson=weak-acid");
    room.dispense(9, 1.0);
    room.act("add", json!({"reagent": "water", "ml": 1.5}));
    room.dispense(19, 0.05);
    let mut reloaded = room.reloaded();
    assert_eq!(reloaded.link(), room.link());
    for room in [&mut room, &mut reloaded] {
        room.dispense(2, 0.05);
    }
    let (before, after) = (&room.read()["lab"], &reloaded.read()["lab"]);
    for part in ["curve", "dispenser", "instructions"] {
        assert_eq!(after[part], before[part]);
    }
    assert_eq!(after["curve"]["points"].as_array().unwrap().len(), 31);
}

/// Links are our stored format, so this text must go on meaning the same.
#[test]
fn a_teachers_link_from_the_first_release_opens() {
    let room = Room::open(
        "flask=12+HCl:0.0833333333+NaOH:0.0166666667&picked=flask&lab=true&dispenser=NaOH:0.1\
         &instrument=species&instructions=Find+%3Cb%3Ethe+end%3C%2Fb%3E\
         &curve-flask=10+HCl:0.1_NaOH:0.1_2x1",
    );
    let lab = &room.read()["lab"];
    assert_eq!(lab["instructions"], "Find <b>the end</b>");
    assert_eq!(
        (&lab["instrument"], &lab["dispenser"]["totalMl"]),
        (&json!("species"), &json!(2.0))
    );
    assert_eq!(lab["curve"]["points"][0], json!([0.0, 1.107, false]));
}

#[test]
fn a_damaged_parameter_is_refused_with_the_reason() {
    for (query, words) in [
        ("curve-flask=10_NaOH:0.1", "not a titration curve"),
        ("curve-flask=10_NaOH:0.1_999999999x0.001", "at most 5000"),
        ("curve-flask=10_NaOH:0.1_40x1", "do not fit"),
        ("curve-flask=10_NaOH:0.1_1x-1", "do not fit"),
        ("dispenser=NaOH:60", "0 to 6"),
        ("flask=*abcdefghijklmnop", "damaged"),
        ("answers=flask:HCl:0.1", "not a sealed answer"),
        ("lesson=", "not one of"),
    ] {
        let reason = Room::try_open(query).err().unwrap().to_string();
        assert!(reason.contains(words), "{query}: {reason}");
    }
}

#[test]
fn a_reload_changes_no_reading() {
    let mut room = Room::open("lab&picked=flask&flask=0");
    room.act("add", json!({"reagent": "HCl", "molarity": 0.07, "ml": 7}));
    room.act("add", json!({"reagent": "H2O", "ml": 3}));
    room.act("wavelength", json!({"nm": "641 nm"}));
    assert_eq!(room.vessel()["given"][0][1], "0.049 M");
    let [mut before, after] = [&room, &room.reloaded()].map(|room| room.read()["lab"].take());
    before["canUndo"] = false.into();
    assert_eq!((&after, &after["wavelengthNm"]), (&before, &json!(642)));
}

#[test]
fn a_strength_is_read_with_its_unit_wherever_it_is_typed() {
    let expected = "clean-tube=2+HCl:0.005&picked=clean-tube&dispenser=HCl:0.005";
    for text in ["0,005", "0.005M", "5mM", "5mmol/L", "5000µM", "5000μM"] {
        let linked = Room::open(&expected.replace("0.005", text));
        let mut acted = Room::open("picked=clean-tube");
        for action in ["add", "dispenser", "clearCurve"] {
            acted.act(action, json!({"reagent": "HCl", "molarity": text, "ml": 2}));
        }
        assert_eq!([linked.link(), acted.link()], [expected; 2], "{text}");
    }
    let mut room = Room::open("dispenser=NH3");
    assert_eq!(room.link(), "dispenser=NH3:1");
    for (molarity, words) in [(json!("1,000 mM"), "1.000 or 1000"), (json!(null), "given")] {
        let args = json!({"reagent": "HCl", "molarity": molarity, "ml": 1});
        assert!(room.refusal("add", args).contains(words));
    }
}
