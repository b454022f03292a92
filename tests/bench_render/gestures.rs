//! Pointers on the bench, as the page sends them.

use crate::camera::project;
use glam::{DVec2, DVec3, Vec2};
use meniscus::link;
use meniscus::liquid::MM;
use meniscus::scenes::Phase::{self, Cancel, Down, Move, Up};
use meniscus::scenes::bench::{camera::Camera, layout::Layout};
use meniscus::scenes::{Input, Pointer, Setting};
use meniscus::stage::Stage;
use serde_json::{Value, json};

const BARE_TABLE: Vec2 = Vec2::new(100.0, 650.0);

struct Visit(Stage);

impl Visit {
    fn new() -> Self {
        Self(Stage::open("scene=bench&picked=tube-2").unwrap())
    }

    fn send(&mut self, id: i32, phase: Phase, position: Vec2) {
        self.0.input(&Input::Pointer(Pointer {
            id,
            phase,
            position,
            pressure: 0.5,
            touch: true,
            seconds: 0.0,
        }));
    }

    fn drag(&mut self, from: Vec2, to: Vec2) {
        self.send(0, Down, from);
        self.send(0, Move, to);
        self.send(0, Up, to);
    }

    fn wait(&mut self, seconds: u32) {
        (0..10 * seconds).for_each(|_| self.0.advance(0.1));
    }

    fn camera(&self) -> Camera {
        let parameters = link::decode(self.0.link());
        let text = link::last(&parameters, "camera");
        text.map_or_else(Camera::default, |text| Camera::from_link(text).unwrap().0)
    }

    /// The pixel that shows a vessel's axis, 25 mm up.
    fn pixel(&self, vessel: usize) -> Vec2 {
        self.pixel_of(Layout::default()[vessel].home() / MM + DVec3::Y * 25.0)
    }

    fn pixel_of(&self, point: DVec3) -> Vec2 {
        let size = Setting::default().size.as_dvec2();
        let place = project(&self.camera().viewpoint(size.x / size.y), point);
        ((place * DVec2::new(1.0, -1.0) + 1.0) * size / 2.0).as_vec2()
    }

    fn read(&self) -> Value {
        self.0.readings()
    }

    fn ml(&self, vessel: usize) -> f64 {
        self.read()["vessels"][vessel]["ml"].as_f64().unwrap()
    }
}

#[test]
fn a_click_picks_a_vessel_and_a_second_click_taps_it() {
    let mut visit = Visit::new();
    // From here no vessel hides another.
    visit.0.act("look", json!({ "pitch": 60 })).unwrap();
    let camera = visit.camera();
    for (vessel, glass) in Layout::default().iter().enumerate() {
        let pixel = visit.pixel(vessel);
        // A hand is not quite still.
        visit.drag(pixel, pixel + 2.0);
        assert_eq!(visit.read()["picked"], &*glass.id);
        assert!(visit.0.take_notes().is_empty());
    }
    visit.drag(BARE_TABLE, BARE_TABLE);
    assert_eq!(visit.read()["picked"], "flask");
    visit.drag(visit.pixel(8), visit.pixel(8));
    assert_eq!(visit.0.take_notes().len(), 1);
    visit.wait(1);
    assert!(!visit.0.scene().is_still());
    assert_eq!(visit.camera(), camera);
}

#[test]
fn the_empty_clean_tube_leaves_clicks_to_what_is_seen_through_it() {
    for yaw in [0, -6, 8] {
        let mut visit = Visit::new();
        visit.0.act("look", json!({ "yaw": yaw })).unwrap();
        for vessel in [2, 3, 5] {
            visit.drag(visit.pixel(vessel), visit.pixel(vessel));
            assert_eq!(
                visit.read()["picked"],
                Layout::default()[vessel].id.as_ref(),
                "from {yaw}°"
            );
        }
    }
}

