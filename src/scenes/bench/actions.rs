//! What a visitor or a script can ask of the bench. `docs/bench.md`, `docs/laboratory.md`,
//! `docs/volumetric.md` and `docs/reactions.md` say what each does.

use super::camera::Look;
use super::glassware::{Instrument, KINDS};
use crate::chemistry::Reagent;
use crate::options::{Refusal, typed};
use crate::scenes::action::{number, switch, text, whole};
use crate::{argument, refusal, written};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use ts_rs::TS;

/// Those that are not serialised change no result, and so stay out of a pupil's journal.
#[derive(Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
#[ts(rename = "BenchAction")]
pub enum Action {
    Pick {
        vessel: VesselId,
    },
    Place {
        kind: KindId,
        #[ts(optional)]
        size: Option<Millilitres>,
        #[ts(optional)]
        x: Option<Millimetres>,
        #[ts(optional)]
        z: Option<Millimetres>,
    },
    Move {
        #[ts(optional)]
        x: Option<Millimetres>,
        #[ts(optional)]
        z: Option<Millimetres>,
    },
    Remove,
    Clear,
    Fill {
        ml: Millilitres,
    },
    FillSlowly {
        ml: Millilitres,
    },
    Empty,
    Add {
        reagent: ReagentId,
        #[ts(optional)]
        molarity: Option<Molarity>,
        #[ts(optional)]
        ml: Option<Millilitres>,
        #[ts(optional)]
        grams: Option<Grams>,
    },
    Deliver {
        #[ts(optional)]
        ml: Option<Delivery>,
        #[ts(optional)]
        drops: Option<Drops>,
        #[ts(optional)]
        seconds: Option<Seconds>,
        #[ts(optional)]
        opening: Option<Opening>,
    },
    Pipette {
        vessel: VesselId,
        ml: Dose,
    },
    MakeUp,
    Invert,
    UnderBurette,
    Weigh,
    Tare,
    SetOut {
        name: InstrumentName,
        #[ts(optional)]
        x: Option<Millimetres>,
        #[ts(optional)]
        z: Option<Millimetres>,
    },
    PutAway {
        name: InstrumentName,
    },
    Clock {
        seconds: Seconds,
    },
    ReadScale {
        #[ts(optional)]
        vessel: Option<VesselId>,
    },
    FrameVessel,
    FrameBench,
    HideVolumes {
        hidden: Switch,
    },
    Tilt {
        degrees: Tilt,
    },
    PutDown,
    Tap,
    Share,
    PourInto {
        vessel: VesselId,
        ml: Millilitres,
    },
    HoldOver {
        vessel: VesselId,
    },
    Wipe,
    #[serde(skip_serializing)]
    Look(Look),
    #[serde(skip_serializing)]
    Laboratory {
        open: Switch,
    },
    Dispenser {
        reagent: ReagentId,
        #[ts(optional)]
        molarity: Option<Molarity>,
    },
    Dispense {
        #[ts(optional)]
        ml: Option<Dose>,
        #[ts(optional)]
        drops: Option<Drops>,
    },
    Swirl,
    Wait {
        seconds: Seconds,
    },
    #[serde(skip_serializing)]
    Speed {
        times: Speed,
    },
    Timer {
        running: Switch,
    },
    ClearRecord,
    Bath {
        #[ts(optional = nullable)]
        celsius: Option<Celsius>,
    },
    Insulate {
        on: Switch,
    },
    Cross {
        on: Switch,
    },
    Syringe {
        on: Switch,
    },
    Rinse,
    #[serde(skip_serializing)]
    Lesson {
        id: LessonId,
    },
    Instrument {
        name: InstrumentId,
    },
    Wavelength {
        nm: Wavelength,
    },
    ClearCurve,
    Instructions {
        text: Text,
    },
    #[serde(skip_serializing)]
    Worksheet {
        text: Text,
    },
    #[serde(skip_serializing)]
    Pupil {
        name: Text,
    },
    #[serde(skip_serializing)]
    Step {
        step: Index,
    },
    AddColumn {
        text: Text,
    },
    Note {
        row: Index,
        column: Index,
        text: Text,
    },
    Answer {
        question: Index,
        text: Text,
    },
    Plot {
        x: Index,
        y: Index,
        #[ts(optional)]
        x_scale: Option<Scale>,
        #[ts(optional)]
        y_scale: Option<Scale>,
    },
    MarkUnknown,
    RemoveQuestion {
        #[ts(optional)]
        unknown: Option<Index>,
    },
    #[serde(skip_serializing)]
    CheckAnswer {
        #[ts(optional)]
        unknown: Option<Index>,
        molarity: Molarity,
    },
}

impl Action {
    pub const ONE_DROP: Self = Self::Deliver {
        ml: None,
        drops: Some(Drops(1)),
        seconds: None,
        opening: None,
    };

    /// Whether it acts on the picked vessel.
    pub fn needs_vessel(&self) -> bool {
        use Action::*;
        !matches!(
            self,
            Place { .. }
                | Clear
                | PutDown
                | Wipe
                | Tare
                | SetOut { .. }
                | PutAway { .. }
                | Clock { .. }
                | Wait { .. }
                | Speed { .. }
                | Timer { .. }
                | FrameBench
                | HideVolumes { .. }
                | Look(_)
                | Laboratory { .. }
                | Dispenser { .. }
                | Lesson { .. }
                | Instrument { .. }
                | Wavelength { .. }
                | Instructions { .. }
                | Worksheet { .. }
                | Pupil { .. }
                | Step { .. }
                | AddColumn { .. }
                | Note { .. }
                | Answer { .. }
                | Plot { .. }
                | RemoveQuestion { .. }
                | CheckAnswer { .. }
        )
    }
}

