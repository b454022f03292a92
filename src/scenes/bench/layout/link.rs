//! A layout as a link's parameter.

use super::{Footprint, Layout, MOST_VESSELS, Placed, read_id};
use crate::options::{Refusal, quantity, typed};
use crate::scenes::bench::glassware::Instrument;
use crate::{refusal, written};
use glam::DVec2;

impl Layout {
    /// Each vessel's id, size, x and z, with `_` between them, and then each instrument's name, x
    /// and z. Commas divide them.
    pub fn to_link(&self) -> String {
        let entry = |id: &str, size: Option<f64>, place: DVec2| {
            let numbers = size
                .into_iter()
                .chain(place.to_array())
                .map(written::number);
            format!("{id}_{}", Vec::from_iter(numbers).join("_"))
        };
        let vessels =
            (self.iter()).map(|vessel| entry(&vessel.id, Some(vessel.glass.size.ml), vessel.place));
        let instruments =
            (self.instruments()).map(|(instrument, place)| entry(instrument.id(), None, place));
        match Vec::from_iter(vessels.chain(instruments)).join(",") {
            text if text.is_empty() => "none".into(),
            text => text,
        }
    }

    /// As much of it as can be had, and the first thing that was wrong. What has no room goes to
    /// the nearest free place.
    pub fn from_link(text: &str) -> (Self, Result<(), Refusal>) {
        let mut layout = Self::EMPTY;
        let entries = text.split(',').filter(|_| !typed::same(text, "none"));
        let outcomes = Vec::from_iter(
            entries
                .take(MOST_VESSELS + Instrument::ALL.len() + 1)
                .map(|entry| layout.load(entry)),
        );
        (layout, outcomes.into_iter().collect())
    }

    fn load(&mut self, entry: &str) -> Result<(), Refusal> {
        let place = |x, z| {
            Ok::<_, Refusal>(DVec2::new(
                quantity::read(x, "mm")?,
                quantity::read(z, "mm")?,
            ))
        };
        match entry.splitn(5, '_').collect::<Vec<_>>()[..] {
            [name, x, z]
                if let Ok(index) = typed::choice(name, Instrument::ALL.map(Instrument::id)) =>
            {
                let instrument = Instrument::ALL[index];
                self.put_near(Footprint::of(instrument, place(x, z)?), |layout, place| {
                    layout.set_out(instrument, Some(place))
                })
            }
            [id, size, x, z] => {
                let (kind, id) = read_id(id)?;
                let glass = kind.glass(Some(quantity::read(size, "mL")?))?;
                let vessel = Placed::new(id, glass, place(x, z)?);
                self.put_near(vessel.footprint(), |layout, place| {
                    layout.add(Placed {
                        place,
                        ..vessel.clone()
                    })
                })
            }
            _ => Err(refusal!(
                "{} is not a vessel, its size, x and z, like beaker_250_0_-40.",
                typed::quoted(entry)
            )),
        }
    }

    fn put_near(
        &mut self,
        wanted: Footprint,
        put: impl Fn(&mut Self, DVec2) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        put(self, wanted.place).or_else(|reason| {
            let place = self.free_place(&wanted, 0.0)?;
            put(self, place)?;
            Err(refusal!("{reason} The nearest free place is used."))
        })
    }
}
