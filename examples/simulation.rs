//! What the bench's simulation costs a frame. `benches/simulation.sh` runs it as WebAssembly.
//!
//! The simulation is deterministic, so each frame's cost is its least over several runs, which
//! leaves out what else the machine was doing.

use glam::DVec3;
use meniscus::chemistry::{Mixture, Reagent};
use meniscus::liquid::{ML, MM, Surface};
use meniscus::scenes::bench::{Bench, document::read_contents, layout::Layout, marking::mark};
use meniscus::scenes::{Editable, Scene, action};
use meniscus::stage::Stage;
use serde_json::{Value, json};
use std::hint::black_box;

const RUNS: usize = 7;
const TILE: usize = 96;

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn now_ms() -> f64;
    #[wasm_bindgen(js_namespace = console, js_name = log)]
    fn print(line: &str);
}

#[cfg(not(target_arch = "wasm32"))]
fn now_ms() -> f64 {
    static START: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed().as_secs_f64() * 1e3
}

#[cfg(not(target_arch = "wasm32"))]
fn print(line: &str) {
    println!("{line}");
}

/// Times `frame` from a fresh `start` until it returns false.
fn report<State>(name: &str, start: impl Fn() -> State, frame: impl Fn(&mut State) -> bool) {
    let mut least: Vec<f64> = Vec::new();
    for _ in 0..RUNS {
        let mut state = start();
        for index in 0.. {
            let before = now_ms();
            let more = frame(&mut state);
            let ms = now_ms() - before;
            match least.get_mut(index) {
                Some(best) => *best = best.min(ms),
                None => least.push(ms),
            }
            if !more {
                break;
            }
        }
    }
    least.sort_by(f64::total_cmp);
    let (frames, mean) = (least.len(), least.iter().sum::<f64>() / least.len() as f64);
    let (most, worst) = (least[frames * 95 / 100], least[frames - 1]);
    print(&format!(
        "{name:<28} {frames:>6} {mean:>8.3} {most:>8.3} {worst:>8.3}"
    ));
}

fn act(bench: &mut Bench, name: &str, args: &Value) {
    let done = action::parse(name, args).and_then(|action| bench.act(action));
    done.expect("the opening bench allows it");
}

fn after(vessel: &str, action: &str) -> Bench {
    let mut bench = Bench::default();
    for (action, args) in [("pick", json!({"vessel": vessel})), (action, Value::Null)] {
        act(&mut bench, action, &args);
    }
    bench
}

fn fill_tile(surface: &Option<Surface>) {
    let mut tile = [[0.0; 3]; TILE * TILE];
    surface
        .iter()
        .for_each(|surface| surface.tile(TILE, &mut tile));
    black_box(&tile);
}

/// Everything up to the renderer's upload.
fn frame(bench: &mut Bench) {
    let before = bench
        .animation
        .picture()
        .vessels
        .iter()
        .map(|vessel| vessel.revision)
        .collect::<Vec<_>>();
    bench.advance(1.0 / 60.0);
    for (vessel, revision) in bench.animation.picture().vessels.iter().zip(before) {
        if vessel.revision != revision {
            fill_tile(&vessel.surface);
        }
    }
}

/// Rain over the tubes, as thick whatever the `count`, and timed while nearly all of it is falling.
fn rain(count: u32) {
    let start = || {
        let mut world = Bench::default().animation.world().clone();
        for index in 0..count {
            let scatter = DVec3::new(0.819_173, 0.671_044, 0.549_700) * f64::from(index);
            let spread = DVec3::new(f64::from(count) * 0.1, 30.0, 30.0) * MM;
            let place = Layout::default()[2].home()
                + DVec3::Y * 0.1
                + (scatter.fract() - DVec3::new(0.5, 0.0, 0.5)) * spread;
            world.add_drop(
                Mixture::water(0.004 * ML),
                place,
                ((scatter * 7.0).fract() - 0.5) * 0.05,
            );
        }
        (world, 0)
    };
    report(&format!("{count} drops"), start, |(world, frame)| {
        (0..4).for_each(|_| world.step());
        black_box(world.drops_at(1.0));
        *frame += 1;
        *frame < 6
    });
}

/// One equilibrium a frame, of every reagent at once, at strengths over three decades.
fn solve_shelf(frame: &mut usize) -> bool {
    let portion = |(index, reagent): (usize, Reagent)| {
        let decades = ((*frame * (7 + index * index) + index) % 31) as f64 / 10.0;
        Mixture::of(reagent, reagent.max_molarity() * 0.1f64.powf(decades), ML)
            .expect("it is on the shelf")
    };
    black_box(
        Reagent::ALL
            .into_iter()
            .enumerate()
            .map(portion)
            .sum::<Mixture>()
            .solve(),
    );
    *frame += 1;
    *frame < 200
}

