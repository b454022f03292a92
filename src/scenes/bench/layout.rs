//! Which vessels stand on the table, and where. Places are millimetres along x and z.

use super::glassware::{Glass, KINDS, Kind};
use crate::liquid::{MM, Pose};
use crate::options::{Refusal, quantity, typed};
use crate::{refusal, written};
use glam::{DVec2, DVec3};
use std::rc::Rc;

pub const MOST_VESSELS: usize = 16;
/// The least and greatest (x, z) of the part of the table that takes glassware.
pub const WORKTOP: [DVec2; 2] = [DVec2::new(-400.0, -170.0), DVec2::new(400.0, 135.0)];
/// Left between two vessels, so that either can be lifted out.
const GAP: f64 = 3.0;
/// What `share` pours into.
pub const CLEAN_TUBE: &str = "clean-tube";

/// The opening bench: each vessel's id, its place, and the radians by which its label is turned.
const OPENING: [(&str, [f64; 2], f64); 9] = [
    ("tube-1", [-44.0, 15.0], -0.05),
    ("tube-2", [-22.0, 15.0], -0.15),
    ("tube-3", [0.0, 15.0], -0.45),
    ("tube-4", [22.0, 15.0], 0.42),
    ("tube-5", [44.0, 15.0], -0.1),
    (CLEAN_TUBE, [11.0, 62.0], 0.0),
    ("cylinder", [-105.0, -25.0], 0.0),
    ("beaker", [78.0, -15.0], 0.0),
    ("flask", [132.0, -45.0], 0.0),
];

/// A vessel in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// Its kind, with a number if it needs one: `beaker`, `beaker-2`.
    pub id: Rc<str>,
    pub glass: &'static Glass,
    pub place: DVec2,
}

impl Placed {
    /// Above the table, in millimetres.
    pub const FOOT_HEIGHT: f64 = 0.05;

    pub fn name(&self) -> String {
        name_of(&self.id)
    }

    /// Where its profile's origin stands, in metres: a hair up, so that no ray meets it and the table at once.
    pub fn home(&self) -> DVec3 {
        DVec3::new(self.place.x, Self::FOOT_HEIGHT, self.place.y) * MM
    }

    pub fn pose(&self) -> Pose {
        Pose::upright(self.home())
    }

    /// Whether it is the same vessel, wherever each stands.
    pub fn is(&self, other: &Self) -> bool {
        (&self.id, self.glass) == (&other.id, other.glass)
    }

    /// Which vessel of the opening bench it is, if it is one.
    pub fn opening_index(&self) -> Option<usize> {
        let index = OPENING.iter().position(|(id, ..)| **id == *self.id);
        index.filter(|_| self.glass.kind.glass(None) == Ok(self.glass))
    }

    /// In radians from +z towards +x.
    pub fn label_facing(&self) -> f64 {
        self.opening_index().map_or(0.0, |index| OPENING[index].2)
    }

    fn radius(&self) -> f64 {
        self.glass.bound.x / MM
    }
}

pub fn name_of(id: &str) -> String {
    id.replace('-', " ")
}

/// An id as people type it: its kind, and its own spelling.
pub fn read_id(text: &str) -> Result<(&'static Kind, Rc<str>), Refusal> {
    let text = text.trim();
    if typed::same(text, CLEAN_TUBE) {
        return Ok((read_id("tube")?.0, CLEAN_TUBE.into()));
    }
    let word = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let kind = &KINDS[typed::choice(word, KINDS.iter().map(|kind| kind.id))?];
    match &text[word.len()..] {
        "" => Ok((kind, kind.id.into())),
        number if number.len() < 4 => Ok((kind, format!("{}-{number}", kind.id).into())),
        _ => Err(refusal!("{} has too long a number.", typed::quoted(text))),
    }
}

/// No two of its vessels overlap or share an id, and all are on the worktop.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout(Vec<Placed>);

