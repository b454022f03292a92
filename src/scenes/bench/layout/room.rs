//! Where there is room on the table.

use super::{Layout, Placed, WORKTOP, to_tenths};
use crate::options::Refusal;
use crate::refusal;
use crate::scenes::bench::glassware::{Instrument, Solid};
use glam::DVec2;

/// Left between two things, so that either can be lifted out.
const GAP: f64 = 3.0;

/// The disc of the table that something takes.
#[derive(Clone, Debug)]
pub struct Footprint {
    /// No two things share one.
    pub(super) name: String,
    pub place: DVec2,
    pub(super) radius: f64,
    pub(super) level: Level,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Level {
    /// It may stand in the middle of a pan.
    Vessel,
    Pan,
    Table,
    /// It hangs over whatever is there.
    Overhead,
}

impl Footprint {
    pub fn of(instrument: Instrument, place: DVec2) -> Self {
        Self {
            name: format!("the {}", instrument.name()),
            place,
            radius: Solid::Instrument(instrument).bound().x,
            level: match instrument {
                Instrument::Balance => Level::Pan,
                _ => Level::Table,
            },
        }
    }

    pub fn at(self, place: DVec2) -> Self {
        Self { place, ..self }
    }

    fn is_on_worktop(&self, place: DVec2) -> bool {
        (place - self.radius).cmpge(WORKTOP[0]).all()
            && (place + self.radius).cmple(WORKTOP[1]).all()
    }

    /// Whether it may stand at `place` with `other` where that is.
    fn suits(&self, place: DVec2, other: &Self) -> bool {
        match [self.level, other.level] {
            [Level::Overhead, level] | [level, Level::Overhead] if level != Level::Overhead => true,
            [Level::Vessel, Level::Pan] | [Level::Pan, Level::Vessel] if place == other.place => {
                true
            }
            _ => self.is_apart(place, other, 0.0),
        }
    }

    pub(super) fn is_apart(&self, place: DVec2, other: &Self, elbow_room: f64) -> bool {
        let apart = self.radius + other.radius + GAP + elbow_room;
        other.place.distance_squared(place) >= apart * apart
    }

    /// A burette wants its tile clear as well.
    fn roomy(mut self) -> Self {
        if self.level == Level::Overhead {
            self.radius = Layout::TILE_HALF_SIDE;
        }
        self
    }
}

impl Placed {
    pub fn footprint(&self) -> Footprint {
        /// Round a burette's tap.
        const TAP_REACH: f64 = 20.0;
        let (radius, level) = match self.glass.is_burette() {
            true => (TAP_REACH, Level::Overhead),
            false => (self.bound().x, Level::Vessel),
        };
        Footprint {
            name: self.name(),
            place: self.place,
            radius,
            level,
        }
    }
}

impl Layout {
    /// Of the vessels and the instruments, but not the stands, which make way for those.
    pub(super) fn footprints(&self) -> impl Iterator<Item = Footprint> {
        let instruments = self
            .instruments()
            .map(|(instrument, place)| Footprint::of(instrument, place));
        self.iter().map(Placed::footprint).chain(instruments)
    }

    /// All that `own` keeps clear of when it finds a place for itself.
    fn neighbours(&self, own: &Footprint) -> Vec<Footprint> {
        let others = self.footprints().map(Footprint::roomy).chain(self.stands());
        others.filter(|other| other.name != own.name).collect()
    }

    /// The free place nearest to the `wanted` one. With `elbow_room`, it is that many millimetres
    /// clear of everything else, and neither over nor under it.
    pub fn free_place(&self, wanted: &Footprint, elbow_room: f64) -> Result<DVec2, Refusal> {
        if elbow_room > 0.0 {
            let (others, wanted) = (self.neighbours(wanted), wanted.clone().roomy());
            return nearest(&wanted, |place| {
                (others.iter()).all(|other| wanted.is_apart(place, other, elbow_room))
            });
        }
        self.free_place_where(wanted, |_| true)
    }

    pub(super) fn free_place_where(
        &self,
        wanted: &Footprint,
        is_wanted: impl Fn(DVec2) -> bool,
    ) -> Result<DVec2, Refusal> {
        let others = Vec::from_iter(self.footprints().filter(|other| other.name != wanted.name));
        nearest(wanted, |place| {
            others.iter().all(|other| wanted.suits(place, other)) && is_wanted(place)
        })
    }

    /// The place nearest to the `wanted` one along `across` that hides nothing, if there is one in reach.
    pub fn place_in_row(&self, wanted: &Footprint, across: DVec2) -> Option<DVec2> {
        const REACH_MM: i16 = 260;
        const SPACE: f64 = 10.0;
        let (others, wanted) = (self.neighbours(wanted), wanted.clone().roomy());
        let is_clear = |&place: &DVec2| {
            let is_beside = |other: &Footprint| {
                (other.place - place).dot(across).abs() > wanted.radius + other.radius + SPACE
            };
            wanted.is_on_worktop(place) && others.iter().all(is_beside)
        };
        let offsets = (0..REACH_MM).flat_map(|mm| [mm, -mm]);
        offsets
            .map(|mm| (wanted.place + across * f64::from(mm)).round())
            .find(is_clear)
    }

    pub(super) fn has_room_for_stand(&self, foot: &Footprint) -> bool {
        let mut others = self.footprints().chain(self.stands());
        foot.is_on_worktop(foot.place) && others.all(|other| foot.is_apart(foot.place, &other, 0.0))
    }

    pub(super) fn check_place(&self, own: &Footprint) -> Result<(), Refusal> {
        let Footprint { name, radius, .. } = own;
        if !own.is_on_worktop(own.place) {
            let ([left, back], [right, front]) = (
                (WORKTOP[0] + radius).ceil().to_array(),
                (WORKTOP[1] - radius).floor().to_array(),
            );
            return Err(refusal!(
                "To stand on the table, {name} needs x from {left} to {right} mm and z from {back} to {front} mm."
            ));
        }
        match (self.footprints()).find(|other| other.name != *name && !own.suits(own.place, other))
        {
            Some(other) => Err(refusal!(
                "There is no room for {name} there: it must be at least {} mm from the middle of {}.",
                (radius + other.radius + GAP).ceil(),
                other.name
            )),
            None => Ok(()),
        }
    }
}

fn nearest(own: &Footprint, is_free: impl Fn(DVec2) -> bool) -> Result<DVec2, Refusal> {
    /// The search goes out in rings this far apart, with points as close round each.
    const STEP: f64 = 2.0;
    let reach = DVec2::splat(own.radius + 0.1);
    let wanted = own.place.clamp(WORKTOP[0] + reach, WORKTOP[1] - reach);
    let ring = |ring: u32| {
        let count = (6 * ring).max(1);
        (0..count).map(move |index| {
            let angle = std::f64::consts::TAU * f64::from(index) / f64::from(count);
            to_tenths(wanted + STEP * f64::from(ring) * DVec2::from_angle(angle))
        })
    };
    let rings = 0..(WORKTOP[0].distance(WORKTOP[1]) / STEP) as u32;
    (rings
        .flat_map(ring)
        .find(|&place| own.is_on_worktop(place) && is_free(place)))
    .ok_or_else(|| refusal!("There is no room on the table for {}.", own.name))
}
