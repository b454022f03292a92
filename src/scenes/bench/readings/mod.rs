//! What `read()` gives.

mod laboratory;
mod meter;

pub use laboratory::PhCache;

use super::Bench;
use super::glassware::glassware;
use crate::liquid::{ML, MM};
use crate::written::{FIGURES, figures};
use laboratory::Laboratory;
use meter::{Chemistry, Meter};
use serde::Serialize;
use ts_rs::TS;

/// The bench as it is seen, which trails a command for as long as that takes to act out.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "BenchReadings")]
pub struct Readings {
    picked: &'static str,
    in_air_ml: f64,
    on_bench_ml: f64,
    vessels: Vec<Vessel>,
    /// While the laboratory is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    lab: Option<Laboratory>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Vessel {
    id: &'static str,
    ml: f64,
    capacity_ml: f64,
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
    pub fn of(bench: &Bench, can_undo: bool) -> Self {
        let animation = &bench.animation;
        let vessels = glassware().iter().enumerate().map(|(index, glass)| {
            let surface = animation.picture().vessels[index].surface.as_ref();
            Vessel {
                id: glass.id,
                ml: ml(animation.contents(index).volume),
                capacity_ml: glass.capacity_ml,
                tilt_degrees: figures(animation.tilt(index).to_degrees(), FIGURES),
                slosh_hz: animation.world().vessels[index].slosh_hz(),
                meniscus_mm: surface.map(|surface| surface.meniscus_height / MM),
                chemistry: Meter::new(&animation.contents(index)).chemistry(),
            }
        });
        Self {
            picked: glassware()[bench.setup.picked].id,
            in_air_ml: ml(animation.in_air()),
            on_bench_ml: ml(animation.world().on_table().volume),
            vessels: vessels.collect(),
            lab: (bench.setup.is_lab_open).then(|| Laboratory::of(bench, can_undo)),
        }
    }
}
