//! Which vessels and instruments stand on the table, and where. Places are millimetres along x and z.

mod apparatus;
mod link;
mod room;

pub use apparatus::{Column, MOST_PARTS, Prop};
pub use room::Footprint;

use super::glassware::{Glass, Instrument, KINDS, Kind};
use crate::liquid::{MM, Pose};
use crate::options::{Refusal, typed};
use crate::{refusal, written};
use glam::{DVec2, DVec3};
use std::rc::Rc;

pub const MOST_VESSELS: usize = 16;
/// The least and greatest (x, z) of the part of the table that takes glassware.
pub const WORKTOP: [DVec2; 2] = [DVec2::new(-400.0, -170.0), DVec2::new(400.0, 135.0)];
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
    /// These two follow from the rest of its layout: how far a stand or a balance holds it above
    /// the table, and the way from a burette to its stand.
    pub lift: f64,
    to_stand: DVec2,
}

impl Placed {
    /// Above the table, in millimetres.
    pub const FOOT_HEIGHT: f64 = 0.05;

    pub fn new(id: Rc<str>, glass: &'static Glass, place: DVec2) -> Self {
        Self {
            id,
            glass,
            place,
            lift: 0.0,
            to_stand: DVec2::ZERO,
        }
    }

    pub fn name(&self) -> String {
        name_of(&self.id)
    }

    /// Where its profile's origin stands, in metres: a hair up, so that no ray meets it and the table at once.
    pub fn home(&self) -> DVec3 {
        DVec3::new(self.place.x, self.lift + Self::FOOT_HEIGHT, self.place.y) * MM
    }

    /// The same on the table, however high it is held.
    pub fn foot(&self) -> DVec3 {
        self.home().with_y(Self::FOOT_HEIGHT * MM)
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

    /// The radius of a cylinder round it, and that cylinder's top above the table.
    pub fn bound(&self) -> DVec2 {
        self.glass.bound / MM + DVec2::Y * self.lift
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

/// Nothing in it overlaps or shares an id, and all is on the worktop.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    vessels: Vec<Placed>,
    instruments: [Option<DVec2>; Instrument::ALL.len()],
    /// Where the laboratory's bottle stands. It follows from the rest.
    bottle: DVec2,
}

impl Default for Layout {
    fn default() -> Self {
        let placed = |(id, place, _): (&str, [f64; 2], f64)| {
            let glass = read_id(id).and_then(|(kind, _)| kind.glass(None));
            Placed::new(id.into(), glass.expect("it is on the shelf"), place.into())
        };
        let mut layout = Self::EMPTY;
        (layout.change(|layout| layout.vessels = OPENING.map(placed).into()))
            .expect("it has no stands");
        layout
    }
}

impl std::ops::Deref for Layout {
    type Target = [Placed];

    fn deref(&self) -> &[Placed] {
        &self.vessels
    }
}

impl Layout {
    pub const EMPTY: Self = Self {
        vessels: Vec::new(),
        instruments: [None; Instrument::ALL.len()],
        bottle: apparatus::LONE_BOTTLE,
    };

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
        self.check_place(&vessel.footprint())?;
        self.change(|layout| layout.vessels.push(vessel))
    }

    pub fn move_to(&mut self, index: usize, place: DVec2) -> Result<(), Refusal> {
        let place = to_tenths(place);
        self.check_place(&self[index].footprint().at(place))?;
        self.change(|layout| layout.vessels[index].place = place)
    }

    pub fn remove(&mut self, index: usize) {
        self.vessels.remove(index);
        // Taking something away leaves every stand a place.
        _ = self.settle();
    }

    pub fn instrument(&self, instrument: Instrument) -> Option<DVec2> {
        self.instruments[instrument as usize]
    }

    /// Stands an instrument at `place`, or without one puts it away.
    pub fn set_out(&mut self, instrument: Instrument, place: Option<DVec2>) -> Result<(), Refusal> {
        let place = place.map(to_tenths);
        if let Some(place) = place {
            self.check_place(&Footprint::of(instrument, place))?;
        }
        self.change(|layout| layout.instruments[instrument as usize] = place)
    }

    pub fn check_count(&self) -> Result<(), Refusal> {
        match self.len() < MOST_VESSELS {
            true => Ok(()),
            false => Err(refusal!(
                "The bench takes at most {MOST_VESSELS} vessels. Put one away first."
            )),
        }
    }

    /// A refusal changes nothing.
    fn change(&mut self, edit: impl FnOnce(&mut Self)) -> Result<(), Refusal> {
        let mut next = self.clone();
        edit(&mut next);
        next.settle()?;
        *self = next;
        Ok(())
    }
}

/// So that a link holds it exactly.
fn to_tenths(place: DVec2) -> DVec2 {
    place.map(|mm| written::rounded(mm, 1))
}
