//! Where the bars are. The eye is at the origin and looks along -z, with y up. On the screen, y is
//! up too, and lengths are in half heights of the canvas from its centre.

use glam::{Mat3, Vec2, Vec3};
use std::f32::consts::TAU;

pub const BARS: usize = 64;
/// A bar is a flat rectangle of this half size, swept by an ellipsoid of the radii below.
pub const PLATE: Vec2 = Vec2::new(1.2, 0.23);
pub const ROUNDING: Vec3 = Vec3::new(0.26, 0.195, 0.115);
pub const HALF_LENGTH: f32 = PLATE.x + ROUNDING.x;

/// Two whole turns, so that a bar leaves the top at the angle at which it enters the bottom.
const TURN_PER_BAR: f32 = 2.0 * TAU / BARS as f32;
const RISE_PER_BAR: f32 = 0.49;
const INNER_RADIUS: f32 = -0.34;
/// Radians from upright. Each bar laps over the next like the slats of a blind, and leans far enough
/// to clear it: bars that cut through each other could not be drawn back to front.
const LEAN: f32 = 0.5;
/// Radians by which the top of the helix tips towards the eye.
const PITCH: f32 = 0.03;
const DISTANCE: f32 = 15.0;
/// The bar in the middle of the picture at a phase of zero.
const OPENING_BAR: f64 = 21.0;
/// How far a swing or a shadow reaches past a bar at rest.
const REACH: f32 = 1.7;

/// Where a bar is.
#[derive(Clone, Copy)]
pub struct Pose {
    pub bar: usize,
    pub centre: Vec3,
    /// Along its length from the inner end, across its face, and through it.
    pub axes: Mat3,
    /// Of two bars that overlap on the screen, the one in front has the higher layer.
    pub layer: f32,
    /// Falls to nothing at the ends of the helix, in case a canvas of an odd shape shows them.
    pub opacity: f32,
}

impl Pose {
    /// About its inner end, in the plane of its face.
    pub fn swung(self, angle: f32) -> Self {
        let axes = self.axes * Mat3::from_rotation_z(angle);
        Self {
            centre: self.centre + (axes.x_axis - self.axes.x_axis) * PLATE.x,
            axes,
            ..self
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Camera {
    /// Of the canvas, in CSS pixels.
    size: Vec2,
    pub half_size: Vec2,
    pub focal_length: f32,
    /// Radians anticlockwise from upright, so that the helix follows the canvas's diagonal.
    roll: f32,
}

/// How many places `bar` is above the middle of the helix, from -32 to 32.
pub fn place(bar: usize, phase: f64) -> f64 {
    let half = (BARS / 2) as f64;
    (bar as f64 - OPENING_BAR + phase + half).rem_euclid(BARS as f64) - half
}

pub fn middle_bar(phase: f64) -> usize {
    (OPENING_BAR - phase).round().rem_euclid(BARS as f64) as usize
}

impl Camera {
    pub fn new(size: Vec2) -> Self {
        let aspect = size.x / size.y;
        Self {
            size,
            half_size: Vec2::new(aspect, 1.0),
            focal_length: DISTANCE * (0.33 * aspect).clamp(0.12, 0.29),
            roll: (0.78 * aspect - 0.19).clamp(0.1, 1.0),
        }
    }

    /// Standing back, if it must, to show as much of the helix as `other` does.
    pub fn holding(mut self, other: &Self) -> Self {
        let shown = |camera: &Self| {
            (camera.half_size / camera.up().abs()).min_element() / camera.focal_length
        };
        self.focal_length *= (shown(&self) / shown(other)).min(1.0);
        self
    }

    pub fn screen_from_pixel(&self, pixel: Vec2) -> Vec2 {
        (2.0 * pixel - self.size) * Vec2::new(1.0, -1.0) / self.size.y
    }

    /// The direction of the helix's axis on the screen.
    pub fn up(&self) -> Vec2 {
        Vec2::from_angle(self.roll).perp()
    }

    pub fn project(&self, point: Vec3) -> Vec2 {
        point.truncate() * (self.focal_length / -point.z)
    }

    /// How far a short `step` from `point` goes on the screen.
    pub fn project_step(&self, point: Vec3, step: Vec3) -> Vec2 {
        (step - point * (step.z / point.z)).truncate() * (self.focal_length / -point.z)
    }

    /// The scrolling that keeps the helix under a finger that moves by `travel` on the screen.
    pub fn bars_along(&self, travel: Vec2) -> f32 {
        travel.dot(self.up()) * DISTANCE / (RISE_PER_BAR * self.focal_length)
    }

    /// The run of bars that can show, from the bottom up, with the helix turned by `twist`.
    pub fn poses(&self, phase: f64, twist: f32) -> Vec<Pose> {
        let view_from_helix = Mat3::from_rotation_z(self.roll) * Mat3::from_rotation_x(PITCH);
        let lean = Mat3::from_rotation_x(LEAN);
        let lowest = (OPENING_BAR - phase - (BARS / 2) as f64).ceil();
        let lowest = lowest.rem_euclid(BARS as f64) as usize;
        let mut poses: Vec<Pose> = Vec::with_capacity(BARS);
        for bar in (lowest..lowest + BARS).map(|bar| bar % BARS) {
            let place = place(bar, phase) as f32;
            let axes = view_from_helix * Mat3::from_rotation_y(place * TURN_PER_BAR + twist) * lean;
            let on_axis = view_from_helix.y_axis * (place * RISE_PER_BAR) - Vec3::Z * DISTANCE;
            let centre = on_axis + axes.x_axis * (INNER_RADIUS + HALF_LENGTH);
            // A plane parallel to their faces parts two neighbours; the eye's side of it is in front.
            let layer = poses.last().map_or(0.0, |below| {
                let through = below.axes.z_axis + axes.z_axis;
                below.layer + 0.5 * through.dot((below.centre + centre).normalize())
            });
            poses.push(Pose {
                bar,
                centre,
                axes,
                layer,
                opacity: ((BARS as f32 / 2.0 - place.abs()) / 3.0).min(1.0),
            });
        }
        let shows = |pose: &Pose| {
            let reach = (HALF_LENGTH + REACH) * self.focal_length / -pose.centre.z;
            (self.project(pose.centre).abs() - reach)
                .cmplt(self.half_size)
                .all()
        };
        poses.truncate(poses.iter().rposition(shows).map_or(0, |last| last + 1));
        poses.drain(..poses.iter().position(shows).unwrap_or(0));
        poses
    }
}
