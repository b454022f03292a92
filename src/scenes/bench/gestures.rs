//! What pointers, the wheel and keys mean on the bench. Lengths are millimetres or CSS pixels.

use super::actions::Action;
use super::camera::{Camera, direction};
use super::layout::Layout;
use super::sight::Sight;
use crate::liquid::MM;
use crate::scenes::{Input, Phase, Pointer};
use glam::{DVec2, DVec3, Vec3Swizzles};

const DEGREES_PER_PIXEL: f64 = 0.2865;
const DEGREES_PER_KEY: f64 = 4.0;
const ZOOM_PER_PIXEL: f64 = 0.0015;
const ZOOM_PER_KEY: f64 = 1.15;
/// A pointer that moves less than this has clicked.
const CLICK_PIXELS: f64 = 5.0;
/// How far a key moves a vessel.
const MM_PER_KEY: f64 = 10.0;

pub enum Request {
    /// The input was used, and at most the camera changed.
    Redraw,
    Pick(usize),
    Tap(Option<DVec3>),
    HoldOver(usize),
    /// The picked vessel is being dragged to this free place. A pointer is over that other vessel.
    Drag(DVec2, Option<usize>),
    /// It was let go over another vessel, and so belongs back at this place.
    DropOn(usize, DVec2),
    Move(DVec2),
    Act(Action),
}

#[derive(Clone, Default)]
pub struct Touches {
    /// The id and position of each pointer that is down.
    down: Vec<(i32, DVec2)>,
    drag: Drag,
    /// Where the pointer last was, which the wheel zooms towards.
    hover: Option<DVec2>,
}

#[derive(Clone, Copy, Default)]
enum Drag {
    /// It has not yet moved from where it went down.
    Undecided(DVec2),
    #[default]
    Turning,
    /// It began on the picked vessel, which stood at `from` with its foot that far from the pointer.
    Carrying { from: DVec2, to_foot: DVec2 },
}

impl Touches {
    /// Moves the camera, or says what else `input` asks for. It is nothing if the input is not used.
    pub fn read(&mut self, input: &Input, sight: &Sight, camera: &mut Camera) -> Option<Request> {
        match input {
            Input::Pointer(pointer) => self.pointer(pointer, sight, camera),
            Input::Wheel(scroll) => {
                let point = sight.point(self.hover.unwrap_or(sight.size / 2.0), camera);
                camera.zoom(
                    (f64::from(scroll.y) * ZOOM_PER_PIXEL).exp(),
                    point,
                    sight.layout,
                );
                Some(Request::Redraw)
            }
            Input::Key {
                key, code, shift, ..
            } => press(key, code, *shift, sight, camera),
            Input::KeyUp | Input::Focus(_) | Input::Scrolled(_) | Input::Picture(_) => None,
        }
    }

    fn pointer(
        &mut self,
        pointer: &Pointer,
        sight: &Sight,
        camera: &mut Camera,
    ) -> Option<Request> {
        let at = pointer.position.as_dvec2();
        self.hover = (pointer.phase != Phase::Cancel).then_some(at);
        let index = self.down.iter().position(|&(id, _)| id == pointer.id);
        match (pointer.phase, index) {
            (Phase::Down, _) => {
                self.down.retain(|&(id, _)| id != pointer.id);
                self.drag = if self.down.is_empty() {
                    Drag::Undecided(at)
                } else {
                    Drag::Turning
                };
                self.down.push((pointer.id, at));
                Some(Request::Redraw)
            }
            (Phase::Move, Some(index)) => {
                let from = std::mem::replace(&mut self.down[index].1, at);
                match self.down[..] {
                    [_] => self.drag(from, at, sight, camera),
                    [first, second] => {
                        let other = if index == 0 { second.1 } else { first.1 };
                        let [before, after] =
                            [from, at].map(|end| sight.point(end.midpoint(other), camera));
                        camera.pan(before - after);
                        camera.zoom(
                            from.distance(other).max(1.0) / at.distance(other).max(1.0),
                            before,
                            sight.layout,
                        );
                        Some(Request::Redraw)
                    }
                    _ => None,
                }
            }
            (Phase::Up | Phase::Cancel, Some(index)) => {
                self.down.remove(index);
                let drag = std::mem::take(&mut self.drag);
                if let Drag::Carrying { from, .. } = drag {
                    return match pointer.phase {
                        Phase::Up => Some(Request::DropOn(pour_target(sight, at)?, from)),
                        // The page has taken the touch to scroll with.
                        _ => Some(Request::Drag(from, None)),
                    };
                }
                let clicked = matches!(drag, Drag::Undecided(_));
                let (vessel, point) = sight
                    .vessel(at, None)
                    .filter(|_| clicked && pointer.phase == Phase::Up)?;
                Some(if vessel == sight.picked {
                    Request::Tap(Some(point))
                } else {
                    Request::Pick(vessel)
                })
            }
            (_, None) => None,
        }
    }

