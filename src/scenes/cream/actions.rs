//! What a script can do to the cream, and what it can read.

use crate::argument;
use crate::scenes::action;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

argument!(
    /// From 0 to 1, across the canvas or down it.
    Share(f64),
    "number | string",
    |value| action::number(value, "", [0.0, 1.0])
);
argument!(Pigment(usize), "number | string", |value| action::whole(
    value,
    [0, 2]
));

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "CreamAction")]
pub enum Action {
    Dab {
        x: Share,
        y: Share,
        #[ts(optional)]
        pigment: Option<Pigment>,
    },
    Add,
    Choose {
        pigment: Pigment,
    },
    Clear,
}

#[derive(Serialize, TS)]
#[ts(rename = "CreamReadings")]
pub struct Readings {
    /// The millilitres of each pigment.
    pub volumes: [f64; 3],
}