#[test]
fn a_drag_of_many_moves_is_undone_as_one() {
    let mut visit = Visit::new();
    for turns in 1..=2 {
        visit.send(0, Down, BARE_TABLE);
        (1..9).for_each(|step| visit.send(0, Move, BARE_TABLE + Vec2::X * 10.0 * step as f32));
        visit.send(0, Up, BARE_TABLE + Vec2::X * 80.0);
        assert!((visit.camera().yaw + 22.92 * f64::from(turns)).abs() < 0.2);
    }
    visit.0.act("undo", json!(null)).unwrap();
    assert!((visit.camera().yaw + 22.92).abs() < 0.1);
}

#[test]
fn a_drag_turns_the_bench_with_the_pointer_and_picks_nothing() {
    let mut visit = Visit::new();
    let (front, start) = (visit.pixel(5), visit.pixel(3));
    visit.drag(start, start + Vec2::new(100.0, 40.0));
    assert!(visit.pixel(5).cmpgt(front + 10.0).all());
    assert_eq!(visit.camera().distance, Camera::default().distance);
    assert_eq!(visit.read()["picked"], "tube-2");
}

#[test]
fn the_picked_vessel_dragged_onto_another_pours_into_it_when_tipped() {
    let mut visit = Visit::new();
    let before = [visit.ml(1), visit.ml(7)];
    visit.drag(visit.pixel(1), visit.pixel(7));
    assert_eq!(visit.camera(), Camera::default());
    assert!(visit.0.take_messages()[0].contains("Tilt slider"));
    visit.wait(3);
    assert_eq!(visit.ml(1), before[0]);
    visit.0.act("tilt", json!({ "degrees": 88 })).unwrap();
    visit.wait(4);
    visit.0.act("tilt", json!({ "degrees": 0 })).unwrap();
    visit.wait(4);
    let poured = before[0] - visit.ml(1);
    assert!(poured > 1.0 && (visit.ml(7) - before[1] - poured).abs() < 1e-6);
}

#[test]
fn the_picked_vessel_follows_a_drag_round_its_neighbours_and_is_undone_as_one() {
    let mut visit = Visit::new();
    let (opening, start) = (visit.0.link().to_owned(), visit.pixel(1));
    let place =
        |visit: &Visit| ["x", "z"].map(|axis| visit.read()["vessels"][1][axis].as_f64().unwrap());
    visit.send(0, Down, start);
    // Along the row, where there is no room between the tubes.
    for step in 1..=20 {
        visit.send(0, Move, start - Vec2::X * 12.0 * step as f32);
        assert!(DVec2::from(place(&visit)).distance(DVec2::new(-44.0, 15.0)) > 19.0);
    }
    visit.send(0, Up, start - Vec2::X * 240.0);
    // 240 of 720 pixels, at 35 degrees and 266 mm away, are 55.9 mm.
    let [x, z] = place(&visit);
    assert!(
        (x + 22.0 + 55.9).abs() < 1.5 && (z - 15.0).abs() < 0.5,
        "{x}, {z}"
    );
    assert_eq!(visit.camera(), Camera::default());
    visit.0.act("undo", json!(null)).unwrap();
    assert_eq!(visit.0.link(), opening);
}

#[test]
fn a_cancelled_drag_puts_the_vessel_back_and_an_empty_one_stays_where_it_is_let_go() {
    let mut visit = Visit::new();
    let (opening, start) = (visit.0.link().to_owned(), visit.pixel(1));
    for (phase, position) in [(Down, start), (Move, BARE_TABLE), (Cancel, BARE_TABLE)] {
        visit.send(0, phase, position);
    }
    assert_eq!(visit.0.link(), opening);
    visit.0.act("empty", json!(null)).unwrap();
    visit.drag(start, visit.pixel(7));
    assert!(visit.read()["vessels"][1]["x"].as_f64() > Some(40.0));
    assert_eq!(visit.0.take_messages(), [""; 0]);
}