pub const INSTRUMENTS: [&str; 7] = [
    "curve",
    "spectrum",
    "species",
    "temperature",
    "absorbance",
    "gas",
    "mass",
];
/// Past this absorbance too little light gets through to measure.
pub const MAX_ABSORBANCE: f64 = 3.0;
/// From melting ice to boiling water.
pub const BATH_CELSIUS: [f64; 2] = [0.0, 100.0];
/// How many times faster than life the bench's time can run.
pub const SPEEDS: [f64; 2] = [0.0, 1000.0];
/// The spectrophotometer's first wavelength, its step and its last.
pub const SCAN_NM: [u16; 3] = [380, 2, 780];
/// The stop clock counts for a day.
pub const LONGEST_SECONDS: f64 = 86_400.0;
/// A nanolitre. Less than this is lost in the rounding of a vessel's volume.
pub const LEAST_ML: f64 = 1e-6;

argument!(
    Millilitres(f64),
    "number | string",
    |value| match number(value, "mL", [0.0, 1000.0])? {
        ml if ml > 0.0 && ml < LEAST_ML => {
            Err(refusal!(
                "must be 0, or at least {LEAST_ML}, not {}.",
                written::number(ml)
            ))
        }
        ml => Ok(ml),
    }
);
argument!(
    /// In mL: from a microlitre to a full burette.
    Dose(f64),
    "number | string",
    |value| number(value, "mL", [0.001, 50.0])
);
argument!(
    /// In mL. A burette holds a little more than its size.
    Delivery(f64),
    "number | string",
    |value| number(value, "mL", [0.001, 60.0])
);
argument!(Grams(f64), "number | string", |value| number(
    value,
    "g",
    [0.0001, 100.0]
));
argument!(Seconds(f64), "number | string", |value| number(
    value,
    "s",
    [0.0, LONGEST_SECONDS]
));
argument!(
    /// The share of its full flow that a tap lets through.
    Opening(f64),
    "number | string",
    |value| number(value, "", [0.005, 1.0])
);
argument!(InstrumentName(Instrument), "string", |value| {
    let index = typed::choice(text(value)?, Instrument::ALL.map(Instrument::id))?;
    Ok(Instrument::ALL[index])
});
argument!(Drops(usize), "number | string", |value| whole(
    value,
    [1, 1000]
));
argument!(Molarity(f64), "number | string", |value| number(
    value,
    "mol/L",
    [f64::MIN, f64::MAX]
));
argument!(Tilt(f64), "number | string", |value| number(
    value,
    "°",
    [-180.0, 180.0]
));
argument!(Index(usize), "number | string", |value| whole(
    value,
    [0, 9999]
));
argument!(Celsius(f64), "number | string", |value| number(
    value,
    "°C",
    BATH_CELSIUS
));
argument!(Speed(f64), "number | string", |value| number(
    value, "×", SPEEDS
));
argument!(Wavelength(u16), "number | string", wavelength);
argument!(Switch(bool), "boolean | string", switch);
argument!(Text(String), "string", |value| text(value)
    .map(str::to_owned));
argument!(ReagentId(Reagent), "string", |value| Ok(
    text(value)?.parse()?
));
argument!(Millimetres(f64), "number | string", |value| number(
    value,
    "mm",
    [-1e4, 1e4]
));
argument!(KindId(usize), "string", |value| typed::choice(
    text(value)?,
    KINDS.iter().map(|kind| kind.id)
));
argument!(VesselId(String), "string", |value| text(value)
    .map(str::to_owned));
argument!(InstrumentId(usize), "string", |value| typed::choice(
    text(value)?,
    INSTRUMENTS
));
argument!(LessonId(String), "string", |value| text(value)
    .map(str::to_owned));

/// What can be plotted of a column.
pub const SCALES: [&str; 3] = ["value", "reciprocal", "logarithm"];
argument!(Scale(usize), "string", |value| typed::choice(
    text(value)?,
    SCALES
));

/// Writes each argument as something that it reads.
macro_rules! written_as {
    ($($name:ident),+ => $write:expr) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                $write(&self.0).serialize(out)
            }
        }
    )+};
}
written_as!(
    Millilitres, Dose, Delivery, Grams, Seconds, Opening, Drops, Molarity, Tilt, Index, Celsius,
    Wavelength, Switch, Text, Millimetres, VesselId => std::convert::identity
);
written_as!(InstrumentName => |instrument: &Instrument| instrument.id());
written_as!(ReagentId => |reagent: &Reagent| reagent.id());
written_as!(KindId => |index: &usize| KINDS[*index].id);
written_as!(InstrumentId => |index: &usize| INSTRUMENTS[*index]);
written_as!(Scale => |index: &usize| SCALES[*index]);

/// The nearest that the spectrophotometer reads.
pub fn wavelength(value: &Value) -> Result<u16, Refusal> {
    let [first, step, last] = SCAN_NM;
    let nm = number(value, "nm", [first.into(), last.into()])?;
    Ok((nm / f64::from(step)).round() as u16 * step)
}
