//! The shelf of glassware, life size. The physics and the renderer read the same profiles.

mod holder;
mod kinds;
mod outline;
mod scale;
mod solids;
pub mod tools;

pub use holder::Holder;
pub use kinds::KINDS;
pub use scale::{Graduation, Scale};
pub use solids::{Instrument, Solid, Tier};

use crate::liquid::{ML, MM, Profile, Segment};
use crate::options::Refusal;
use crate::{refusal, written};
use glam::DVec2;
use scale::Marks;
use std::f64::consts::PI;
use std::fmt;
use std::sync::{LazyLock, OnceLock};
use tools::TOOLS;

/// The thickness of all the glass.
pub const WALL: f64 = 0.5 * MM;

/// What sets a kind's use apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Vessel,
    /// It is made up to its one mark, stoppered and inverted.
    Volumetric,
    /// It hangs from a stand, empties through its tip, and is numbered from the top down.
    Burette,
    /// These two are never in a layout.
    Pipette,
    Bottle,
}

pub struct Kind {
    pub id: &'static str,
    pub title: &'static str,
    pub role: Role,
    /// The outside, from a size's dimensions. It has no corners.
    outline: fn(&[f64]) -> Vec<Segment>,
    holder: Option<fn(&[f64]) -> Holder>,
    /// A kind without one has a paper label.
    pub scale: Option<Scale>,
    sizes: &'static [Size],
}

pub struct Size {
    /// The nominal volume.
    pub ml: f64,
    dimensions: &'static [f64],
    pub capacity_ml: f64,
    marks: Marks,
}

impl Size {
    const fn plain(ml: f64, dimensions: &'static [f64]) -> Self {
        Self {
            ml,
            dimensions,
            capacity_ml: ml,
            marks: Marks::NONE,
        }
    }

    const fn holding(self, capacity_ml: f64) -> Self {
        Self {
            capacity_ml,
            ..self
        }
    }

    /// At each multiple of `step_ml`, from `first` up to the nominal volume.
    const fn marked(self, step_ml: f64, first: u32, numbered_every: u32, text_mm: f32) -> Self {
        let marks = Marks {
            step_ml,
            first,
            numbered_every,
            text_mm,
        };
        Self { marks, ..self }
    }

    /// The height of its numbers.
    pub fn text_mm(&self) -> f32 {
        self.marks.text_mm
    }
}

/// One size of one kind. There is only one of each, among [`all`].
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

/// The glassware that a visitor places, and then the tools.
pub fn all() -> &'static [Glass] {
    static ALL: LazyLock<Vec<Glass>> = LazyLock::new(|| {
        let sizes = |kind: &'static Kind| kind.sizes.iter().map(move |size| Glass::new(kind, size));
        KINDS.iter().chain(TOOLS).flat_map(sizes).collect()
    });
    &ALL
}

/// The glassware that a visitor places.
pub fn shelf() -> &'static [Glass] {
    &all()[..KINDS.iter().map(|kind| kind.sizes.len()).sum()]
}

impl Kind {
    /// From the smallest up.
    pub fn glasses(&self) -> Vec<&'static Glass> {
        let mut own = Vec::from_iter(all().iter().filter(|glass| glass.kind.id == self.id));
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

    /// Its place among [`all`].
    pub fn index(&self) -> usize {
        (all().iter().position(|glass| glass == self)).expect("all glass is from the list")
    }

    pub fn is_burette(&self) -> bool {
        self.kind.role == Role::Burette
    }

    /// Of its wall, at borosilicate's 2.23 g/mL.
    pub fn grams(&self) -> f64 {
        let band = |[a, b]: &[DVec2; 2]| PI * (a.x + b.x) * a.distance(*b);
        let middle = self.outer.inset(WALL / 2.0).points(MM);
        2.23 * middle.array_windows().map(band).sum::<f64>() * WALL / ML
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
