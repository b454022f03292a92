//! What follows from a layout: how high each vessel stands, and where the stands and the bottle go.

use super::room::Level;
use super::{Footprint, Layout, Placed};
use crate::liquid::MM;
use crate::options::Refusal;
use crate::refusal;
use crate::scenes::bench::glassware::{Glass, Instrument, Solid, tools};
use glam::{DVec2, DVec3, Vec3Swizzles};

/// Of vessels and props together.
pub const MOST_PARTS: usize = 21;
/// Where the bottle stands on an empty bench.
pub(super) const LONE_BOTTLE: DVec2 = DVec2::new(0.0, -110.0);
const SYRINGE_RADIUS: f64 = 8.0;
/// A burette's tip: over what stands beneath it, and at least over the table.
const TIP_GAP: f64 = 6.0;
const LOWEST_TIP: f64 = 70.0;
/// Above a burette's tip. The arm is over the tallest vessel.
const TAP_HEIGHT: f64 = 50.0;
const ARM_HEIGHT: f64 = 260.0;

/// A solid in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    pub solid: Solid,
    /// The middle of its lowest end.
    pub origin: DVec3,
    /// Along x, y or z.
    pub axis: DVec3,
}

/// An upright cylinder on the table. Its size is its radius and its height.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub place: DVec2,
    pub size: DVec2,
}

impl Prop {
    /// Round it, if it stands on the table.
    pub fn column(&self) -> Option<Column> {
        (self.axis == DVec3::Y).then(|| Column {
            place: self.origin.xz(),
            size: self.solid.bound(),
        })
    }

    fn upright(solid: Solid, place: DVec2) -> Self {
        Self {
            solid,
            origin: DVec3::new(place.x, Placed::FOOT_HEIGHT, place.y),
            axis: DVec3::Y,
        }
    }
}

impl Placed {
    pub fn column(&self) -> Column {
        Column {
            place: self.place,
            size: self.bound(),
        }
    }

    /// A burette's stand, arm and tap.
    fn props(&self) -> [Prop; 3] {
        let (way, reach) = self.to_stand.normalize_and_length();
        let at = |place: DVec2, height| DVec3::new(place.x, self.lift + height, place.y);
        let grip = self.glass.outer.radius_at(ARM_HEIGHT * MM) / MM - 0.5;
        let [near, far] = [grip, reach + 9.0].map(|along| self.place + way * along);
        [
            Prop::upright(
                Solid::Stand(self.lift + ARM_HEIGHT + 60.0),
                self.place + self.to_stand,
            ),
            Prop {
                solid: Solid::Arm(near.distance(far)),
                origin: at(near.min(far), ARM_HEIGHT),
                axis: DVec3::new(way.x, 0.0, way.y).abs(),
            },
            Prop {
                solid: Solid::Tap,
                origin: at(self.place - DVec2::X * 12.0, TAP_HEIGHT),
                axis: DVec3::X,
            },
        ]
    }

    /// Whether this is a burette that hangs, or whose arm does, over a vessel of `radius` at `place`.
    fn shelters(&self, place: DVec2, radius: f64) -> bool {
        let nearest = place.clamp(
            self.place.min(self.place + self.to_stand),
            self.place.max(self.place + self.to_stand),
        );
        self.glass.is_burette() && nearest.distance(place) < radius + 24.0
    }
}

impl Layout {
    /// Of the white tile under each burette.
    pub const TILE_HALF_SIDE: f64 = 45.0;

    pub fn instruments(&self) -> impl Iterator<Item = (Instrument, DVec2)> {
        (Instrument::ALL.into_iter())
            .filter_map(|instrument| Some((instrument, self.instrument(instrument)?)))
    }

