use glam::Vec2;
use meniscus::chemistry::Reagent;
use meniscus::link::{self, MAX_UNPACKED_BYTES};
use meniscus::scenes::bench::layout::Layout;
use meniscus::scenes::{Input, Phase, Pointer};
use meniscus::stage::Stage;
use serde_json::json;

/// Every vessel holds every reagent and has a curve, under the longest instructions.
fn longest_lesson() -> Stage {
    let mut stage = Stage::open("lesson=beers-law").unwrap();
    let text: String = (0..1000)
        .filter_map(|index| char::from_u32(0x2_0000 + index * 37))
        .collect();
    stage.act("instructions", json!({"text": text})).unwrap();
    for glass in Layout::default().iter() {
        stage.act("pick", json!({"vessel": &*glass.id})).unwrap();
        stage.act("fill", json!({"ml": 1})).unwrap();
        for (index, reagent) in Reagent::ALL
            .into_iter()
            .filter(|reagent| !reagent.is_lump())
            .chain([Reagent::called("NH3"); 150])
            .enumerate()
        {
            let ml = 0.01 + index as f64 / 1e5;
            stage
                .act(
                    "add",
                    json!({"reagent": reagent.id(), "molarity": 0.007, "ml": ml}),
                )
                .unwrap();
        }
    }
    stage
}

#[test]
fn the_host_is_sent_under_1500_bytes_and_nothing_is_dropped() {
    let mut stage = longest_lesson();
    let (query, _) = stage.link().split_once('#').unwrap();
    assert!(
        query.len() <= 1500 && query.contains("&picked=flask"),
        "{query}"
    );
    let mut reopened = Stage::open(stage.link()).unwrap();
    for glass in Layout::default().iter() {
        let [before, after] = [&mut stage, &mut reopened].map(|stage| {
            stage.act("pick", json!({"vessel": &*glass.id})).unwrap();
            stage.readings()["lab"].take()
        });
        assert_eq!(before, after);
        assert_eq!(after["curve"]["points"].as_array().unwrap().len(), 151);
    }
}

#[test]
fn a_fragment_that_is_cut_short_or_damaged_says_so_and_the_rest_opens() {
    let whole = Stage::open("lesson=weak-acid").unwrap().link().to_owned();
    let hash = whole.find('#').unwrap();
    let cut = (hash..whole.len() - 1).map(|end| (whole[..end].to_owned(), "cut short"));
    let damaged = (hash + 1..whole.len() - 2).map(|at| {
        let other = if &whole[at..=at] == "A" { "_" } else { "A" };
        ([&whole[..at], other, &whole[at + 1..]].concat(), "damaged")
    });
    for (link, cause) in cut.chain(damaged) {
        let mut stage = Stage::open(&link).unwrap();
        assert!(stage.take_messages().concat().contains(cause), "{link}");
        assert_eq!(stage.readings()["lab"]["vessel"]["ml"], 10.0);
    }
}

#[test]
fn a_fragment_that_unpacks_past_the_limit_is_refused() {
    let parameter = |name: &str, value: String| vec![(name.to_owned(), value)];
    for bomb in [
        parameter("painting", "o".repeat(MAX_UNPACKED_BYTES)),
        parameter("start", "lesson=beers-law&".repeat(3000)),
    ] {
        let refusal = link::read(&link::write("bench", Vec::new(), bomb))
            .err()
            .unwrap();
        assert!(refusal.0.contains("16 MB or 2000 parameters"), "{refusal}");
    }
}

/// One finger, at 60 events a second, in strokes of `events` each.
fn paint(stage: &mut Stage, strokes: u32, events: u32, mut place: impl FnMut(f32) -> (Vec2, f32)) {
    for event in 0..strokes * events {
        let phase = match event % events {
            0 => Phase::Down,
            last if last == events - 1 => Phase::Up,
            _ => Phase::Move,
        };
        let (position, pressure) = place(event as f32 / 60.0);
        let seconds = f64::from(event) / 60.0;
        stage.input(&Input::Pointer(Pointer {
            id: 1,
            phase,
            position,
            pressure,
            touch: false,
            seconds,
        }));
    }
}

#[test]
fn ten_strokes_make_a_link_under_8_kb_and_ten_minutes_one_under_200() {
    for (strokes, limit) in [(10, 8000), (300, 200_000)] {
        let mut stage = Stage::open("scene=cream").unwrap();
        paint(&mut stage, strokes, 120, |t| {
            let swirl = 170.0 * Vec2::from_angle(5.3 * t) + 140.0 * Vec2::from_angle(-1.37 * t);
            (Vec2::new(640.0, 360.0) + swirl, 0.5 + 0.3 * (2.9 * t).sin())
        });
        println!(
            "{strokes} strokes of 2 s with a pen: {} bytes",
            stage.link().len()
        );
        assert!((1000..limit).contains(&stage.link().len()));
        crate::assert_reopens(stage.link());
    }
}

#[test]
fn the_fullest_and_wildest_painting_fits_a_link_beside_its_start_and_takes_no_more() {
    let (mut stage, mut seed) = (Stage::open("scene=cream").unwrap(), 1u32);
    let mut random = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) as f32 / 2f32.powi(24)
    };
    paint(&mut stage, 9, 10_000, |_| {
        (Vec2::new(1280.0 * random(), 720.0 * random()), random())
    });
    assert!(stage.take_messages()[0].contains("as long as a link can hold"));
    assert!(stage.act("add", json!(null)).is_err());
    let mut embedded = Stage::open(&stage.link().replacen('#', "&start=here#", 1)).unwrap();
    embedded.act("choose", json!({"pigment": 1})).unwrap();
    println!("{} bytes", embedded.link().len());
    crate::assert_reopens(embedded.link());
}