    fn drag(
        &mut self,
        from: DVec2,
        to: DVec2,
        sight: &Sight,
        camera: &mut Camera,
    ) -> Option<Request> {
        match self.drag {
            Drag::Undecided(start) if start.distance(to) < CLICK_PIXELS => None,
            Drag::Undecided(start) => {
                let on_picked = sight
                    .vessel(start, None)
                    .is_some_and(|(vessel, _)| vessel == sight.picked);
                let carrying = sight
                    .layout
                    .get(sight.picked)
                    .filter(|_| on_picked)
                    .and_then(|vessel| {
                        let to_foot = sight.pixel(vessel.foot() / MM)? - start;
                        Some(Drag::Carrying {
                            from: vessel.place,
                            to_foot,
                        })
                    });
                self.drag = carrying.unwrap_or(Drag::Turning);
                self.drag(start, to, sight, camera)
            }
            Drag::Turning => {
                camera.turn((to - from) * DVec2::new(-DEGREES_PER_PIXEL, DEGREES_PER_PIXEL));
                Some(Request::Redraw)
            }
            Drag::Carrying { to_foot, .. } => {
                let own = sight.layout.get(sight.picked)?.footprint();
                let wanted = own.at(sight
                    .layout
                    .snapped(sight.picked, sight.place(to + to_foot)));
                let over = pour_target(sight, to);
                Some(Request::Drag(
                    sight.layout.free_place(&wanted, 0.0).ok()?,
                    over,
                ))
            }
        }
    }
}

/// The other vessel under `pixel`, if the picked one has anything to pour into it.
fn pour_target(sight: &Sight, pixel: DVec2) -> Option<usize> {
    let source = sight.picture.vessels.get(sight.picked)?;
    source
        .surface
        .as_ref()
        .filter(|_| !source.glass.is_burette())?;
    let (target, point) = sight.vessel(pixel, Some(sight.picked))?;
    // A vessel that is brought to a burette's tip is to stand beneath it.
    let is_at_tip =
        sight.layout[target].glass.is_burette() && point.y < sight.layout[target].lift + 100.0;
    (!is_at_tip).then_some(target)
}

/// The first free place that a key's steps along `way` reach.
fn step_along(layout: &Layout, vessel: usize, way: DVec2) -> Option<DVec2> {
    let from = layout.get(vessel)?.place;
    let mut places = (1..30).map(|steps| from + way * MM_PER_KEY * f64::from(steps));
    places.find(|&place| layout.clone().move_to(vessel, place).is_ok())
}

fn press(
    key: &str,
    code: &str,
    shift: bool,
    sight: &Sight,
    camera: &mut Camera,
) -> Option<Request> {
    // The top row's keys count by place, since some layouts need Shift for their digits.
    let digit = code
        .strip_prefix("Digit")
        .unwrap_or(key)
        .parse::<usize>()
        .ok();
    let (layout, count) = (sight.layout, sight.layout.len());
    let picked = (sight.picture.vessels.get(sight.picked)).map_or(camera.target, |vessel| {
        (vessel.pose.position + DVec3::Y * 0.4 * vessel.glass.bound.y) / MM
    });
    let arrow = ["ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft"]
        .iter()
        .position(|arrow| *arrow == key);
    if let Some(quarters) = arrow.filter(|_| shift) {
        // Along whichever of the table's rules runs most nearly that way in the picture.
        let way = direction(90.0 * ((camera.yaw / 90.0).round() + quarters as f64), 0.0);
        return Some(
            step_along(layout, sight.picked, way.xz()).map_or(Request::Redraw, Request::Move),
        );
    }
    match (key, digit) {
        ("+" | "=", _) => camera.zoom(1.0 / ZOOM_PER_KEY, picked, layout),
        ("-", _) => camera.zoom(ZOOM_PER_KEY, picked, layout),
        (_, Some(number @ 1..)) if number <= count && shift => {
            return Some(Request::HoldOver(number - 1));
        }
        (_, Some(number @ 1..)) if number <= count => return Some(Request::Pick(number - 1)),
        ("n" | "N", _) if count > 0 => {
            return Some(Request::Pick(
                (sight.picked + if shift { count - 1 } else { 1 }) % count,
            ));
        }
        ("Delete" | "Backspace", _) => return Some(Request::Act(Action::Remove)),
        ("t" | "T", _) => return Some(Request::Tap(None)),
        ("s" | "S", _) => return Some(Request::Act(Action::Share)),
        ("r" | "R", _) => return Some(Request::Act(Action::ReadScale { vessel: None })),
        ("d" | "D", _) => return Some(Request::Act(Action::ONE_DROP)),
        ("w" | "W", _) => return Some(Request::Act(Action::Swirl)),
        ("ArrowLeft", _) => camera.turn(DVec2::NEG_X * DEGREES_PER_KEY),
        ("ArrowRight", _) => camera.turn(DVec2::X * DEGREES_PER_KEY),
        ("ArrowUp", _) => camera.turn(DVec2::Y * DEGREES_PER_KEY),
        ("ArrowDown", _) => camera.turn(DVec2::NEG_Y * DEGREES_PER_KEY),
        ("Home", _) => *camera = Camera::framing(layout),
        _ => return None,
    }
    Some(Request::Redraw)
}
