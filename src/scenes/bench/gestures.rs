//! What pointers, the wheel and keys mean on the bench. Lengths are millimetres or CSS pixels.

use super::camera::{Camera, Viewpoint};
use super::glassware::{VESSELS, glassware};
use super::picture::Picture;
use crate::liquid::MM;
use crate::scenes::{Input, Phase, Pointer};
use glam::{DVec2, DVec3};

const DEGREES_PER_PIXEL: f64 = 0.2865;
const DEGREES_PER_KEY: f64 = 4.0;
const ZOOM_PER_PIXEL: f64 = 0.0015;
const ZOOM_PER_KEY: f64 = 1.15;
/// A pointer that moves less than this has clicked.
const CLICK_PIXELS: f64 = 5.0;
/// A click this far outside the glass still counts.
const FORGIVEN_MM: f64 = 1.5;

/// What the visitor sees when the input comes.
pub struct Sight<'a> {
    pub viewpoint: Viewpoint,
    pub size: DVec2,
    pub picture: &'a Picture,
    pub picked: usize,
}

pub enum Request {
    /// The input was used, and at most the camera changed.
    Redraw,
    Pick(usize),
    Tap(Option<DVec3>),
    HoldOver(usize),
    Share,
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
    /// It began on the picked vessel, and was last over this one.
    Carrying(usize),
}

/// A ray's way through a vessel.
struct Hit {
    vessel: usize,
    /// To where it enters.
    distance: f64,
    /// How near it comes to the axis, as a share of the radius.
    off_axis: f64,
}

impl Sight<'_> {
    fn ray(&self, pixel: DVec2) -> DVec3 {
        self.viewpoint
            .ray((2.0 * pixel / self.size - 1.0) * DVec2::new(1.0, -1.0))
    }

    /// The point under `pixel` that is as far away as the camera's target.
    fn point(&self, pixel: DVec2, camera: &Camera) -> DVec3 {
        let Viewpoint { eye, forward, .. } = self.viewpoint;
        eye + self.ray(pixel) * (camera.target - eye).dot(forward)
    }

    /// The vessel under `pixel` other than `except`, and the point on it. An empty one hides
    /// nothing, so of all that can be seen there, it is the one whose middle is nearest.
    fn vessel(&self, pixel: DVec2, except: Option<usize>) -> Option<(usize, DVec3)> {
        let direction = self.ray(pixel).normalize();
        let others = (0..VESSELS).filter(|&vessel| Some(vessel) != except);
        let hits: Vec<_> = others
            .filter_map(|vessel| self.hit(vessel, direction))
            .collect();
        let hides =
            |hit: &&Hit| hit.off_axis < 1.0 && self.picture.vessels[hit.vessel].surface.is_some();
        let seen_to =
            (hits.iter().filter(hides)).fold(f64::INFINITY, |least, hit| least.min(hit.distance));
        (hits.iter().filter(|hit| hit.distance <= seen_to))
            .min_by(|a, b| a.off_axis.total_cmp(&b.off_axis))
            .map(|hit| (hit.vessel, self.viewpoint.eye + hit.distance * direction))
    }

    fn hit(&self, vessel: usize, direction: DVec3) -> Option<Hit> {
        let (pose, outer) = (
            &self.picture.vessels[vessel].pose,
            &glassware()[vessel].outer,
        );
        let origin = pose.rotation.inverse() * (self.viewpoint.eye - pose.position / MM);
        let direction = pose.rotation.inverse() * direction;
        let sample = |distance: f64| {
            let point = origin + distance * direction;
            let (across, radius) = (point.x.hypot(point.z), outer.radius_at(point.y * MM) / MM);
            let is_level = (0.0..outer.rim().y / MM + FORGIVEN_MM).contains(&point.y);
            (distance > 0.0 && is_level && across < radius + FORGIVEN_MM).then(|| Hit {
                vessel,
                distance,
                off_axis: across / radius.max(FORGIVEN_MM),
            })
        };
        let nearest = -origin.dot(direction);
        let samples =
            (-100..100).filter_map(|millimetres| sample(nearest + f64::from(millimetres)));
        samples.reduce(|first, later| Hit {
            off_axis: first.off_axis.min(later.off_axis),
            ..first
        })
    }
}

impl Touches {
    /// Moves the camera, or says what else `input` asks for. It is nothing if the input is not used.
    pub fn read(&mut self, input: &Input, sight: &Sight, camera: &mut Camera) -> Option<Request> {
        match input {
            Input::Pointer(pointer) => self.pointer(pointer, sight, camera),
            Input::Wheel(scroll) => {
                let point = sight.point(self.hover.unwrap_or(sight.size / 2.0), camera);
                camera.zoom((f64::from(scroll.y) * ZOOM_PER_PIXEL).exp(), point);
                Some(Request::Redraw)
            }
            Input::Key {
                key, code, shift, ..
            } => press(key, code, *shift, sight, camera),
            Input::KeyUp | Input::Focus(_) => None,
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
                        );
                        Some(Request::Redraw)
                    }
                    _ => None,
                }
            }
            (Phase::Up | Phase::Cancel, Some(index)) => {
                self.down.remove(index);
                let clicked = matches!(std::mem::take(&mut self.drag), Drag::Undecided(_));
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
                self.drag = if on_picked {
                    Drag::Carrying(sight.picked)
                } else {
                    Drag::Turning
                };
                self.drag(start, to, sight, camera)
            }
            Drag::Turning => {
                camera.turn((to - from) * DVec2::new(-DEGREES_PER_PIXEL, DEGREES_PER_PIXEL));
                Some(Request::Redraw)
            }
            Drag::Carrying(last) => {
                let (vessel, _) = sight
                    .vessel(to, Some(sight.picked))
                    .filter(|&(vessel, _)| vessel != last)?;
                self.drag = Drag::Carrying(vessel);
                Some(Request::HoldOver(vessel))
            }
        }
    }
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
    let picked = sight.picture.vessels[sight.picked].pose.position / MM + DVec3::Y * 35.0;
    match (key, digit) {
        ("+" | "=", _) => camera.zoom(1.0 / ZOOM_PER_KEY, picked),
        ("-", _) => camera.zoom(ZOOM_PER_KEY, picked),
        (_, Some(number @ 1..=VESSELS)) if shift => return Some(Request::HoldOver(number - 1)),
        (_, Some(number @ 1..=VESSELS)) => return Some(Request::Pick(number - 1)),
        ("t" | "T", _) => return Some(Request::Tap(None)),
        ("s" | "S", _) => return Some(Request::Share),
        ("ArrowLeft", _) => camera.turn(DVec2::NEG_X * DEGREES_PER_KEY),
        ("ArrowRight", _) => camera.turn(DVec2::X * DEGREES_PER_KEY),
        ("ArrowUp", _) => camera.turn(DVec2::Y * DEGREES_PER_KEY),
        ("ArrowDown", _) => camera.turn(DVec2::NEG_Y * DEGREES_PER_KEY),
        ("Home", _) => *camera = Camera::default(),
        _ => return None,
    }
    Some(Request::Redraw)
}