impl Default for Layout {
    fn default() -> Self {
        let placed = |(id, place, _): (&str, [f64; 2], f64)| Placed {
            id: id.into(),
            glass: (read_id(id).and_then(|(kind, _)| kind.glass(None)))
                .expect("it is on the shelf"),
            place: place.into(),
        };
        Self(OPENING.map(placed).into())
    }
}

impl std::ops::Deref for Layout {
    type Target = [Placed];

    fn deref(&self) -> &[Placed] {
        &self.0
    }
}

impl Layout {
    pub const EMPTY: Self = Self(Vec::new());

    pub fn index_of(&self, id: &str) -> Result<usize, Refusal> {
        if self.is_empty() {
            return Err(refusal!(
                "{} is not there: the bench is empty.",
                typed::quoted(id)
            ));
        }
        typed::choice(id, self.iter().map(|vessel| &*vessel.id))
    }

    /// Where `vessel` is in this layout, if it is in it.
    pub fn find(&self, vessel: &Placed) -> Option<usize> {
        self.iter().position(|own| own.is(vessel))
    }

    /// The first id of a kind that is not on the bench, and that is not `reserved`.
    pub fn new_id(&self, kind: &Kind, is_reserved: impl Fn(&str) -> bool) -> Rc<str> {
        let first = format!("{}-1", kind.id);
        let counts_from_one = OPENING.iter().any(|(id, ..)| *id == first);
        let mut ids = (1..).map(|number| match number {
            1 if !counts_from_one => kind.id.to_owned(),
            _ => format!("{}-{number}", kind.id),
        });
        let free = ids.find(|id| self.index_of(id).is_err() && !is_reserved(id));
        free.expect("the numbers do not end").into()
    }

    pub fn add(&mut self, mut vessel: Placed) -> Result<(), Refusal> {
        self.check_count()?;
        if self.index_of(&vessel.id).is_ok() {
            return Err(refusal!("{} is on the bench twice.", vessel.name()));
        }
        vessel.place = to_tenths(vessel.place);
        self.check_place(&vessel)?;
        self.0.push(vessel);
        Ok(())
    }

    pub fn move_to(&mut self, index: usize, place: DVec2) -> Result<(), Refusal> {
        let moved = Placed {
            place: to_tenths(place),
            ..self[index].clone()
        };
        self.check_place(&moved)?;
        self.0[index] = moved;
        Ok(())
    }

    pub fn remove(&mut self, index: usize) {
        self.0.remove(index);
    }

    /// The free place nearest to `vessel`'s, with `elbow_room` millimetres more than it must have.
    pub fn free_place(&self, vessel: &Placed, elbow_room: f64) -> Result<DVec2, Refusal> {
        /// The search goes out in rings this far apart, with points as close round each.
        const STEP: f64 = 2.0;
        let reach = DVec2::splat(vessel.radius() + 0.1);
        let wanted = vessel.place.clamp(WORKTOP[0] + reach, WORKTOP[1] - reach);
        let ring = |ring: u32| {
            let count = (6 * ring).max(1);
            (0..count).map(move |index| {
                let angle = std::f64::consts::TAU * f64::from(index) / f64::from(count);
                to_tenths(wanted + STEP * f64::from(ring) * DVec2::from_angle(angle))
            })
        };
        let is_free = |&place: &DVec2| {
            is_on_worktop(place, vessel.radius())
                && self.obstacle(vessel, place, elbow_room).is_none()
        };
        let rings = 0..(WORKTOP[0].distance(WORKTOP[1]) / STEP) as u32;
        (rings.flat_map(ring).find(is_free))
            .ok_or_else(|| refusal!("There is no room on the table for {}.", vessel.name()))
    }

    /// The place nearest to `vessel`'s along `across` at which it hides no other, if there is one in reach.
    pub fn place_in_row(&self, vessel: &Placed, across: DVec2) -> Option<DVec2> {
        const REACH_MM: i16 = 260;
        const SPACE: f64 = 10.0;
        let is_clear = |&place: &DVec2| {
            let is_beside = |other: &Placed| {
                (other.place - place).dot(across).abs() > vessel.radius() + other.radius() + SPACE
            };
            is_on_worktop(place, vessel.radius()) && self.iter().all(is_beside)
        };
        let offsets = (0..REACH_MM).flat_map(|mm| [mm, -mm]);
        offsets
            .map(|mm| (vessel.place + across * f64::from(mm)).round())
            .find(is_clear)
    }

