//! The chemistry in `read()`.

use super::lessons::LESSONS;
use super::meter::Meter;
use super::titration::{Point, Titration};
use super::{INSTRUMENTS, Lab, MAX_INSTRUCTIONS};
use crate::chemistry::{MILLILITRE, Reagent};
use crate::options::typed::rounded;
use crate::scenes::bench::glassware::{VESSELS, glassware};
use crate::scenes::bench::state::Bench;
use serde_json::{Value, json};

impl Lab {
    /// The bench's readings with each vessel's chemistry, and `lab` while the laboratory is open.
    pub fn read(&self, bench: &Bench) -> Value {
        let mut readings = bench.read();
        for vessel in 0..VESSELS {
            Meter::new(&bench.contents(vessel)).summarise(&mut readings["vessels"][vessel]);
        }
        if self.open {
            readings["lab"] = self.read_instruments(bench);
        }
        readings
    }

    /// These count what is still falling as landed and mixed.
    fn read_instruments(&self, bench: &Bench) -> Value {
        let notebook = &self.notebook;
        let picked = bench.picked();
        let (glass, contents) = (&glassware()[picked], bench.settled()[picked]);
        let meter = Meter::new(&contents);
        let mut vessel = Value::Null;
        meter.summarise(&mut vessel);
        vessel["id"] = glass.id.into();
        vessel["name"] = glass.name.into();
        vessel["ml"] = rounded(contents.volume / MILLILITRE, 3).into();
        vessel["given"] = meter.given();
        vessel["species"] = meter.species();
        vessel["spectrum"] = meter.spectrum();
        let curve = notebook.curves[picked].as_ref();
        let dispenser = notebook.dispenser;
        let running =
            curve.filter(|curve| curve.titrant == dispenser && curve.describes(&contents));
        let unknowns = (notebook.unknowns.iter())
            .map(|unknown| json!({"question": unknown.question(), "verdict": unknown.verdict}));
        let vessels = glassware()
            .iter()
            .map(|glass| json!({"id": glass.id, "name": glass.name}));
        let lessons = LESSONS
            .iter()
            .map(|lesson| json!({"id": lesson.id, "title": lesson.title}));
        json!({
            "shelf": Value::from_iter(Reagent::ALL.map(shelf_entry)),
            "lessons": Value::from_iter(lessons),
            "vessels": Value::from_iter(vessels),
            "instructions": notebook.instructions,
            "maxInstructions": MAX_INSTRUCTIONS,
            "instrument": INSTRUMENTS[notebook.instrument],
            "dispenser": {
                "reagent": dispenser.reagent.id(),
                "molarity": dispenser.molarity(),
                "title": dispenser.title(),
                "totalMl": rounded(running.map_or(0.0, Titration::total_ml), 6),
            },
            "canUndo": self.history.can_undo(bench, notebook),
            "vessel": vessel,
            "curve": curve.map(curve_readings),
            "unknowns": Value::from_iter(unknowns),
        })
    }
}

fn shelf_entry(reagent: Reagent) -> Value {
    let [r, g, b] = reagent.band_srgb();
    json!({
        "id": reagent.id(),
        "formula": reagent.formula(),
        "name": reagent.name(),
        "band": format!("#{r:02x}{g:02x}{b:02x}"),
        "maxMolarity": reagent.max_molarity(),
    })
}

fn curve_readings(curve: &Titration) -> Value {
    let row = |&Point { titrant_ml, ph }| {
        json!([rounded(titrant_ml, 6), ph.value(), ph.is_approximate()])
    };
    json!({
        "titrant": curve.titrant.title(),
        "points": Value::from_iter(curve.points().iter().map(row)),
    })
}
