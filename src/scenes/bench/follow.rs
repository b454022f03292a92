//! Eases the camera to frame a pour, or in close on a tap, and back again.
//! The visitor's own camera, which is the one in the link, does not change.

use super::animation::{Focus, Framing};
use super::camera::{Camera, FRAMED_ASPECT};
use crate::liquid::MM;
use glam::{DVec3, DVec4};

/// Of each of two lags, per second. In series they start and stop without a jerk.
const RATE: f64 = 9.0;
/// The share of the picture's half size that the focus may reach.
const SAFE: f64 = 0.94;
/// Rings on a surface show from this far above it, in degrees.
const CLOSE_PITCH: f64 = 26.0;

/// A picture narrower than this comes closer to a pour.
const NARROW: f64 = 1.3;
/// It leaves room for the side of a pour that is nearer the eye, and so looks larger.
const POUR_MARGIN: f64 = 1.1;

/// A change to a camera: its target's shift, the logarithm of how much it sees, and its pitch.
#[derive(Clone, Copy, Default, PartialEq)]
struct Shift(DVec4, f64);

impl Shift {
    fn towards(self, other: Self, share: f64) -> Self {
        Self(
            self.0.lerp(other.0, share),
            self.1 + (other.1 - self.1) * share,
        )
    }
}

#[derive(Clone, Default)]
pub struct Follow {
    goal: Shift,
    lead: Shift,
    shown: Shift,
    /// Two lags behind the visitor's camera, after that has jumped.
    trail: Option<[Camera; 2]>,
    /// The visitor's camera when the focus began. Once they come closer or aim it, it is theirs.
    began: Option<(DVec3, f64)>,
}

impl Follow {
    pub fn shown(&self, own: &Camera) -> Camera {
        let (Shift(shift, pitch), own) = (self.shown, self.trail.map_or(*own, |[_, last]| last));
        // It sees more by stepping back, but less by a longer lens, which meets no glass on the way.
        let half_height = (own.fov.to_radians() / 2.0).tan() * shift.w.min(0.0).exp();
        Camera {
            target: own.target + shift.truncate(),
            distance: own.distance * shift.w.max(0.0).exp(),
            fov: 2.0 * half_height.atan().to_degrees(),
            pitch: (own.pitch + pitch).min(own.pitch.max(CLOSE_PITCH)),
            yaw: own.yaw,
        }
    }

    /// The visitor's camera was `from`, and eases to wherever it is now.
    pub fn ease(&mut self, from: &Camera) {
        self.trail.get_or_insert([*from; 2]);
    }

    pub fn is_still(&self) -> bool {
        self.shown == self.goal && self.trail.is_none()
    }

    pub fn advance(
        &mut self,
        seconds: f64,
        own: &Camera,
        focus: Option<Focus>,
        aspect: f64,
        reduced_motion: bool,
    ) {
        let aim = (own.target, own.distance);
        self.began = focus.and(self.began.or(Some(aim)));
        let focus = focus.filter(|_| self.began == Some(aim));
        let focus = focus.and_then(|focus| match (focus.framing, reduced_motion) {
            (Framing::Close, true) => None,
            (Framing::Clear, true) => Some(Focus {
                framing: Framing::Loose,
                ..focus
            }),
            _ => Some(focus),
        });
        self.goal = focus.map_or_else(Shift::default, |focus| framing(own, focus, aspect));
        let share = 1.0 - (-RATE * seconds).exp();
        if let Some([lead, last]) = &mut self.trail {
            *lead = lead.towards(own, share);
            *last = last.towards(lead, share);
        }
        (self.trail).take_if(|[_, last]| {
            last.viewpoint(aspect)
                .eye
                .distance(own.viewpoint(aspect).eye)
                < 0.05
        });
        self.lead = self.lead.towards(self.goal, share);
        self.shown = self.shown.towards(self.lead, share);
        let left = (self.shown.0 - self.goal.0) * DVec3::ONE.extend(own.distance);
        if left.length() + (self.shown.1 - self.goal.1).abs() < 0.05 {
            (self.lead, self.shown) = (self.goal, self.goal);
        }
    }
}

/// The least change that puts `focus` in the picture, or fills the picture with it.
fn framing(own: &Camera, focus: Focus, aspect: f64) -> Shift {
    let (radius, half_height) = (focus.radius / MM, focus.half_height / MM);
    let view = own.viewpoint(aspect);
    let offset = focus.centre / MM - own.target;
    let reach = view.eye.distance(own.target);
    let (sin, cos) = own.pitch.to_radians().sin_cos();
    // Each side of the picture, and the focus's half size along it. It lies across the picture.
    let sides = [
        (view.right, radius),
        (view.up, half_height * cos + radius.min(30.0) * sin),
    ];
    let depth_needed = |(side, half): (DVec3, f64)| half / (SAFE * side.length());
    let needed = depth_needed(sides[0]).max(depth_needed(sides[1]));
    if focus.framing == Framing::Close {
        let zoom = (needed / reach).min(1.0);
        return Shift(offset.extend(zoom.ln()), (CLOSE_PITCH - own.pitch).max(0.0));
    }
    // A narrow picture has stood back to show the whole bench, and a pour takes that back.
    let zoom = (POUR_MARGIN * needed / reach).max(aspect / FRAMED_ASPECT);
    if focus.framing == Framing::Clear && aspect < NARROW && zoom < 1.0 {
        return Shift(offset.extend(zoom.ln()), 0.0);
    }
    let beyond = offset.dot(view.forward);
    let depth = needed.max(reach + beyond);
    let excess = |(side, half): (DVec3, f64)| {
        let (axis, length) = side.normalize_and_length();
        let room = (SAFE * depth * length - half).max(0.0);
        let along = offset.dot(axis);
        axis * (along - along.clamp(-room, room))
    };
    let zoom = (depth - beyond) / reach;
    Shift((excess(sides[0]) + excess(sides[1])).extend(zoom.ln()), 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::Editable;
    use crate::scenes::bench::{Action, Bench};
    use glam::DVec2;

    /// Half way through a share: where the source's foot and the target's show, from -1 to 1.
    fn feet(aspect: f64, reduced_motion: bool) -> [DVec2; 2] {
        let (mut bench, mut follow, own) = (Bench::default(), Follow::default(), Camera::default());
        bench.act(Action::Share).unwrap();
        let mut bench = bench.animation;
        while bench.contents(5).volume < 2e-6 {
            bench.advance(0.02);
            follow.advance(0.02, &own, bench.focus(), aspect, reduced_motion);
        }
        let view = follow.shown(&own).viewpoint(aspect);
        [2, 5].map(|vessel| {
            view.project(bench.picture().vessels[vessel].pose.position / MM)
                .unwrap()
        })
    }

    #[test]
    fn a_pour_spans_a_phone_unless_motion_is_reduced() {
        for (reduced_motion, span) in [(false, 1.2..1.9), (true, 0.3..0.9)] {
            let [source, target] = feet(390.0 / 844.0, reduced_motion);
            assert!(source.abs().max(target.abs()).max_element() < 0.95);
            assert!(
                span.contains(&(source.x - target.x).abs()),
                "{source} {target}"
            );
        }
    }
}
