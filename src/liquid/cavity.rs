//! The inside of a vessel at some tilt: what it holds below a level, and where it first spills.
//!
//! Everything is in the vessel's own frame. A level is a height along `up`, from the origin.

use super::Profile;
use super::quadrature::RULE;
use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};
use std::f64::consts::PI;

/// An upright vessel leans by this much, so that one formula serves every tilt.
const LEAST_TILT: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Cavity<'a> {
    pub profile: &'a Profile,
    /// Columns u, up and v. The axis leans towards u, so the cavity is symmetric in v.
    pub basis: DMat3,
    /// The ring of the profile that liquid must cross to leave: the rim, or a flare or a shoulder
    /// that stands higher at this tilt. The cavity ends there.
    pub sill: DVec2,
    /// Sine and cosine of the tilt.
    sin: f64,
    cos: f64,
    lowest: f64,
}

/// The wet part of a thin cut across the axis: a disc less a cap.
pub(super) struct Slice {
    pub y: f64,
    pub radius: f64,
    pub thickness: f64,
    /// Where the wet part starts, across the disc towards the low side: from −radius to radius.
    pub shore: f64,
}

impl Slice {
    pub fn half_chord(&self, across: f64) -> f64 {
        (self.radius * self.radius - across * across)
            .max(0.0)
            .sqrt()
    }
}

impl<'a> Cavity<'a> {
    /// `up` is a unit vector against gravity.
    pub fn new(profile: &'a Profile, up: DVec3) -> Self {
        let sin = up.xz().length().max(LEAST_TILT);
        let cos = (1.0 - sin * sin).max(0.0).sqrt().copysign(up.y);
        let low_side = if sin > LEAST_TILT {
            DVec3::new(-up.x, 0.0, -up.z) / sin
        } else {
            DVec3::X
        };
        let (u, up) = (
            low_side * cos + DVec3::Y * sin,
            DVec3::Y * cos - low_side * sin,
        );
        // Once the wall runs downhill all the way, the sill stays where it last was.
        let last_hollow = DVec2::from_angle(profile.steepest() - LEAST_TILT).perp();
        let drains = cos < last_hollow.y;
        let upward = DVec2::new(-sin, cos);
        let (hollow, sill) = lowest_and_sill(profile, if drains { last_hollow } else { upward });
        let lowest = if drains { sill.dot(upward) } else { hollow };
        Self {
            profile,
            basis: DMat3::from_cols(u, up, u.cross(up)),
            sill,
            sin,
            cos,
            lowest,
        }
    }

    /// The same with its mouth shut, so that it holds liquid whichever way is up.
    pub fn stoppered(profile: &'a Profile, up: DVec3) -> Self {
        let open = Self::new(profile, up);
        Self {
            sill: profile.rim(),
            lowest: -profile.reach(DVec2::new(open.sin, -open.cos)),
            ..open
        }
    }

    pub fn up(&self) -> DVec3 {
        self.basis.y_axis
    }

    /// In radians from upright.
    pub fn tilt(&self) -> f64 {
        self.sin.atan2(self.cos)
    }

    /// The level of the deepest point.
    pub fn lowest(&self) -> f64 {
        self.lowest
    }

    /// The level of the sill's lowest point.
    pub fn brim(&self) -> f64 {
        self.level_plane(self.sill.x, self.sill.y).y
    }

    /// (u, up) of a point `across` the axis towards the low side and `y` along it.
    pub(super) fn level_plane(&self, across: f64, y: f64) -> DVec2 {
        DVec2::new(
            across * self.cos + y * self.sin,
            y * self.cos - across * self.sin,
        )
    }

    pub fn volume_below(&self, level: f64) -> f64 {
        self.measure(level).volume
    }

    /// The level of a flat surface over `volume`. `guess` only saves time.
    pub fn level_of(&self, volume: f64, guess: f64) -> f64 {
        let mut low = self.lowest;
        if volume <= 0.0 {
            return low;
        }
        let mut high = self.profile.reach(DVec2::new(self.sin, self.cos));
        let mut level = guess.clamp(low, high);
        for _ in 0..60 {
            let Measure {
                volume: held, area, ..
            } = self.measure(level);
            let excess = held - volume;
            if excess.abs() < 1e-9 * volume {
                break;
            }
            *(if excess > 0.0 { &mut high } else { &mut low }) = level;
            let newton = level - excess / area;
            level = if newton > low && newton < high {
                newton
            } else {
                low.midpoint(high)
            };
        }
        level
    }

