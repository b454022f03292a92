//! The camera that turns round the bench. Lengths are millimetres and angles degrees.

use super::layout::{Column, Layout, Placed};
use crate::liquid::MM;
use crate::options::{Refusal, quantity};
use crate::scenes::action::number;
use crate::{argument, refusal, written};
use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

const PITCH: [f64; 2] = [-30.0, 88.0];
/// The eye goes no lower than it would be at this pitch, were it looking at the table.
const GLANCING: f64 = 3.0;
const DISTANCE: [f64; 2] = [40.0, 2000.0];
const FOV: [f64; 2] = [5.0, 90.0];
const TARGET: [DVec3; 2] = [
    DVec3::new(-400.0, 0.0, -150.0),
    DVec3::new(400.0, 1000.0, 135.0),
];
/// A picture narrower than this shows all that one of this shape would.
pub(super) const FRAMED_ASPECT: f64 = 1.6;
/// To do that the lens widens as far as this, and then the camera steps back.
const WIDEST_FOV: f64 = 55.0;
/// The eye stays this far from any glass.
const CLEARANCE: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub yaw: f64,
    pub pitch: f64,
    pub distance: f64,
    pub target: DVec3,
    /// From top to bottom.
    pub fov: f64,
}

/// The arguments of `look`. What they leave out stays as it is.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Look {
    yaw: Option<Yaw>,
    pitch: Option<Pitch>,
    distance: Option<Distance>,
    target: Option<Target>,
    fov: Option<Fov>,
}

argument!(Yaw(f64), "number | string", |value| number(
    value,
    "°",
    [-3600.0, 3600.0]
));
argument!(Pitch(f64), "number | string", |value| number(
    value, "°", PITCH
));
argument!(Distance(f64), "number | string", |value| number(
    value, "mm", DISTANCE
));
argument!(Fov(f64), "number | string", |value| number(value, "°", FOV));
argument!(Target(DVec3), "readonly (number | string)[]", target_of);

/// A camera as it stands for one shape of picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub eye: DVec3,
    pub forward: DVec3,
    /// From the picture's centre to its right edge and to its top, one unit in front of the eye.
    pub right: DVec3,
    pub up: DVec3,
}

impl Viewpoint {
    /// Steps back until the eye is clear of the glass.
    pub fn clear_of(mut self, layout: &Layout) -> Self {
        let is_near = |eye: DVec3, vessel: &Placed| {
            let reach = vessel.bound() + CLEARANCE;
            let is_level = (vessel.lift - CLEARANCE..reach.y).contains(&eye.y);
            is_level && eye.xz().distance(vessel.place) < reach.x
        };
        while layout.iter().any(|vessel| is_near(self.eye, vessel)) {
            self.eye -= 0.25 * self.forward.with_y(self.forward.y.min(0.0));
        }
        self
    }

    /// Where `point` shows, as [`Self::ray`] takes it, unless it is behind the eye.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let offset = point - self.eye;
        let along = |side: DVec3| offset.dot(side) / side.length_squared();
        let depth = offset.dot(self.forward);
        (depth > 0.0).then(|| DVec2::new(along(self.right), along(self.up)) / depth)
    }

    /// The direction through a point that runs from -1 to 1 across the picture and up it.
    pub fn ray(&self, point: DVec2) -> DVec3 {
        self.forward + point.x * self.right + point.y * self.up
    }
}

/// The direction at an azimuth from +z towards +x, and an elevation.
pub fn direction(azimuth_degrees: f64, elevation_degrees: f64) -> DVec3 {
    let (sin, cos) = azimuth_degrees.to_radians().sin_cos();
    let (rise, run) = elevation_degrees.to_radians().sin_cos();
    DVec3::new(sin * run, rise, cos * run)
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            pitch: 17.19,
            distance: 270.0,
            target: DVec3::new(10.0, 35.0, 0.0),
            fov: 35.0,
        }
    }
}

impl Camera {
    /// The opening view if that shows all of `layout`, or else one like it that does.
    pub fn framing(layout: &Layout) -> Self {
        Some(Self::default())
            .filter(|opening| opening.shows_all_of(layout))
            .unwrap_or_else(|| Self::default().fitted_to(layout))
    }

    /// Level with the bottom of the meniscus over `volume`, and close enough to read the scale.
    pub fn at_scale(vessel: &Placed, volume: f64) -> Self {
        let (glass, apex) = (vessel.glass, vessel.glass.apex(volume));
        let radius = glass.outer.radius_at(apex) / MM;
        // A numbered mark is always in the picture.
        let numbered = glass.graduations().iter().filter(|mark| mark.length == 1.0);
        let heights = Vec::from_iter(numbered.map(|mark| mark.y / MM));
        let spacing =
            (heights.array_windows()).fold(0.0, |most, [low, high]| f64::max(high - low, most));
        let (half_height, distance) = (
            (spacing + 6.0).max(1.1 * radius).max(14.0),
            80.0 + 2.0 * radius,
        );
        let mut camera = Self {
            yaw: (glass.kind.scale.as_ref())
                .map_or(0.0, |scale| f64::from(scale.facing).to_degrees()),
            pitch: 0.0,
            distance,
            target: (vessel.home() / MM + DVec3::Y * apex / MM).max(DVec3::MIN.with_y(1.0)),
            fov: 2.0 * half_height.atan2(distance - radius).to_degrees(),
        };
        camera.limit();
        camera
    }

