use crate::assert_reopens;
use meniscus::link;
use meniscus::options::{Kind, Spec};
use meniscus::scenes::SCENES;
use meniscus::stage::Stage;
use proptest::prelude::*;

/// A value for `spec`, anywhere in its range and not on its steps.
fn value_of(spec: &Spec, random: u32) -> String {
    let share = f64::from(random) / f64::from(u32::MAX);
    match spec.kind {
        Kind::Number {
            range: [low, high], ..
        } => (low + share * (high - low)).min(high).to_string(),
        Kind::Count {
            range: [low, high], ..
        } => (low + random % (high - low + 1)).to_string(),
        Kind::Color { .. } => format!("#{random:08x}"),
        Kind::Choice { choices } => choices[random as usize % choices.len()].into(),
        Kind::Switch { .. } => (share > 0.5).to_string(),
    }
}

fn values(stage: &Stage) -> Vec<meniscus::options::Value> {
    stage.options().iter().map(|(_, value)| value).collect()
}

proptest! {
    #![proptest_config(crate::common::seeded(64))]

    #[test]
    fn link_to_state_to_link_is_the_identity(randoms in prop::collection::vec(any::<u32>(), 64)) {
        for entry in SCENES {
            let mut stage = Stage::new(entry);
            for (spec, &random) in entry.options.iter().zip(&randoms) {
                stage.set([(spec.name, &*value_of(spec, random))]).unwrap();
            }
            prop_assert_eq!(values(&Stage::open(stage.link()).unwrap()), values(&stage));
            assert_reopens(stage.link());
        }
    }

    #[test]
    fn any_text_opens_as_some_state(query in "\\PC{0,200}") {
        assert_reopens(&query);
    }

    #[test]
    fn hostile_values_open_as_some_state(
        texts in prop::collection::vec(
            "[-+0-9.,eE]{0,12}|NaN|-?inf|1e308|<script>|%[0-9A-F]{2}|(rgb|oklch|color)\\([-0-9e%,/ a-z]{0,20}\\)|\\PC{0,12}",
            64,
        )
    ) {
        for entry in SCENES {
            let pairs = entry.options.iter().zip(&texts).map(|(spec, text)| format!("&{}={text}", spec.name));
            assert_reopens(&format!("scene={}{}", entry.id, pairs.collect::<String>()));
        }
    }
}

#[test]
fn names_are_read_in_any_case_and_order_and_the_last_one_wins() {
    let typed = "?COUNT=9&fbclid=x&+Count+=3&%20Scene=%20MetaBalls";
    let mut stage = Stage::open(typed).unwrap();
    assert_eq!(stage.link(), "scene=metaballs&format=2&count=3");
    assert_eq!(stage.take_messages(), [""; 0]);
}

#[test]
fn an_unknown_scene_opens_the_first_with_a_notice() {
    let mut stage = Stage::open("scene=volcano").unwrap();
    assert_eq!(stage.entry.id, SCENES[0].id);
    assert!(stage.take_messages()[0].starts_with("scene: “volcano”"));
}

#[test]
fn a_link_past_a_limit_is_refused() {
    assert!(Stage::open(&"x".repeat(16_000)).is_ok());
    for (link, limit) in [
        ("x".repeat(16_001), "16 kB"),
        (format!("a#{}", "x".repeat(2_000_000)), "2 MB"),
    ] {
        let refusal = link::read(&link).err().unwrap();
        assert!(refusal.0.contains(limit), "{refusal}");
    }
}

#[test]
fn a_link_opens_whole_from_html_and_from_the_end_of_a_sentence() {
    let mut lesson = Stage::open("lesson=beers-law").unwrap();
    lesson
        .act("dispense", serde_json::json!({"ml": 1}))
        .unwrap();
    for link in [
        lesson.link(),
        "scene=metaballs&count=3&body=teal",
        "scene=metaballs&body=rgb(1+2+3)",
        "scene=metaballs&count=3&paused",
        "picked=flask&flask=10+HCl:0.1",
        "count=3&scene=Meta-balls",
    ] {
        let expected = Stage::open(link).unwrap();
        let escaped = link.replace('&', "&amp;");
        let ended = [".", ")", ").", ",", "\">", "#top"].map(|end| format!("{link}{end}"));
        for arrived in ended
            .into_iter()
            .chain([escaped.replace('&', "&amp;"), escaped])
        {
            let mut stage = Stage::open(&arrived).unwrap();
            assert_eq!(stage.link(), expected.link(), "{arrived}");
            assert_eq!(stage.take_messages(), [""; 0], "{arrived}");
        }
    }
    let prose = Stage::open("lab&instructions=Find+it+(twice).").unwrap();
    assert_eq!(prose.readings()["lab"]["instructions"], "Find it (twice).");
    let attribute = Stage::open("scene=metaballs&body=#ff0000&count=3").unwrap();
    assert!(attribute.link().ends_with("&body=ff0000&count=3"));
}

#[test]
fn a_later_format_opens_with_a_notice() {
    let mut stage = Stage::open("scene=metaballs&format=3&count=3").unwrap();
    assert!(stage.take_messages()[0].contains("later release"));
    assert_eq!(stage.options().number("count"), 3.0);
}

#[test]
fn saved_links_keep_their_meaning_and_pin_every_default() {
    let saved = include_str!("saved-links.txt");
    let lines = |kind| {
        saved
            .lines()
            .filter_map(move |line| line.strip_prefix(kind))
    };
    for (link, meaning) in lines("link  ").zip(lines("means ")) {
        let mut stage = Stage::open(link).unwrap();
        let written = stage
            .link()
            .replace("&format=2", "")
            .replace("&start=here", "");
        assert_eq!(written, meaning);
        assert_eq!(stage.take_messages(), [""; 0], "{link}");
    }
    for entry in SCENES {
        let own = format!("scene={}&", entry.id);
        let pinned: String = lines("link  ")
            .filter(|link| link.starts_with(&own))
            .collect();
        for spec in entry.options {
            let name = spec.name;
            assert!(
                pinned.contains(&format!("&{name}=")),
                "{own}{name} has no saved link"
            );
        }
    }
}

#[test]
fn a_puddle_that_grows_past_a_litre_reopens_as_it_was() {
    let pour = "scene=bench&beaker=50&picked=flask&over=beaker&tilt=110";
    for ml in ["999", "1000", "1e300"] {
        crate::assert_reopens(&format!("{pour}&spilt-beaker={ml}"));
    }
}
