//! Taking glassware from the shelf, moving it, and putting it away.

use super::contents::opening_contents;
use super::{Grip, Setup};
use crate::chemistry::Mixture;
use crate::liquid::ML;
use crate::options::Refusal;
use crate::scenes::bench::camera::Camera;
use crate::scenes::bench::glassware::{Glass, Instrument};
use crate::scenes::bench::hand::across;
use crate::scenes::bench::layout::{Footprint, Layout, Placed};
use glam::{DVec2, Vec3Swizzles};

/// A vessel that finds its own place leaves this many millimetres more round it, to be seen and reached.
const ELBOW_ROOM: f64 = 9.0;

/// The x and z that are `given`, or else the `usual` ones.
fn or(given: [Option<f64>; 2], usual: DVec2) -> DVec2 {
    DVec2::new(given[0].unwrap_or(usual.x), given[1].unwrap_or(usual.y))
}

impl Setup {
    /// Each vessel that stays keeps all that it had. A new one has what it has on the opening bench.
    pub(super) fn rearrange(&mut self, layout: Layout) {
        let before = self.clone();
        let now = |old: usize| layout.find(before.layout.get(old)?);
        (self.liquids, self.sources, self.curves, self.records) = Default::default();
        self.refills = Default::default();
        for (index, vessel) in layout.iter().enumerate() {
            let Some(old) = before.layout.find(vessel) else {
                [self.liquids.vessels[index], self.refills[index]] = opening_contents(vessel);
                continue;
            };
            self.liquids
                .vessels
                .share(index, &before.liquids.vessels, old);
            self.liquids
                .spills
                .share(index, &before.liquids.spills, old);
            self.liquids
                .solids
                .share(index, &before.liquids.solids, old);
            self.liquids.stations[index] = before.liquids.stations[old];
            self.refills.share(index, &before.refills, old);
            self.records[index] = before.records[old].clone();
            self.curves[index] = before.curves[old].clone();
            let sources =
                (0..before.layout.len()).filter(|source| before.sources[old] >> source & 1 == 1);
            self.sources[index] = sources.filter_map(now).map(|source| 1 << source).sum();
        }
        self.picked = now(before.picked).unwrap_or(0);
        self.grip = Grip::default();
        // A camera that the visitor has not moved goes on showing the whole bench.
        if self.camera == Camera::framing(&before.layout) {
            self.camera = Camera::framing(&layout);
        }
        self.layout = layout;
    }

    /// Adds an empty vessel and picks it. What `place` leaves out is found near the middle of the view.
    pub(super) fn place(
        &mut self,
        glass: &'static Glass,
        place: [Option<f64>; 2],
    ) -> Result<(), Refusal> {
        let (mut layout, middle) = (self.layout.clone(), self.camera.target.xz());
        layout.check_count()?;
        let id = layout.new_id(glass.kind, |id| {
            self.unknowns.iter().any(|unknown| unknown.is_in(id))
        });
        let mut vessel = Placed::new(id, glass, or(place, middle));
        let finds_place = place.contains(&None);
        if finds_place {
            vessel.place = self.find_place(&vessel.footprint(), place == [None; 2])?;
        }
        layout.add(vessel)?;
        self.rearrange(layout);
        self.picked = self.layout.len() - 1;
        self.liquids.vessels[self.picked] = Mixture::default();
        self.refills[self.picked] = Mixture::water(ML);
        if finds_place && !self.camera.shows(&self.layout[self.picked..]) {
            self.camera = self.camera.fitted_to(&self.layout);
        }
        Ok(())
    }

    /// A free place near the `wanted` one. In a row it is beside everything else, if it can be.
    fn find_place(&self, wanted: &Footprint, in_row: bool) -> Result<DVec2, Refusal> {
        let across = across(self.camera.yaw.to_radians()).xz();
        match self.layout.place_in_row(wanted, across).filter(|_| in_row) {
            Some(place) => Ok(place),
            None => (self.layout.free_place(wanted, ELBOW_ROOM))
                .or_else(|_| self.layout.free_place(wanted, 0.0)),
        }
    }

    /// Stands an instrument on the bench, or moves it. What `place` leaves out stays, or is found.
    pub(super) fn set_out(
        &mut self,
        instrument: Instrument,
        place: [Option<f64>; 2],
    ) -> Result<(), Refusal> {
        let (mut layout, old) = (self.layout.clone(), self.layout.instrument(instrument));
        let mut wanted = or(place, old.unwrap_or(self.camera.target.xz()));
        if old.is_none() && place.contains(&None) {
            wanted = self.find_place(&Footprint::of(instrument, wanted), place == [None; 2])?;
        }
        layout.set_out(instrument, Some(wanted))?;
        self.rearrange(layout);
        if place.contains(&None) && !self.camera.shows_all_of(&self.layout) {
            self.camera = self.camera.fitted_to(&self.layout);
        }
        Ok(())
    }

    /// Stands the picked vessel at a `seat` in place of its `occupant`. If it is there, it comes away.
    pub(super) fn seat(&mut self, seat: DVec2, occupant: Option<usize>) -> Result<(), Refusal> {
        let mut layout = self.layout.clone();
        if let Some(occupant) = occupant {
            layout.move_to(
                occupant,
                layout.free_place(&layout[occupant].footprint(), ELBOW_ROOM)?,
            )?;
        }
        if occupant != Some(self.picked) {
            layout.move_to(self.picked, seat)?;
        }
        self.rearrange(layout);
        Ok(())
    }

    /// Moves the picked vessel. What `place` leaves out stays.
    pub(super) fn move_picked(&mut self, place: [Option<f64>; 2]) -> Result<(), Refusal> {
        let (mut layout, old) = (self.layout.clone(), self.vessel().place);
        layout.move_to(self.picked, or(place, old))?;
        self.rearrange(layout);
        Ok(())
    }

    /// Puts the picked vessel away, with its liquid, and picks the one before it.
    pub(super) fn remove_picked(&mut self) {
        let (mut layout, picked) = (self.layout.clone(), self.picked);
        layout.remove(picked);
        self.rearrange(layout);
        self.picked = picked.saturating_sub(1);
    }
}
