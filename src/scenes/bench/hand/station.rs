//! Where a vessel is held to pour into another: at each tilt, the lip as low over the mouth as the
//! glass allows, and set back by as far as the stream flies.

use super::clearance::lift_needed;
use super::motion::Envelope;
use super::tilt::{MOST_TILT, across, leaning};
use crate::liquid::{EARTH_GRAVITY, MM, Pose};
use crate::scenes::bench::layout::{Layout, WORKTOP};
use glam::{DVec2, DVec3};
use std::f64::consts::{FRAC_PI_2, TAU};

const NOTCH: f64 = 3f64.to_radians();
/// The lip is never nearer the mouth than this.
const LOWEST: f64 = 2.0 * MM;
/// How fast a brisk stream leaves the lip, in m/s.
const LAUNCH: f64 = 0.09;
const SIDES: u8 = 12;
/// At which a half-full vessel starts to pour.
const USUAL_TILT: f64 = 65f64.to_radians();

#[derive(Clone, Debug)]
pub struct Station {
    aim: Aim,
    /// The lip's height over the mouth, by notch of tilt.
    heights: Envelope,
}

#[derive(Clone, Copy, Debug)]
struct Aim {
    source: usize,
    /// The radius and height of the source's rim.
    rim: DVec2,
    /// The middle of the target's mouth, and its radius.
    mouth: (DVec3, f64),
    /// The way that the stream leaves.
    side: DVec3,
}

impl Station {
    /// Pours across the picture taken from `yaw`, unless other glass would keep the lip high.
    /// It serves tilts from `approach` up. Without one it serves any, for a visitor's slider, from
    /// a side that does not depend on how much has been poured.
    pub fn new(
        layout: &Layout,
        source: usize,
        target: usize,
        yaw: f64,
        approach: Option<f64>,
    ) -> Self {
        let (least_tilt, first_tilt) = approach.map_or((0.0, USUAL_TILT), |tilt| (tilt, tilt));
        let onward = (layout[target].home() - layout[source].home()).normalize();
        let [rim, mouth] = [source, target].map(|vessel| layout[vessel].glass.outer.rim());
        let candidate = |index: u8| {
            let turn = TAU * f64::from(index) / f64::from(SIDES);
            let aim = Aim {
                source,
                rim,
                mouth: (layout[target].home() + DVec3::Y * mouth.y, mouth.x),
                side: across(yaw + turn),
            };
            let height = aim.shortfall(layout, first_tilt, 4.0 * LOWEST).max(0.0);
            // On its side, its foot is furthest back.
            let foot = aim.pose(FRAC_PI_2, LOWEST).position.z - layout[source].glass.bound.x;
            let in_wall = (WORKTOP[0].y * MM - foot).max(0.0);
            (
                aim,
                height + 10.0 * in_wall + (20.0 * turn.sin().abs() - aim.side.dot(onward)) * MM,
            )
        };
        let cheaper =
            |best: (Aim, f64), other: (Aim, f64)| if other.1 < best.1 { other } else { best };
        let (aim, _) = (1..SIDES).map(candidate).fold(candidate(0), cheaper);

        let mut heights = vec![LOWEST; (MOST_TILT / NOTCH) as usize + 2];
        let mut height = LOWEST;
        for (notch, slot) in heights.iter_mut().enumerate().rev() {
            let tilt = notch as f64 * NOTCH;
            while tilt > least_tilt - 2.0 * NOTCH
                && let shortfall = aim.shortfall(layout, tilt, height)
                && shortfall > 0.0
            {
                // Higher is also further back, which may clear the mouth sooner.
                height += (shortfall / 4.0).max(0.5 * MM);
            }
            *slot = height;
        }
        Self {
            aim,
            heights: Envelope::over(&heights, 1),
        }
    }

    pub fn side(&self) -> DVec3 {
        self.aim.side
    }

    pub fn pose(&self, tilt: f64) -> Pose {
        self.aim.pose(tilt, self.heights.at(tilt / NOTCH))
    }
}

impl Aim {
    fn pose(&self, tilt: f64, height: f64) -> Pose {
        let (rim, (mouth, radius)) = (self.rim, self.mouth);
        // From the near side of the mouth, the stream falls furthest before it meets the far wall.
        let near_side = (radius - 4.2 * MM).min(6.0 * MM);
        let flight = near_side.max(LAUNCH * (2.0 * height / EARTH_GRAVITY).sqrt());
        let lip = mouth + DVec3::Y * height - self.side * flight;
        let rotation = leaning(self.side, tilt);
        Pose {
            position: lip - rotation * (self.side * rim.x + DVec3::Y * rim.y),
            rotation,
        }
    }

    fn shortfall(&self, layout: &Layout, tilt: f64, height: f64) -> f64 {
        lift_needed(layout, self.source, &self.pose(tilt, height))
    }
}
