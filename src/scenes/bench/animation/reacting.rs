//! Shows what time has done to the document, and the apparatus that follows it.

use super::Animation;
use crate::chemistry::{Label, Mixture};
use crate::liquid::{ML, MM};
use crate::scenes::bench::document::Liquids;
use crate::scenes::bench::glassware::{Holder, Solid, tools};
use crate::scenes::bench::layout::{Placed, Prop};
use crate::scenes::bench::picture::VesselPicture;
use glam::DVec3;

impl Animation {
    /// Takes on the chemistry of each vessel that is not waiting for a pour. `runs` is whether the bench's time does.
    pub fn keep_up(&mut self, liquids: &Liquids, seconds: f64, runs: bool) {
        let mut has_changed = self.stations != liquids.stations;
        self.stations = liquids.stations;
        for vessel in 0..self.layout.len() {
            let (shown, real) = (self.contents(vessel), &liquids.vessels[vessel]);
            let suspension = &mut self.suspensions[vessel];
            suspension.advance(seconds, liquids.stations[vessel], runs);
            if shown.is_near(real, 1e-9) && !suspension.is_decanting {
                self.picture.vessels[vessel].powder = liquids.solids[vessel];
                if !shown.is_like(real) {
                    self.world.vessels[vessel].react(real.scaled_to(shown.volume));
                    has_changed = true;
                }
            }
        }
        match has_changed {
            true => self.refresh(),
            false => self.show_stations(),
        }
    }

    pub(super) fn show_stations(&mut self) {
        self.picture.cross = None;
        for (vessel, suspension) in self.suspensions.iter_mut().enumerate() {
            let (picture, station) = (&mut self.picture.vessels[vessel], &self.stations[vessel]);
            suspension.show(self.world.vessels[vessel].contents(), &picture.solution);
            (picture.haze, picture.gas_flow) = (suspension.haze(), suspension.gas_flow);
            if self.hides_names && self.world.vessels[vessel].contents().is_unknown() {
                picture.label = Some(Label::nameless(self.layout[vessel].name()));
            } else if picture.label.as_ref().is_some_and(Label::is_nameless) {
                picture.label = self.world.vessels[vessel].contents().label();
            }
            picture.seconds = suspension.seconds;
            picture.jacket = Holder::jacket(picture.glass, station.surroundings);
            if station.has_cross {
                self.picture.cross = Some((self.layout[vessel].place, picture.glass.bound.x / MM));
            }
        }
    }

    /// The barrel of the gas syringe, from among the `old` pictures if it can be. It is out of the way
    /// while anything is carried.
    pub(super) fn show_syringe(&mut self, old: Vec<VesselPicture>) {
        (self.picture.props).retain(|(prop, _)| !matches!(prop.solid, Solid::Plunger(_)));
        let fitted = |vessel: usize| Some((vessel, self.stations[vessel].syringe_ml()?));
        let Some((vessel, ml)) = (0..self.layout.len()).find_map(fitted) else {
            return;
        };
        if self.errand.is_some()
            || self.held().is_some()
            || !self.layout.has_room_for_syringe(vessel)
        {
            return;
        }
        let under = &self.layout[vessel];
        let mut barrel = Placed::new("syringe".into(), tools::gas_syringe(), under.place);
        barrel.lift = under.bound().y;
        let mut picture = (old
            .into_iter()
            .find(|old| old.is_of(&barrel, &Mixture::default())))
        .unwrap_or_else(|| VesselPicture::of(&barrel, Mixture::default()));
        picture.jacket = Some(Holder::bung(under.glass));
        let travel = picture.plunge(ml * ML) / MM;
        self.picture.vessels.push(picture);
        let plunger = Prop {
            solid: Solid::Plunger(travel + 8.0),
            origin: DVec3::new(under.place.x, barrel.bound().y + 0.1, under.place.y),
            axis: DVec3::Y,
        };
        self.picture.props.push((plunger, None));
    }
}