    /// Filled by what stands at `place` up to `top`.
    pub fn at_place(place: DVec2, top: f64) -> Self {
        let mut camera = Self {
            distance: 60.0 + 1.75 * top,
            target: DVec3::new(place.x, 0.46 * top, place.y),
            ..Self::default()
        };
        camera.limit();
        camera
    }

    /// Down through the mouth of `vessel`, at its floor.
    pub fn over(vessel: &Placed) -> Self {
        let mut camera = Self {
            pitch: PITCH[1],
            distance: vessel.bound().y + 2.0 * vessel.bound().x + 70.0,
            target: DVec3::new(vessel.place.x, vessel.lift, vessel.place.y),
            ..Self::default()
        };
        camera.limit();
        camera
    }

    /// A `share` of the way to `other`, turning the shorter way.
    pub fn towards(&self, other: &Self, share: f64) -> Self {
        let turn = (other.yaw - self.yaw + 180.0).rem_euclid(360.0) - 180.0;
        Self {
            yaw: self.yaw + turn * share,
            pitch: self.pitch.lerp(other.pitch, share),
            distance: self.distance * (other.distance / self.distance).powf(share),
            target: self.target.lerp(other.target, share),
            fov: self.fov.lerp(other.fov, share),
        }
    }

    pub fn shows(&self, vessels: &[Placed]) -> bool {
        self.takes_in(&Vec::from_iter(vessels.iter().map(Placed::column)))
    }

    pub fn shows_all_of(&self, layout: &Layout) -> bool {
        self.takes_in(&layout.columns())
    }

    fn takes_in(&self, columns: &[Column]) -> bool {
        self.extent(columns, FRAMED_ASPECT)
            .is_some_and(|[low, high]| high.max(-low).max_element() <= 1.0)
    }

    /// From the same side, with all of `layout` in the middle of the picture. It comes no closer.
    pub fn fitted_to(mut self, layout: &Layout) -> Self {
        /// The share of the picture that the glassware may span.
        const SPAN: f64 = 0.88;
        let (least, columns) = (self.distance, layout.columns());
        for _ in 0..40 {
            let Some([low, high]) = self.extent(&columns, FRAMED_ASPECT) else {
                self.distance *= 1.5;
                continue;
            };
            // Half of each correction, since nearer glass moves further in the picture.
            let (view, off_centre) = (
                self.viewpoint(FRAMED_ASPECT),
                low.midpoint(high).clamp(DVec2::NEG_ONE, DVec2::ONE),
            );
            self.target += 0.5 * self.distance * (view.ray(off_centre) - view.forward);
            self.distance = least
                .max(self.distance * ((high - low).max_element() / (2.0 * SPAN)).sqrt().min(1.5));
            self.limit();
        }
        self
    }

    /// The corners of the part of the picture that `columns` take, unless some are behind the eye.
    fn extent(&self, columns: &[Column], aspect: f64) -> Option<[DVec2; 2]> {
        let view = self.viewpoint(aspect);
        let sides = [0.0, 90.0, 180.0, 270.0].map(|turn| direction(self.yaw + turn, 0.0));
        let outline = |&Column { place, size }: &Column| {
            let foot = DVec3::new(place.x, Placed::FOOT_HEIGHT, place.y);
            [0.0, size.y].map(|height| sides.map(|side| foot + side * size.x + DVec3::Y * height))
        };
        (columns.iter().flat_map(outline).flatten()).try_fold(
            [DVec2::MAX, DVec2::MIN],
            |[low, high], point| {
                view.project(point)
                    .map(|seen| [low.min(seen), high.max(seen)])
            },
        )
    }

    pub fn viewpoint(&self, aspect: f64) -> Viewpoint {
        let half = |fov: f64| (fov.to_radians() / 2.0).tan();
        let needed = half(self.fov) * (FRAMED_ASPECT / aspect).max(1.0);
        let half_height = needed.min(half(self.fov.max(WIDEST_FOV)));
        let distance = self.distance * needed / half_height;
        let back = direction(
            self.yaw,
            self.pitch
                .max(least_pitch(self.target.y, distance).min(0.0)),
        );
        let right = direction(self.yaw + 90.0, 0.0);
        Viewpoint {
            eye: self.target + back * distance,
            forward: -back,
            right: right * (half_height * aspect),
            up: back.cross(right) * half_height,
        }
    }