    pub fn check_count(&self) -> Result<(), Refusal> {
        match self.len() < MOST_VESSELS {
            true => Ok(()),
            false => Err(refusal!(
                "The bench takes at most {MOST_VESSELS} vessels. Put one away first."
            )),
        }
    }

    fn obstacle(&self, vessel: &Placed, place: DVec2, elbow_room: f64) -> Option<&Placed> {
        self.iter().find(|other| {
            let apart = vessel.radius() + other.radius() + GAP + elbow_room;
            other.place.distance_squared(place) < apart * apart && other.id != vessel.id
        })
    }

    fn check_place(&self, vessel: &Placed) -> Result<(), Refusal> {
        let radius = vessel.radius();
        if !is_on_worktop(vessel.place, radius) {
            let ([left, back], [right, front]) = (
                (WORKTOP[0] + radius).ceil().to_array(),
                (WORKTOP[1] - radius).floor().to_array(),
            );
            return Err(refusal!(
                "To stand on the table, {} needs x from {left} to {right} mm and z from {back} to {front} mm.",
                vessel.name()
            ));
        }
        match self.obstacle(vessel, vessel.place, 0.0) {
            Some(other) => Err(refusal!(
                "There is no room for {} there: it must be at least {} mm from the middle of {}.",
                vessel.name(),
                (radius + other.radius() + GAP).ceil(),
                other.name()
            )),
            None => Ok(()),
        }
    }

    /// Each vessel's id, size, x and z, with `_` between them and commas between vessels.
    pub fn to_link(&self) -> String {
        let entry = |Placed { id, glass, place }: &Placed| {
            let numbers = [glass.size.ml, place.x, place.y].map(written::number);
            format!("{id}_{}", numbers.join("_"))
        };
        match self.is_empty() {
            true => "none".into(),
            false => Vec::from_iter(self.iter().map(entry)).join(","),
        }
    }

    /// As much of it as can be had, and the first thing that was wrong. A vessel that has no room
    /// goes to the nearest free place.
    pub fn from_link(text: &str) -> (Self, Result<(), Refusal>) {
        let mut layout = Self::EMPTY;
        let entries = text.split(',').filter(|_| !typed::same(text, "none"));
        let outcomes = Vec::from_iter(
            entries
                .take(MOST_VESSELS + 1)
                .map(|entry| layout.load(entry)),
        );
        (layout, outcomes.into_iter().collect())
    }

    fn load(&mut self, entry: &str) -> Result<(), Refusal> {
        let [id, size, x, z] = entry.splitn(5, '_').collect::<Vec<_>>()[..] else {
            let entry = typed::quoted(entry);
            return Err(refusal!(
                "{entry} is not a vessel, its size, x and z, like beaker_250_0_-40."
            ));
        };
        let (kind, id) = read_id(id)?;
        let glass = kind.glass(Some(quantity::read(size, "mL")?))?;
        let place = DVec2::new(quantity::read(x, "mm")?, quantity::read(z, "mm")?);
        let vessel = Placed { id, glass, place };
        self.add(vessel.clone()).or_else(|reason| {
            let place = self.free_place(&vessel, 0.0)?;
            self.add(Placed { place, ..vessel })?;
            Err(refusal!("{reason} The nearest free place is used."))
        })
    }
}

fn is_on_worktop(place: DVec2, radius: f64) -> bool {
    (place - radius).cmpge(WORKTOP[0]).all() && (place + radius).cmple(WORKTOP[1]).all()
}

/// So that a link holds it exactly.
fn to_tenths(place: DVec2) -> DVec2 {
    place.map(|mm| written::rounded(mm, 1))
}