#[test]
fn keys_move_the_picked_vessel_past_others_pick_the_next_and_put_it_away() {
    let mut visit = Visit::new();
    let mut press = |key: &str, shift| {
        visit.0.input(&Input::Key {
            key: key.into(),
            code: key.into(),
            shift,
            repeat: false,
        });
        visit.read()
    };
    assert_eq!(press("ArrowLeft", true)["vessels"][1]["x"], -72.0);
    assert_eq!(press("ArrowDown", true)["vessels"][1]["z"], 25.0);
    assert_eq!(press("n", false)["picked"], "tube-3");
    let after = press("Delete", false);
    assert_eq!(
        (&after["picked"], &after["vessels"][2]["id"]),
        (&json!("tube-2"), &json!("tube-4"))
    );
    for _ in 0..9 {
        press("Delete", false);
    }
    for key in ["1", "n", "+", "t", "s", "ArrowUp", "Home"] {
        assert!(press(key, key == "ArrowUp")["picked"].is_null());
    }
}

#[test]
fn a_pinch_comes_closer_to_what_is_between_the_fingers() {
    let mut visit = Visit::new();
    let middle = visit.pixel(3);
    let fingers = |gap: f32| [(0, middle - Vec2::X * gap), (1, middle + Vec2::X * gap)];
    let spread = (40..=80).map(|gap| (Move, gap as f32));
    for (phase, gap) in [(Down, 40.0)].into_iter().chain(spread).chain([(Up, 80.0)]) {
        for (id, position) in fingers(gap) {
            visit.send(id, phase, position);
        }
    }
    let camera = visit.camera();
    assert!((camera.distance - 135.0).abs() < 0.5, "{camera:?}");
    assert_eq!((camera.yaw, camera.pitch), (0.0, Camera::default().pitch));
    assert!(visit.pixel(3).distance(middle) < 15.0);
    assert_eq!(visit.read()["picked"], "tube-2");
}

#[test]
fn scrolling_in_and_out_again_returns_to_the_whole_bench() {
    let mut visit = Visit::new();
    visit.send(0, Move, visit.pixel(8));
    visit.0.input(&Input::Wheel(Vec2::Y * -600.0));
    assert!(visit.camera().target.x > 50.0);
    visit.0.input(&Input::Wheel(Vec2::Y * 600.0));
    assert!(visit.camera().target.distance(Camera::default().target) < 0.1);
}

#[test]
fn a_cancelled_pointer_neither_clicks_nor_drags() {
    let mut visit = Visit::new();
    let opening = visit.0.link().to_owned();
    let pixel = visit.pixel(7);
    for (phase, position) in [
        (Down, pixel),
        (Cancel, pixel),
        (Move, BARE_TABLE),
        (Up, pixel),
    ] {
        visit.send(0, phase, position);
    }
    assert_eq!(visit.0.link(), opening);
}

#[test]
fn a_dragged_flask_finds_the_pan_and_the_burettes_tip_and_keys_titrate_it() {
    let link = "layout=flask_100_0_0,burette_50_180_0,balance_-140_0&flask=10&burette=50\
        &camera=0_30_600_0_80_0_35";
    let mut visit = Visit(Stage::open(link).unwrap());
    let place =
        |visit: &Visit| ["x", "z"].map(|axis| visit.read()["vessels"][0][axis].as_f64().unwrap());
    // Each time it is let go a little off the mark.
    for (from, to) in [(0.0, -140.0), (-140.0, 180.0)] {
        let [from_pixel, to_pixel] =
            [from, to + 9.0].map(|x| visit.pixel_of(DVec3::new(x, 50.0, 0.0)));
        visit.drag(from_pixel, to_pixel);
        assert_eq!(place(&visit), [to, 0.0]);
    }
    for key in ["d", "d", "w", "r"] {
        let (key, code) = (key.into(), String::new());
        visit.0.input(&Input::Key {
            key,
            code,
            shift: false,
            repeat: false,
        });
    }
    visit.wait(3);
    assert_eq!((visit.ml(0), visit.camera().pitch), (10.1, 0.0));
}
