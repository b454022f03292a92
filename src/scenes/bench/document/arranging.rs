//! Taking glassware from the shelf, moving it, and putting it away.

use super::contents::opening_contents;
use super::{Grip, Setup};
use crate::chemistry::Mixture;
use crate::liquid::ML;
use crate::options::Refusal;
use crate::scenes::bench::camera::Camera;
use crate::scenes::bench::glassware::Glass;
use crate::scenes::bench::hand::across;
use crate::scenes::bench::layout::{Layout, Placed};
use glam::{DVec2, Vec3Swizzles};

/// A vessel that finds its own place leaves this many millimetres more round it, to be seen and reached.
const ELBOW_ROOM: f64 = 9.0;

impl Setup {
    /// Each vessel that stays keeps all that it had. A new one has what it has on the opening bench.
    pub(super) fn rearrange(&mut self, layout: Layout) {
        let before = self.clone();
        let now = |old: usize| layout.find(before.layout.get(old)?);
        (self.liquids, self.sources, self.curves) = Default::default();
        self.refills = Default::default();
        for (index, vessel) in layout.iter().enumerate() {
            let Some(old) = before.layout.find(vessel) else {
                [self.liquids.vessels[index], self.refills[index]] = opening_contents(vessel);
                continue;
            };
            self.liquids.vessels[index] = before.liquids.vessels[old];
            self.liquids.spills[index] = before.liquids.spills[old];
            self.refills[index] = before.refills[old];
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
        let mut vessel = Placed {
            id: layout.new_id(glass.kind, |id| {
                self.unknowns.iter().any(|unknown| unknown.is_in(id))
            }),
            glass,
            place: DVec2::new(place[0].unwrap_or(middle.x), place[1].unwrap_or(middle.y)),
        };
        let finds_place = place.contains(&None);
        if finds_place {
            let in_row = layout.place_in_row(&vessel, across(self.camera.yaw.to_radians()).xz());
            vessel.place = match in_row.filter(|_| place == [None; 2]) {
                Some(place) => place,
                None => (layout.free_place(&vessel, ELBOW_ROOM))
                    .or_else(|_| layout.free_place(&vessel, 0.0))?,
            };
        }
        layout.add(vessel.clone())?;
        self.rearrange(layout);
        self.picked = self.layout.len() - 1;
        self.liquids.vessels[self.picked] = Mixture::default();
        self.refills[self.picked] = Mixture::water(ML);
        if finds_place && !self.camera.shows(&[vessel]) {
            self.camera = self.camera.fitted_to(&self.layout);
        }
        Ok(())
    }

    /// Moves the picked vessel. What `place` leaves out stays.
    pub(super) fn move_picked(&mut self, place: [Option<f64>; 2]) -> Result<(), Refusal> {
        let (mut layout, old) = (self.layout.clone(), self.vessel().place);
        layout.move_to(
            self.picked,
            DVec2::new(place[0].unwrap_or(old.x), place[1].unwrap_or(old.y)),
        )?;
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
