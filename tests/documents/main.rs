//! What holds of every scene's document, over random sequences of commands.
#![cfg(not(target_arch = "wasm32"))]

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod secrets;

use commands::{Command, commands};
use meniscus::link;
use meniscus::scenes::bench::{Bench, picture::VesselPicture};
use meniscus::scenes::{
    AnyEditor, Document, Editable, Editor, Scene, cream::Cream, metaballs::Metaballs,
    xylophone::Xylophone,
};
use meniscus::stage::Stage;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::fmt::Debug;

fn open<S: Editable>(link: &str) -> Editor<S> {
    let mut editor = Editor::new(Stage::open(link).unwrap().options().clone());
    assert_eq!(editor.open(&link::read(link).unwrap().parameters), [""; 0]);
    editor
}

fn check<S: Editable<Document: Debug>>(id: &str, start: &str, commands: &[Command]) -> Editor<S> {
    let [mut hurried, mut watched] = [(); 2].map(|()| open::<S>(&format!("scene={id}&{start}")));
    let beginning = (hurried.scene.document(), hurried.link(id).to_owned());
    for command in commands {
        command.give(id, &mut hurried, false);
        command.give(id, &mut watched, true);
        // Frames would move the bench's chemistry on, so its time passes only by `wait`.
        for editor in [&mut hurried, &mut watched] {
            _ = editor.act("speed", &json!({"times": 0}));
        }
        for _ in (0..command.frames).filter(|_| !hurried.options().is_paused()) {
            watched.advance(0.1);
        }
        assert_eq!(
            watched.scene.document(),
            hurried.scene.document(),
            "frames changed a result"
        );
        let names = (Stage::open(&format!("scene={id}"))
            .unwrap()
            .entry
            .parameters)();
        // A vessel that is not on the opening bench has a number, and only attributes.
        for (name, _) in hurried.scene.document().parameters() {
            assert!(
                names.contains(&name) || name.ends_with(char::is_numeric),
                "the element has no property for {name}"
            );
        }
        let reopened = open::<S>(hurried.link(id));
        assert_eq!(reopened.scene.document(), hurried.scene.document());
        assert_eq!(reopened.link(id), hurried.link(id));
    }
    let end = (hurried.scene.document(), hurried.link(id).to_owned());
    for (action, (document, link)) in [("undo", beginning), ("redo", end)] {
        while hurried.act(action, &Value::Null).is_ok() {}
        assert_eq!(
            (hurried.scene.document(), hurried.link(id)),
            (document, &*link),
            "{action}"
        );
    }
    watched
}

proptest! {
    #![proptest_config(common::seeded(std::env::var("DOCUMENT_CASES").map_or(24, |count| count.parse().unwrap())))]

    #[test]
    fn the_bench_has_one_document_and_comes_to_show_it(
        start in "|lesson=weak-acid|lesson=beers-law|lesson=standardise",
        commands in commands(40),
    ) {
        let mut bench = check::<Bench>("bench", &start, &commands).scene;
        let is_still = (0..600).any(|_| {
            bench.advance(0.25);
            bench.animation.is_still()
        });
        prop_assert!(is_still);
        let (liquids, count) = (bench.document().liquids, bench.document().layout.len());
        let is_syringe = |vessel: &&VesselPicture| vessel.glass.kind.id == "gas-syringe";
        let others = bench.animation.picture().vessels.iter().filter(|vessel| !is_syringe(vessel));
        prop_assert_eq!(others.count(), count + usize::from(bench.document().is_lab_open && !bench.document().dispenser.is_dry()));
        for (vessel, contents) in liquids.vessels.iter().enumerate().take(count) {
            prop_assert_eq!(bench.animation.contents(vessel), contents);
        }
        let spilt: f64 = liquids.spills.iter().map(|spill| spill.volume).sum();
        prop_assert!((bench.animation.world().on_table().volume - spilt).abs() < 1e-15);
    }

    #[test]
    fn the_metaballs_have_one_document(start in "|time=3&count=4", commands in commands(30)) {
        check::<Metaballs>("metaballs", &start, &commands);
    }

    #[test]
    fn the_xylophone_has_one_document(start in "|phase=3", commands in commands(30)) {
        check::<Xylophone>("xylophone", &start, &commands);
    }

    #[test]
    fn the_cream_has_one_document(start in "|pigment=2", commands in commands(30)) {
        check::<Cream>("cream", &start, &commands);
    }
}
