//! How high a vessel must be held to clear the table and all that stands on it.

use crate::liquid::{MM, Pose};
use crate::scenes::bench::glassware::{Glass, WALL, all};
use crate::scenes::bench::layout::{Column, Layout};
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::f64::consts::TAU;
use std::sync::{LazyLock, OnceLock};

/// Between the points that stand for a vessel's surface.
const SPACING: f64 = 1.5 * MM;
/// The gap left round other glass. It also covers what lies between the points.
const MARGIN: f64 = 1.3 * MM;

struct Hull {
    /// The outline's (radius, height), and unit vectors spaced round each of those rings.
    rings: Vec<(DVec2, Vec<DVec2>)>,
    /// What is seen from above, with its margin: ever wider and lower steps.
    skyline: Vec<DVec2>,
}

impl Hull {
    fn of(glass: &Glass) -> &'static Self {
        static HULLS: LazyLock<Vec<OnceLock<Hull>>> =
            LazyLock::new(|| all().iter().map(|_| OnceLock::new()).collect());
        HULLS[glass.index()].get_or_init(|| Self::new(glass))
    }

    fn new(glass: &Glass) -> Self {
        let mut outline = glass.silhouette(SPACING);
        outline.push(glass.outer.rim() + DVec2::Y * WALL);
        let mut skyline: Vec<DVec2> = Vec::new();
        for point in outline.iter().rev().map(|point| *point + MARGIN) {
            if skyline.last().is_none_or(|step| point.x > step.x) {
                skyline.push(point);
            }
        }
        let ring = |point: DVec2| {
            let count = (TAU * point.x / (1.5 * SPACING)).ceil().max(1.0);
            let around =
                (0..count as usize).map(|index| DVec2::from_angle(TAU * index as f64 / count));
            (point, around.collect())
        };
        Self {
            rings: outline.into_iter().map(ring).collect(),
            skyline,
        }
    }
}

/// How far above `pose` the vessel `held` comes to rest when lowered from on high.
pub fn lift_needed(layout: &Layout, held: usize, pose: &Pose) -> f64 {
    let [x, axis, z] = [DVec3::X, DVec3::Y, DVec3::Z].map(|unit| pose.rotation * unit);
    let sag = axis.xz().length();
    let mut lift = f64::MIN;
    let others = (layout.iter().enumerate()).filter(|&(index, _)| index != held);
    let obstacles = Vec::from_iter((layout.obstacles(held).into_iter()).map(
        |Column { place, size }| (DVec3::new(place.x, 0.0, place.y) * MM, [size * MM + MARGIN]),
    ));
    let others = Vec::from_iter(
        (others.map(|(_, other)| {
            (
                other.home().with_y(other.lift * MM),
                &Hull::of(other.glass).skyline[..],
            )
        }))
        .chain(obstacles.iter().map(|(foot, step)| (*foot, &step[..]))),
    );
    for (ring, around) in &Hull::of(layout[held].glass).rings {
        let centre = pose.position + axis * ring.y;
        let lowest = centre.y - sag * ring.x;
        lift = lift.max(layout[held].home().y - lowest);
        for &(home, skyline) in &others {
            let apart = (centre - home).xz();
            let reach = ring.x + skyline[skyline.len() - 1].x;
            if apart.length_squared() > reach * reach || home.y + skyline[0].y - lowest < lift {
                continue;
            }
            for unit in around {
                let offset = (x * unit.x + z * unit.y) * ring.x;
                let distance = (apart + offset.xz()).length();
                if let Some(step) = skyline.get(skyline.partition_point(|step| step.x <= distance))
                {
                    lift = lift.max(home.y + step.y - centre.y - offset.y);
                }
            }
        }
    }
    lift
}
