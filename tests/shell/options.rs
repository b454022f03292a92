use crate::toy::toy;
use meniscus::link;
use meniscus::options::{Kind, Value};
use meniscus::scenes::SCENES;
use meniscus::stage::{COMMON_OPTIONS, Stage};

/// The link after loading one parameter, less its scene, and the notices about it.
fn loaded(name: &str, text: &str) -> (String, String) {
    let mut stage = toy();
    stage.load(name, Some(text));
    let query = stage.link().replace("scene=toy&format=2", "");
    (
        query.trim_start_matches('&').into(),
        stage.take_messages().join(" "),
    )
}

#[test]
fn values_as_people_type_them_give_the_clean_result_with_no_notice() {
    for (name, text, clean) in [
        ("depth", " 0,5 ", "depth=0.5"),
        ("DEPTH", "2.5 MM", "depth=2.5"),
        ("depth", "−2", "depth=-2"),
        ("depth", "-0", "depth=0"),
        ("depth", "0,125", "depth=0.125"),
        ("depth", "1e3", "depth=1000"),
        ("tint", "Teal", "tint=008080"),
        ("tint", "F80", "tint=ff8800"),
        ("tint", "#ff880080", "tint=ff880080"),
        ("tint", "rgb(255 0 0)", "tint=ff0000"),
        ("tint", "hsl(120, 100%, 50%)", "tint=00ff00"),
        ("tint", "transparent", "tint=00000000"),
        ("shape", "Long Neck", "shape=long-neck"),
        ("moving", "", "moving=true"),
        ("moving", "OFF", ""),
        ("utm_source", "letter", ""),
    ] {
        assert_eq!(
            loaded(name, text),
            (clean.into(), String::new()),
            "{name}={text}"
        );
    }
}

#[test]
fn a_value_that_is_clamped_or_unreadable_gets_a_notice_that_names_its_option() {
    for (name, text, clean) in [
        ("depth", "1e9", "depth=5000"),
        ("fps", "2.6", "fps=3"),
        ("depth", "deep", ""),
        ("depth", "NaN", ""),
        ("depth", "1e999", ""),
        ("depth", "1,500", ""),
        ("tint", "url(x)", ""),
        ("shape", "square", ""),
        ("moving", "perhaps", ""),
    ] {
        let (query, notice) = loaded(name, text);
        assert_eq!(query, clean, "{name}={text}");
        assert!(notice.starts_with(name), "{name}={text}: {notice}");
    }
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut stage = toy();
    for (name, text) in [("tint", "plaid"), ("dpeth", "2")] {
        let refusal = stage.set([("depth", "3"), (name, text)]).unwrap_err();
        assert!(refusal.0.contains(name), "{refusal}");
        assert_eq!(stage.link(), "scene=toy&format=2");
    }
}

#[test]
fn a_preset_changes_the_look_and_nothing_else() {
    let mut stage = toy();
    stage
        .set([("depth", "3"), ("fps", "30"), ("paused", "true")])
        .unwrap();
    stage.preset(Some("deep SEA")).unwrap();
    assert_eq!(
        stage.link(),
        "scene=toy&format=2&depth=40&fps=30&tint=000080&paused=true"
    );
    assert!(stage.preset(Some("Shallows")).is_err());
    stage.preset(None).unwrap();
    assert_eq!(stage.link(), "scene=toy&format=2&paused=true");

    for (scene, kept) in [
        ("metaballs", "fps=30"),
        ("xylophone", "tuning=minor&root=D&octave=3&timbre=wood"),
        ("bench", "slow-motion=4"),
    ] {
        let mut stage = Stage::open(&format!("scene={scene}&{kept}")).unwrap();
        for preset in stage.entry.presets {
            stage.preset(Some(preset.name)).unwrap();
            stage.shuffle(&mut || 0.7);
            assert!(stage.link().contains(kept), "{}", stage.link());
        }
    }
}

#[test]
fn shuffling_spans_the_good_range_and_leaves_what_no_preset_sets() {
    let mut depths = Vec::new();
    for share in (0..40).map(|step| f64::from(step) / 40.0) {
        let mut stage = toy();
        stage.set([("fps", "30")]).unwrap();
        stage.shuffle(&mut || share);
        assert_eq!(stage.options().number("fps"), 30.0);
        let unturned = stage.options().value("tint") == Some(Value::Color([0, 0, 128, 255]));
        assert_eq!(unturned, share == 0.0);
        depths.push(stage.options().number("depth"));
    }
    depths.dedup();
    assert_eq!(depths, [0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
}

#[test]
fn every_option_table_is_sound() {
    let taken = "scene preset format packed start view backend controls poster query site id class style slot part role hidden title";
    for entry in SCENES {
        let mut names: Vec<_> = taken.split(' ').collect();
        for spec in entry.options.iter().chain(&COMMON_OPTIONS) {
            let place = format!("{}: {}", entry.id, spec.name);
            assert!(!names.contains(&spec.name), "{place} is taken");
            names.push(spec.name);
            let default = spec.default_value();
            assert_eq!(
                spec.read(&default.to_string()),
                Ok((default, None)),
                "{place}"
            );
            assert!(spec.description.ends_with('.'), "{place}");
            let (range, good) = match spec.kind {
                Kind::Number { range, good, .. } => (range, good),
                Kind::Count { range, good, .. } => (range.map(f64::from), good.map(f64::from)),
                _ => continue,
            };
            assert!(
                [range[0], good[0], good[1], range[1]].is_sorted(),
                "{place}"
            );
        }
    }
}

#[test]
fn every_preset_reads_as_written() {
    for entry in SCENES {
        for preset in entry.presets {
            let mut stage = Stage::new(entry);
            let parameters = link::decode(preset.query);
            (stage.set(parameters.iter().map(|(name, text)| (&**name, &**text)))).unwrap();
            assert_eq!(stage.take_messages(), [""; 0], "{}", preset.name);
        }
    }
}

#[test]
fn the_parameter_preset_lies_under_the_other_options_wherever_it_stands() {
    let mut stage = Stage::open("scene=metaballs&count=3&preset=LAVA").unwrap();
    let seen = |stage: &Stage| ["count", "seed"].map(|name| stage.options().number(name));
    assert_eq!(seen(&stage), [3.0, 12.0]);
    stage.load("count", None);
    assert_eq!(seen(&stage), [6.0, 12.0]);
    stage.load("preset", Some("jelly"));
    assert!(stage.take_messages()[0].starts_with("preset: “jelly” is not one of Ember"));
    stage.load("preset", None);
    assert_eq!(stage.link(), "scene=metaballs&format=2");
}
