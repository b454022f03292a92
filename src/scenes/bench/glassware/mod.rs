//! The shelf of glassware, life size. The physics and the renderer read the same profiles.

mod kinds;

pub use kinds::KINDS;

use crate::liquid::{Cavity, EARTH_GRAVITY, Fluid, ML, MM, Meniscus, Profile, Segment};
use crate::options::Refusal;
use crate::{refusal, written};
use glam::DVec2;
use std::fmt;
use std::sync::{LazyLock, OnceLock};

/// The thickness of all the glass.
pub const WALL: f64 = 0.5 * MM;

pub struct Kind {
    pub id: &'static str,
    pub title: &'static str,
    /// The outside, from a size's dimensions. It has no corners.
    outline: fn(&[f64]) -> Vec<Segment>,
    holder: Option<fn(&[f64]) -> Holder>,
    /// A kind without one has a paper label.
    pub scale: Option<Scale>,
    sizes: &'static [Size],
}

/// How graduations are printed. Angles are radians from +z towards +x.
pub struct Scale {
    pub ink: [f32; 3],
    pub line_mm: f32,
    /// The middle of the print, which reaches a radian to each side.
    pub facing: f32,
    pub start: f32,
    pub short_end: f32,
    pub long_end: f32,
    pub numbers: f32,
}

/// What a vessel stands in or on, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Holder {
    pub radius: f32,
    pub height: f32,
    /// The radius of its rounded top edge.
    pub edge: f32,
    /// The radius of the hole through it, or 0.
    pub hole: f32,
    pub albedo: [f32; 3],
}

impl Holder {
    /// A ring does. A foot goes with its vessel.
    pub fn stays_on_table(&self) -> bool {
        self.hole > 0.0
    }
}

pub struct Size {
    /// The nominal volume.
    pub ml: f64,
    dimensions: &'static [f64],
    pub capacity_ml: f64,
    step_ml: f64,
    first_mark: u32,
    numbered_every: u32,
    pub text_mm: f32,
}

impl Size {
    const fn plain(ml: f64, dimensions: &'static [f64]) -> Self {
        Self {
            ml,
            dimensions,
            capacity_ml: ml,
            step_ml: f64::INFINITY,
            first_mark: 1,
            numbered_every: 1,
            text_mm: 0.0,
        }
    }

    const fn holding(self, capacity_ml: f64) -> Self {
        Self {
            capacity_ml,
            ..self
        }
    }

    /// At each multiple of `step_ml`, from `first_mark` up to the nominal volume.
    const fn marked(
        self,
        step_ml: f64,
        first_mark: u32,
        numbered_every: u32,
        text_mm: f32,
    ) -> Self {
        Self {
            step_ml,
            first_mark,
            numbered_every,
            text_mm,
            ..self
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Graduation {
    pub ml: f64,
    /// Where the bottom of the meniscus stands at that volume.
    pub y: f64,
    /// Whether the mark is long and numbered.
    pub major: bool,
}

/// One size of one kind. There is only one of each, on the [`shelf`].
pub struct Glass {
    pub kind: &'static Kind,
    pub size: &'static Size,
    pub outer: Profile,
    pub inner: Profile,
    pub holder: Option<Holder>,
    /// The radius and height of a cylinder round it and its holder.
    pub bound: DVec2,
    graduations: OnceLock<Vec<Graduation>>,
}

pub fn shelf() -> &'static [Glass] {
    static SHELF: LazyLock<Vec<Glass>> = LazyLock::new(|| {
        let sizes = |kind: &'static Kind| kind.sizes.iter().map(move |size| Glass::new(kind, size));
        KINDS.iter().flat_map(sizes).collect()
    });
    &SHELF
}

impl Kind {
    /// From the smallest up.
    pub fn glasses(&self) -> Vec<&'static Glass> {
        let mut own = Vec::from_iter(shelf().iter().filter(|glass| glass.kind.id == self.id));
        own.sort_by(|a, b| a.size.ml.total_cmp(&b.size.ml));
        own
    }

    /// The one of that nominal size, or else the usual one.
    pub fn glass(&self, ml: Option<f64>) -> Result<&'static Glass, Refusal> {
        let (ml, glasses) = (ml.unwrap_or(self.sizes[0].ml), self.glasses());
        let found = glasses
            .iter()
            .find(|glass| (glass.size.ml - ml).abs() < 1e-9);
        found.copied().ok_or_else(|| {
            let sizes = Vec::from_iter(glasses.iter().map(|glass| written::number(glass.size.ml)));
            let (id, sizes, ml) = (self.id, sizes.join(", "), written::number(ml));
            refusal!("A {id} comes in sizes of {sizes} mL, not {ml}.")
        })
    }
}

impl Glass {
    fn new(kind: &'static Kind, size: &'static Size) -> Self {
        let outer = Profile::new((kind.outline)(size.dimensions));
        let holder = kind.holder.map(|holder| holder(size.dimensions));
        let holder_radius = holder.map_or(0.0, |holder| f64::from(holder.radius) * MM);
        Self {
            kind,
            size,
            inner: outer.inset(WALL),
            holder,
            bound: DVec2::new(
                outer.reach(DVec2::X).max(holder_radius),
                outer.rim().y + WALL,
            ),
            outer,
            graduations: OnceLock::new(),
        }
    }

    /// In m³.
    pub fn capacity(&self) -> f64 {
        self.size.capacity_ml * ML
    }

    /// The (radius, height) of what is lifted, from the bottom up: its foot, if any, and its glass.
    pub fn silhouette(&self, spacing: f64) -> Vec<DVec2> {
        let mut points = Vec::new();
        if let Some(foot) = self.holder.filter(|holder| !holder.stays_on_table()) {
            let corner = DVec2::new(foot.radius.into(), foot.height.into()) * MM;
            points.extend([corner.with_y(0.0), corner]);
        }
        points.extend(self.outer.points(spacing));
        points
    }

    /// Its place on the [`shelf`].
    pub fn index(&self) -> usize {
        (shelf().iter().position(|glass| glass == self)).expect("all glass is from the shelf")
    }

    /// From the bottom up.
    pub fn graduations(&self) -> &[Graduation] {
        let size = self.size;
        let graduation = |mark: u32| {
            let ml = written::rounded(size.step_ml * f64::from(mark), 6);
            let cavity = Cavity::new(&self.inner, glam::DVec3::Y);
            let level = cavity.level_of(ml * ML, self.inner.rim().y / 2.0);
            Graduation {
                ml,
                y: level + Meniscus::solve(&cavity, level, &Fluid::WATER, EARTH_GRAVITY).apex,
                major: mark.is_multiple_of(size.numbered_every),
            }
        };
        let last = (size.ml / size.step_ml).round() as u32;
        (self.graduations).get_or_init(|| (size.first_mark..=last).map(graduation).collect())
    }
}

impl PartialEq for Glass {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Glass {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} mL {}", self.size.ml, self.kind.id)
    }
}

/// To a tenth of a micrometre, so that an outline is the same on every machine.
fn point(mm: [f64; 2]) -> DVec2 {
    DVec2::from(mm.map(|length| written::rounded(length, 4))) * MM
}

fn line(from: [f64; 2], to: [f64; 2]) -> Segment {
    Segment::Line {
        from: point(from),
        to: point(to),
    }
}

fn arc(centre: [f64; 2], radius_mm: f64, degrees: [f64; 2]) -> Segment {
    Segment::Arc {
        centre: point(centre),
        radius: radius_mm * MM,
        from_angle: degrees[0].to_radians(),
        to_angle: degrees[1].to_radians(),
    }
}