    pub(super) fn measure(&self, level: f64) -> Measure {
        let (mut volume, mut area, mut moment, mut squares) = (0.0, 0.0, 0.0, DVec2::ZERO);
        self.slices(level, self.profile.floor(), &mut |slice| {
            let Slice {
                y,
                radius,
                thickness,
                shore,
            } = *slice;
            if shore <= -radius {
                volume += PI * radius * radius * thickness;
                return;
            }
            let half_chord = slice.half_chord(shore);
            volume += (radius * radius * (shore / radius).acos() - shore * half_chord) * thickness;
            let strip = self.surface_strip(slice) * 2.0 * half_chord;
            area += strip;
            let u = self.level_plane(shore, y).x;
            moment += strip * u;
            squares += strip * DVec2::new(u * u, half_chord * half_chord / 3.0);
        });
        let per_area = if area > 0.0 { area.recip() } else { 0.0 };
        let middle = moment * per_area;
        let variance = (squares * per_area - DVec2::X * middle * middle).max(DVec2::splat(1e-18));
        Measure {
            volume,
            area,
            centre: self.basis * DVec3::new(middle, level, 0.0),
            radii: 2.0 * variance.map(f64::sqrt),
        }
    }

    /// How wide, along u, the strip of surface in a slice is.
    pub(super) fn surface_strip(&self, slice: &Slice) -> f64 {
        slice.thickness / self.sin
    }

    /// Visits the quadrature's slices of what lies below `level` and above `from_y` on the axis.
    pub(super) fn slices(&self, level: f64, from_y: f64, visit: &mut dyn FnMut(&Slice)) {
        let shore_at = |point: DVec2| (point.y * self.cos - level) / self.sin;
        let edges = [
            (DVec2::new(self.sin, self.cos), level),
            (DVec2::new(-self.sin, self.cos), level),
            (DVec2::Y, from_y),
            (DVec2::Y, self.sill.y),
        ];
        let mut cuts = Vec::with_capacity(10);
        for segment in self.profile.segments() {
            cuts.clear();
            cuts.extend([0.0, 1.0]);
            for (direction, offset) in edges {
                for t in segment.crossings(direction, offset) {
                    cuts.insert(cuts.partition_point(|&cut| cut < t), t);
                }
            }
            for pair in cuts.windows(2) {
                let (middle, velocity) = segment.point_and_velocity(pair[0].midpoint(pair[1]));
                let within = (from_y..self.sill.y).contains(&middle.y);
                if !within || velocity.y == 0.0 || shore_at(middle) >= middle.x {
                    continue;
                }
                let span = pair[1] - pair[0];
                for (t, weight) in RULE.iter() {
                    let (point, velocity) = segment.point_and_velocity(pair[0] + span * t);
                    let radius = point.x.max(f64::MIN_POSITIVE);
                    visit(&Slice {
                        y: point.y,
                        radius,
                        thickness: velocity.y * span * weight,
                        shore: shore_at(point).clamp(-radius, radius),
                    });
                }
            }
        }
    }

    /// How many `step`s from `start`, which is inside, the cavity ends.
    pub(super) fn cast(&self, start: DVec3, step: DVec3) -> f64 {
        let inside = |steps: f64| {
            let point = start + step * steps;
            point.y <= self.sill.y && point.xz().length() < self.profile.radius_at(point.y)
        };
        let (mut near, mut far) = (0.0, 1.0);
        while inside(far) {
            (near, far) = (far, far * 1.5);
        }
        for _ in 0..18 {
            let middle = near.midpoint(far);
            *(if inside(middle) { &mut near } else { &mut far }) = middle;
        }
        near.midpoint(far)
    }

    /// How steep the wall nearest `point` is: 0 on a floor, π/2 upright, more where it overhangs.
    pub(super) fn wall_slope(&self, point: DVec3) -> f64 {
        let (_, normal) = self
            .profile
            .nearest(DVec2::new(point.xz().length(), point.y));
        let outward = point.with_y(0.0).normalize_or_zero() * normal.x + DVec3::Y * normal.y;
        (-outward.dot(self.up())).clamp(-1.0, 1.0).acos()
    }
}

/// A flat surface and what is under it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Measure {
    pub volume: f64,
    pub area: f64,
    pub centre: DVec3,
    /// Along u and v, of the ellipse with the surface's second moments.
    pub radii: DVec2,
}

/// Walks the outline down to its first hollow, and gives that level and the highest point after it.
fn lowest_and_sill(profile: &Profile, up: DVec2) -> (f64, DVec2) {
    let mut lowest = up.y * profile.floor();
    let mut sill: Option<DVec2> = None;
    for segment in profile.segments() {
        for point in segment.extremes(up) {
            match sill {
                None if point.dot(up) <= lowest => lowest = point.dot(up),
                Some(best) if point.dot(up) < best.dot(up) => {}
                _ => sill = Some(point),
            }
        }
    }
    (lowest, sill.unwrap_or(profile.rim()))
}