/// School mixtures, each solved from nothing, and then left for an hour.
fn chemistry() {
    for (name, contents) in [
        ("buffer", "20 CH3COOH:0.05 NaOH:0.025"),
        ("two solids", "30 MgSO4:0.017 BaCl2:0.017 NaOH:0.067"),
        ("ammines", "13 CuSO4:0.015 NH3:0.92"),
        (
            "clock",
            "40 KI:0.05 Na2S2O3:0.0005 starch:0.0003 HCl:0.075 H2O2:0.025",
        ),
        ("thiosulfate", "40 Na2S2O3:0.05 HCl:0.2"),
        ("oxalate", "21 H2C2O4:0.024 H2SO4:0.48 KMnO4:0.001"),
        ("violet", "20 crystal-violet:0.00001 NaOH:0.05"),
        ("peroxide", "40 H2O2:0.25 KI:0.5"),
        ("magnesium", "40 HCl:1&solid-flask=Mg:0.05"),
        ("marble", "40 HCl:1&solid-flask=CaCO3:5"),
    ] {
        let open = || Stage::open(&format!("flask={contents}")).expect("it is a link");
        let liquid =
            read_contents(contents.split('&').next().unwrap_or_default()).expect("it is a liquid");
        once(&format!("solve {name}"), || (), |()| liquid.solve());
        once(&format!("an hour of {name}"), open, |stage| {
            stage.act("wait", json!({"seconds": 3600}))
        });
        once(&format!("a tick of {name}"), open, |stage| {
            stage.advance(0.05)
        });
    }
}

/// A class of 300, each with some 200 commands.
fn marking() {
    let hand_in = |pupil: u32| {
        let mut stage =
            Stage::open(&format!("lesson=vinegar&paused#pupil={pupil}")).expect("it is a lesson");
        let mut act = |name, args| stage.act(name, args).expect("the lesson allows it");
        act("pick", json!({"vessel": "flask"}));
        (0..200).for_each(|step| act("deliver", json!({"drops": 1 + (step + pupil) % 3})));
        (0..2).for_each(|question| act("answer", json!({"question": question, "text": "0,085"})));
        stage.readings()["lab"]["task"]["handIn"]
            .as_str()
            .map(str::to_owned)
    };
    let hand_ins = Vec::from_iter((0..300).filter_map(hand_in));
    once(
        "mark 300 hand-ins",
        || (),
        |()| assert_eq!(mark("", &hand_ins).map(|marks| marks.rows.len()), Ok(300)),
    );
}

/// Times one call.
fn once<State, Output>(name: &str, start: impl Fn() -> State, call: impl Fn(&mut State) -> Output) {
    report(name, start, |state| {
        black_box(call(state));
        false
    });
}

/// What the page waits for between a click and the next frame.
fn commands() {
    let open = |link: &str| Stage::open(link).expect("it is a link");
    let lesson = || open("lesson=beers-law");
    once("open the bench", || (), |()| Bench::default());
    once("open a lesson", || (), |()| lesson());
    once("first read()", lesson, |stage| stage.readings());
    once("link()", lesson, |stage| stage.link().len());
    for (action, args) in [
        ("add", json!({"reagent": "HCl", "molarity": 1, "ml": 1})),
        ("dispense", json!({"drops": 1})),
        ("tap", Value::Null),
        ("tilt", json!({"degrees": 60})),
        ("holdOver", json!({"vessel": "flask"})),
    ] {
        once(&format!("{action} and a frame"), lesson, |stage| {
            (stage.act(action, args.clone())).expect("the lesson allows it");
            stage.advance(1.0 / 60.0);
        });
    }
    let curve = "lab&picked=flask&curve-flask=10+CH3COOH:0.1_NaOH:0.1_700x0.05";
    once("a curve of 700 drops", || (), |()| open(curve).readings());
}

/// The flask held over a tube and turned right over, so that most of it runs onto the table.
fn spill() {
    let start = || {
        let mut bench = Bench::default();
        for (action, args) in [
            ("pick", json!({"vessel": "flask"})),
            ("holdOver", json!({"vessel": "tube-5"})),
            ("tilt", json!({"degrees": 135})),
        ] {
            act(&mut bench, action, &args);
        }
        bench
    };
    report("flask onto the table", start, |bench| {
        frame(bench);
        !bench.is_still()
    });
}

fn main() {
    let before = now_ms();
    black_box(Bench::default());
    print(&format!(
        "The first bench took {:.1} ms.",
        now_ms() - before
    ));
    print(&format!("{:<28} frames  mean ms   95% ms worst ms", ""));
    commands();
    chemistry();
    marking();
    spill();
    for vessel in ["tube-2", "cylinder", "beaker", "flask"] {
        report(
            &format!("share from {vessel}"),
            || after(vessel, "share"),
            |bench| {
                frame(bench);
                bench.animation.held().is_some()
            },
        );
    }
    [100, 300, 1000].into_iter().for_each(rain);
    let usual = |reagent: Reagent| Mixture::water(ML).with(reagent, reagent.usual_molarity());
    let shelf: Mixture = Reagent::ALL.into_iter().map(usual).sum();
    once("solve the whole shelf", || (), |()| shelf.solve());
    report("the same, at any strengths", || 0, solve_shelf);
    let tapped = || {
        let mut bench = after("beaker", "tap");
        bench.advance(0.1);
        bench
    };
    for (name, bench) in [
        ("one tile at rest", Bench::default()),
        ("one tile after a tap", tapped()),
    ] {
        once(
            name,
            || (),
            |()| fill_tile(&bench.animation.picture().vessels[7].surface),
        );
    }
}
