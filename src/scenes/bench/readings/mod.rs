//! What `read()` gives.

mod apparatus;
mod classroom;
mod laboratory;
mod meter;
mod reactions;

pub use apparatus::display;
pub use laboratory::{Laboratory, PhCache};

use super::animation::Animation;
use super::document::Setup;
use crate::chemistry::{Batch, Surroundings};
use crate::liquid::{ML, MM};
use crate::written::{FIGURES, figures, rounded};
use apparatus::Standing;
use meter::{Chemistry, Meter};
use serde::Serialize;
use ts_rs::TS;

/// The bench as it is seen, which trails a command for as long as that takes to act out.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "BenchReadings")]
pub struct Readings {
    /// Null on an empty bench.
    picked: Option<String>,
    in_air_ml: f64,
    on_bench_ml: f64,
    vessels: Vec<Vessel>,
    /// These count every command as over.
    instruments: Vec<Standing>,
    /// While the laboratory is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    lab: Option<Laboratory>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Vessel {
    id: String,
    kind: &'static str,
    /// The nominal mL.
    size: f64,
    /// Its place, in mm.
    x: f64,
    z: f64,
    ml: f64,
    capacity_ml: f64,
    /// A burette's scale at the bottom of its meniscus. It is null for an empty one, and for other kinds.
    reading_ml: Option<f64>,
    /// Of what was weighed into it and has not dissolved.
    undissolved_grams: f64,
    /// These are null without a bath, the gas syringe or the cross.
    bath_celsius: Option<f64>,
    syringe_ml: Option<f64>,
    cross_visible: Option<bool>,
    insulated: bool,
    /// Whether a slow reaction is under way.
    reacting: bool,
    tilt_degrees: f64,
    slosh_hz: Option<f64>,
    meniscus_mm: Option<f64>,
    #[serde(flatten)]
    chemistry: Chemistry,
}

fn ml(volume: f64) -> f64 {
    figures(volume / ML, FIGURES)
}

impl Readings {
    pub fn of(setup: &Setup, animation: &Animation, lab: Option<Laboratory>) -> Self {
        let vessels = setup.layout.iter().enumerate().map(|(index, placed)| {
            let surface = animation.picture().vessels[index].surface.as_ref();
            let (liquid, station) = (animation.contents(index), &setup.liquids.stations[index]);
            let meter = Meter::new(Batch {
                liquid,
                ..setup.batch(index)
            });
            Vessel {
                id: placed.id.to_string(),
                kind: placed.glass.kind.id,
                size: placed.glass.size.ml,
                x: placed.place.x,
                z: placed.place.y,
                ml: ml(animation.contents(index).volume),
                capacity_ml: placed.glass.size.capacity_ml,
                reading_ml: (placed.glass.is_burette() && surface.is_some()).then(|| {
                    rounded(
                        placed.glass.reading(animation.contents(index).volume),
                        FIGURES - 2,
                    )
                }),
                undissolved_grams: figures(
                    animation.picture().vessels[index].powder.total_grams(),
                    FIGURES,
                ),
                bath_celsius: station.surroundings.bath_celsius(),
                insulated: station.surroundings == Surroundings::InsulatedCup,
                syringe_ml: meter
                    .gas_ml()
                    .and(station.syringe_ml())
                    .map(|ml| rounded(ml, 3)),
                cross_visible: (station.has_cross)
                    .then(|| meter.shows_cross(placed.glass, station))
                    .flatten(),
                reacting: station.activity.is_reacting,
                tilt_degrees: figures(animation.tilt(index).to_degrees(), FIGURES),
                slosh_hz: animation.world().vessels[index].slosh_hz(),
                meniscus_mm: surface.map(|surface| surface.meniscus_height / MM),
                chemistry: meter.chemistry(),
            }
        });
        Self {
            picked: setup
                .layout
                .get(setup.picked)
                .map(|vessel| vessel.id.to_string()),
            in_air_ml: ml(animation.in_air()),
            on_bench_ml: ml(animation.world().on_table().volume),
            vessels: vessels.collect(),
            instruments: Standing::all(setup),
            lab,
        }
    }
}