    /// With a lens wide enough for all of `layout` that a picture of the `seen` aspect shows.
    pub fn viewpoint_holding(&self, aspect: f64, seen: f64, layout: &Layout) -> Viewpoint {
        let half_size = |view: Viewpoint| {
            DVec2::new(view.right.length(), view.up.length()) * view.eye.distance(self.target)
        };
        let filled = (self.extent(&layout.columns(), seen))
            .map_or(DVec2::ONE, |[low, high]| high.max(-low).min(DVec2::ONE));
        let view = self.viewpoint(aspect);
        let needed = filled * half_size(self.viewpoint(seen)) / half_size(view);
        let widening = needed.max_element().max(1.0);
        Viewpoint {
            right: view.right * widening,
            up: view.up * widening,
            ..view
        }
    }

    pub fn turn(&mut self, degrees: DVec2) {
        self.yaw += degrees.x;
        self.pitch += degrees.y;
        self.limit();
    }

    /// Comes closer to `point`, which stays where it is in the picture; or steps back, and by
    /// the layout's own distance has the whole bench in the middle again.
    pub fn zoom(&mut self, factor: f64, point: DVec3, layout: &Layout) {
        let opening = Self::framing(layout);
        let distance = (self.distance * factor).clamp(DISTANCE[0], DISTANCE[1]);
        if distance < self.distance {
            self.target = point.lerp(self.target, distance / self.distance);
        } else if self.distance < opening.distance {
            let share = (distance - self.distance) / (opening.distance - self.distance);
            self.target = self.target.lerp(opening.target, share.min(1.0));
        }
        self.distance = distance;
        self.limit();
    }

    pub fn pan(&mut self, offset: DVec3) {
        self.target += offset;
        self.limit();
    }

    pub fn look(&mut self, look: Look) {
        *self = Self {
            yaw: look.yaw.map_or(self.yaw, |yaw| yaw.0),
            pitch: look.pitch.map_or(self.pitch, |pitch| pitch.0),
            distance: look.distance.map_or(self.distance, |distance| distance.0),
            target: look.target.map_or(self.target, |target| target.0),
            fov: look.fov.map_or(self.fov, |fov| fov.0),
        };
        self.limit();
    }

    /// Yaw, pitch, distance, the target's x, y and z, and the field of view, between underscores.
    pub fn to_link(self) -> String {
        self.numbers().map(|number| number.to_string()).join("_")
    }

    /// The camera nearest to the one that `text` describes, and whether that is the same one.
    pub fn from_link(text: &str) -> Result<(Self, bool), Refusal> {
        let numbers = (text.split('_').map(|part| quantity::read(part, "")))
            .collect::<Result<Vec<_>, _>>()?;
        let [yaw, pitch, distance, x, y, z, fov] = numbers[..] else {
            return Err(refusal!("it takes seven numbers, with _ between them."));
        };
        let target = DVec3::new(x, y, z);
        let mut camera = Self {
            yaw,
            pitch,
            distance,
            target,
            fov,
        };
        camera.limit();
        let mut moves = camera.numbers().into_iter().zip(numbers).skip(1);
        Ok((
            camera,
            moves.all(|(used, asked)| (used - asked).abs() < 0.01),
        ))
    }

    fn numbers(&self) -> [f64; 7] {
        let DVec3 { x, y, z } = self.target;
        [self.yaw, self.pitch, self.distance, x, y, z, self.fov]
    }

    /// Keeps to the limits, and to hundredths so that a link holds the camera exactly.
    fn limit(&mut self) {
        let round = |number: f64| written::rounded(number, 2);
        let within = |number: f64, [low, high]: [f64; 2]| round(number.clamp(low, high));
        self.yaw = round(180.0 - (180.0 - round(self.yaw % 360.0)).rem_euclid(360.0));
        self.distance = within(self.distance, DISTANCE);
        self.fov = within(self.fov, FOV);
        self.target = self.target.clamp(TARGET[0], TARGET[1]).map(round);
        // A level view is for reading a scale, and is had at any height.
        let least = least_pitch(self.target.y, self.distance).max(PITCH[0]);
        let is_level = self.pitch == 0.0 && self.target.y >= 1.0;
        self.pitch = within(self.pitch, [if is_level { 0.0 } else { least }, PITCH[1]]);
    }
}

/// Of a camera `distance` from a target at `height`.
fn least_pitch(height: f64, distance: f64) -> f64 {
    let sine = GLANCING.to_radians().sin() - height / distance;
    sine.max(-1.0).asin().to_degrees()
}

fn target_of(value: &Value) -> Result<DVec3, Refusal> {
    let Some([x, y, z]) = value.as_array().map(Vec::as_slice) else {
        return Err(refusal!("must be [x, y, z], in millimetres."));
    };
    let along = |value, axis: usize| number(value, "mm", TARGET.map(|corner| corner[axis]));
    Ok(DVec3::new(along(x, 0)?, along(y, 1)?, along(z, 2)?))
}