    /// Their indices.
    pub fn burettes(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&index| self[index].glass.is_burette())
    }

    fn instrument_props(&self) -> impl Iterator<Item = Prop> {
        (self.instruments())
            .map(|(instrument, place)| Prop::upright(Solid::Instrument(instrument), place))
    }

    pub fn props(&self) -> Vec<Prop> {
        let of_burettes = self.burettes().flat_map(|burette| self[burette].props());
        self.instrument_props().chain(of_burettes).collect()
    }

    /// The vessel whose mouth is under the tip of `burette`.
    pub fn beneath(&self, burette: usize) -> Option<usize> {
        /// A drop's radius.
        const MARGIN: f64 = 2.4;
        self.iter().position(|vessel| {
            let mouth = vessel
                .glass
                .inner
                .radius_at(vessel.glass.inner.rim().y - 3.0 * MM)
                / MM;
            !vessel.glass.is_burette()
                && vessel.place.distance(self[burette].place) < mouth - MARGIN
        })
    }

    /// `vessel` if it is a burette, or else the burette over it.
    pub fn burette_at(&self, vessel: usize) -> Option<usize> {
        (self.burettes())
            .find(|&burette| burette == vessel || self.beneath(burette) == Some(vessel))
    }

    /// Its barrel and its plunger count as two things, and it stands where a burette would hang.
    pub fn has_room_for_syringe(&self, vessel: usize) -> bool {
        let own = self[vessel].footprint();
        self.len() + self.props().len() + 2 <= MOST_PARTS
            && !self
                .iter()
                .any(|other| other.shelters(own.place, SYRINGE_RADIUS))
    }

    pub fn on_balance(&self) -> Option<usize> {
        let pan = self.instrument(Instrument::Balance)?;
        (self.iter()).position(|vessel| vessel.place == pan && !vessel.glass.is_burette())
    }

    /// `place`, or the place nearby at which `vessel` is under a burette, over a vessel or on the balance.
    pub fn snapped(&self, vessel: usize, place: DVec2) -> DVec2 {
        const REACH: f64 = 25.0;
        let is_burette = self[vessel].glass.is_burette();
        let others = (self.iter()).filter(|other| other.glass.is_burette() != is_burette);
        let mut seats =
            (others.map(|other| other.place)).chain(self.instrument(Instrument::Balance));
        seats
            .find(|seat| seat.distance(place) < REACH)
            .unwrap_or(place)
    }

    /// With each of `vessels` slid out from under any burette. Nothing else moves.
    pub fn with_in_open(&self, vessels: &[usize]) -> Self {
        let mut layout = self.clone();
        for &index in vessels {
            let own = layout[index].footprint();
            let is_open = |place| !self.iter().any(|other| other.shelters(place, own.radius));
            if own.level == Level::Overhead || is_open(own.place) {
                continue;
            }
            let fixed = Vec::from_iter(
                self.stands()
                    .chain([self.bottle(tools::wash_bottle()).footprint()]),
            );
            let is_clear =
                |place| is_open(place) && fixed.iter().all(|other| own.is_apart(place, other, 0.0));
            // Towards the front, where it is seen.
            let wanted = own.clone().at(own.place + DVec2::new(20.0, 40.0));
            if let Ok(place) = layout.free_place_where(&wanted, is_clear) {
                (layout.vessels[index].place, layout.vessels[index].lift) = (place, 0.0);
            }
        }
        layout
    }

    /// The laboratory's bottle, which is no part of the layout but is given room in it.
    pub fn bottle(&self, glass: &'static Glass) -> Placed {
        Placed::new("bottle".into(), glass, self.bottle)
    }

    /// With a tool as its last vessel, so that a way can be found for that.
    pub fn with_tool(&self, tool: Placed) -> Self {
        let mut layout = self.clone();
        layout.vessels.push(tool);
        layout
    }

    /// Round everything that stands, the bottle apart.
    pub fn columns(&self) -> Vec<Column> {
        let props = self.props().into_iter().filter_map(|prop| prop.column());
        self.iter().map(Placed::column).chain(props).collect()
    }

    /// All but the vessels that is in the way of `held`.
    pub fn obstacles(&self, held: usize) -> Vec<Column> {
        let mut all = vec![self.bottle(tools::wash_bottle()).column()];
        for prop in self.props() {
            let place = prop.origin.xz();
            if prop.axis == DVec3::Y {
                let sizes = prop
                    .solid
                    .tiers()
                    .into_iter()
                    .map(|tier| DVec2::new(tier.radius, tier.top));
                all.extend(sizes.map(|size| Column { place, size }));
                continue;
            }
            // A row of columns stands for what lies across.
            let DVec2 {
                x: radius,
                y: length,
            } = prop.solid.bound();
            let (count, size) = (
                (length / radius).ceil(),
                DVec2::new(1.2 * radius, prop.origin.y + radius),
            );
            let along = |index| place + prop.axis.xz() * length * f64::from(index) / count;
            all.extend((0..=count as u32).map(|index| Column {
                place: along(index),
                size,
            }));
        }
        // Nor is what it stands on, or what it is.
        all.retain(|column| column.place != self[held].place);
        all
    }

    pub(super) fn stands(&self) -> impl Iterator<Item = Footprint> {
        (self.iter().filter(|vessel| vessel.to_stand != DVec2::ZERO))
            .map(|burette| foot_of(burette, burette.to_stand))
    }

    /// Works out all that follows from the places.
    pub(super) fn settle(&mut self) -> Result<(), Refusal> {
        let (pan, on_pan) = (
            Solid::Instrument(Instrument::Balance).bound().y,
            self.on_balance(),
        );
        for (index, vessel) in self.vessels.iter_mut().enumerate() {
            vessel.lift = if on_pan == Some(index) { pan } else { 0.0 };
            vessel.to_stand = DVec2::ZERO;
        }
        for burette in Vec::from_iter(self.burettes()) {
            self.vessels[burette].lift = self.tip_height(&self[burette].footprint());
            self.vessels[burette].to_stand = self.way_to_stand(&self[burette])?;
        }
        if self.len() + self.props().len() > MOST_PARTS {
            return Err(refusal!(
                "The bench takes at most {MOST_PARTS} things, and a burette counts as four. Put something away first."
            ));
        }
        // Behind and to the right, where no liquid is seen against it.
        let right = self
            .footprints()
            .map(|other| other.place.x + other.radius)
            .reduce(f64::max);
        let wanted = LONE_BOTTLE + DVec2::X * right.map_or(0.0, |right| right + 40.0);
        let bottle = self.bottle(tools::wash_bottle()).footprint().at(wanted);
        self.bottle = self.free_place(&bottle, 6.0).unwrap_or(wanted);
        Ok(())
    }

    fn tip_height(&self, burette: &Footprint) -> f64 {
        let vessels = self.iter().filter(|vessel| !vessel.glass.is_burette());
        let instruments = self.instrument_props().filter_map(|prop| prop.column());
        (vessels.map(Placed::column).chain(instruments))
            .filter(|column| {
                column.place.distance(burette.place) < column.size.x + 0.4 * burette.radius
            })
            .fold(LOWEST_TIP, |height, column| {
                height.max((column.size.y + TIP_GAP).ceil())
            })
    }

    /// To one side if it can, where it is not seen through the scale.
    fn way_to_stand(&self, burette: &Placed) -> Result<DVec2, Refusal> {
        let ways = [DVec2::NEG_X, DVec2::X, DVec2::NEG_Y, DVec2::Y];
        let mut offsets = (0..16).flat_map(|step| ways.map(|way| way * f64::from(82 + 10 * step)));
        (offsets.find(|&offset| self.has_room_for_stand(&foot_of(burette, offset)))).ok_or_else(
            || {
                refusal!(
                    "That would leave no room for the stand of {}.",
                    burette.name()
                )
            },
        )
    }
}

fn foot_of(burette: &Placed, offset: DVec2) -> Footprint {
    Footprint {
        name: burette.name(),
        place: burette.place + offset,
        radius: Solid::FOOT_RADIUS,
        level: Level::Table,
    }
}
