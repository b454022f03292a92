//! `format-N.json` holds links that a release of that format wrote, and what it read on opening
//! them. A vessel there is its mL, its pH, what `fill` gives, and its curve.

use meniscus::link;
use meniscus::scenes::bench::layout::Layout;
use meniscus::stage::Stage;
use serde_json::{Value, json};

pub fn corpus() -> Vec<Value> {
    let files = [include_str!("format-1.json"), include_str!("format-2.json")];
    files
        .into_iter()
        .flat_map(|file| serde_json::from_str::<Vec<Value>>(file).unwrap())
        .collect()
}

/// As the corpus has it.
pub fn meaning(link: &str) -> Value {
    let mut stage = Stage::open(link).unwrap();
    assert_eq!(stage.take_messages(), [""; 0], "{link}");
    // The corpus lists those of format 1. `saved-links.txt` pins the defaults of later ones.
    let is_later = |name| {
        matches!(
            (stage.entry.id, name),
            (_, "scrub") | ("metaballs", "glass" | "refraction")
        )
    };
    let options: Vec<_> = (stage.options().iter())
        .filter(|(spec, _)| !is_later(spec.name))
        .map(|(_, value)| value.to_string())
        .collect();
    let (mut meaning, readings) = (json!({"options": options.join(" ")}), stage.readings());
    let parameters = link::read(stage.link()).unwrap().parameters;
    for name in ["camera", "painting"] {
        meaning[name] = link::last(&parameters, name).into();
    }
    for name in ["phase", "seconds", "picked", "onBenchMl"] {
        meaning[name] = readings[name].clone();
    }
    let Some(vessels) = readings["vessels"].as_array() else {
        return meaning;
    };
    let tilt: f64 = vessels
        .iter()
        .map(|vessel| vessel["tiltDegrees"].as_f64().unwrap())
        .sum();
    meaning["tilt"] = ((100.0 * tilt).round() / 100.0).into();
    meaning["open"] = readings["lab"].is_object().into();
    let mut lab_after = |action, args| {
        stage.act(action, args).unwrap();
        stage.readings()["lab"].take()
    };
    let lab = lab_after("laboratory", json!({"open": true}));
    for name in ["instructions", "instrument", "wavelengthNm"] {
        meaning[name] = lab[name].clone();
    }
    meaning["dispenser"] = lab["dispenser"]["title"].clone();
    meaning["questions"] = lab["unknowns"].as_array().unwrap().len().into();
    let rows = |list: &Value, row: fn(&Value) -> String| {
        Vec::from_iter(list.as_array().into_iter().flatten().map(row))
    };
    let layout = Layout::default();
    let vessels = layout.iter().map(|glass| {
        let lab = lab_after("pick", json!({"vessel": &*glass.id}));
        let points = rows(&lab["curve"]["points"], |point| {
            format!("{}:{}", point[0], point[1])
        });
        let filled = lab_after("fill", json!({"ml": 1}));
        let given = rows(&filled["vessel"]["given"], |row| {
            format!("{} {}", row[1], row[0]).replace('"', "")
        });
        let ml = (1e3 * lab["vessel"]["ml"].as_f64().unwrap()).round() / 1e3;
        format!(
            "{}|{}|{}|{}",
            json!(ml),
            lab["vessel"]["pH"],
            given.join(","),
            points.join(" ")
        )
    });
    meaning["vessels"] = vessels.collect();
    meaning
}

/// A pH that lies half way between two thousandths may go to either.
fn same(a: &Value, b: &Value) -> bool {
    let words = |value: &Value| {
        let text = value.to_string();
        Vec::from_iter(text.split(['|', ':', ' ', '"']).map(str::to_owned))
    };
    let is_near = |(a, b): (&String, &String)| match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(a), Ok(b)) => a == b || (a > 1.0 && (a - b).abs() < 0.0011),
        _ => a == b,
    };
    let (a, b) = (words(a), words(b));
    a.len() == b.len() && a.iter().zip(&b).all(is_near)
}

#[test]
fn every_recorded_link_opens_whole_and_is_whole_when_saved_again() {
    for recorded in corpus() {
        let link = recorded["link"].as_str().unwrap();
        for link in [link, Stage::open(link).unwrap().link()] {
            let found = meaning(link);
            for (name, then) in recorded
                .as_object()
                .unwrap()
                .iter()
                .filter(|(name, _)| *name != "link")
            {
                assert!(
                    same(then, &found[name]),
                    "{name} of {link}:\n{then}\n{}",
                    found[name]
                );
            }
        }
    }
}

#[test]
fn a_link_of_format_1_is_its_own_start_even_after_a_reload() {
    let mut stage = Stage::open("scene=bench&flask=10+HCl:0.1&picked=flask").unwrap();
    let opened = stage.link().to_owned();
    stage.act("empty", Value::Null).unwrap();
    let mut reloaded = Stage::open(stage.link()).unwrap();
    reloaded.act("reset", Value::Null).unwrap();
    assert_eq!(reloaded.link(), opened);
}
