//! Everything that the laboratory's panel shows.

use super::apparatus::Apparatus;
use super::classroom::{Draft, Task};
use super::meter::{Chemistry, Meter, Ph};
use super::reactions::Reactions;
use crate::chemistry::{Batch, Mixture, Reagent};
use crate::liquid::ML;
use crate::scenes::bench::actions::INSTRUMENTS;
use crate::scenes::bench::document::{self, LESSONS, MAX_INSTRUCTIONS, Setup, Unknown};
use crate::scenes::bench::layout::Placed;
use crate::written::{self, rounded};
use serde::Serialize;
use std::cell::RefCell;
use ts_rs::TS;

/// The instruments count every command as over, with its liquid landed and mixed.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Laboratory {
    shelf: Vec<ShelfEntry>,
    lessons: Vec<LessonEntry>,
    vessels: Vec<VesselEntry>,
    instructions: String,
    max_instructions: usize,
    instrument: &'static str,
    wavelength_nm: u16,
    dispenser: Dispenser,
    apparatus: Apparatus,
    reactions: Reactions,
    hides_volumes: bool,
    can_undo: bool,
    /// The picked one. On an empty bench it has no id, and is called "bench".
    vessel: Sample,
    /// Of the picked vessel, or of the one under the picked burette.
    curve: Option<Curve>,
    unknowns: Vec<Question>,
    /// While a pupil is doing a worksheet, and at all other times.
    task: Option<Task>,
    draft: Option<Draft>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct ShelfEntry {
    id: &'static str,
    formula: &'static str,
    name: &'static str,
    group: &'static str,
    /// The colour on its label.
    band: String,
    max_molarity: f64,
    /// As a solid, if it is stocked as one: its formula with its water, and its molar mass.
    solid: Option<(String, f64)>,
}

#[derive(Serialize, TS)]
struct LessonEntry {
    id: &'static str,
    title: &'static str,
    /// Whether it has a worksheet.
    guided: bool,
}

#[derive(Serialize, TS)]
struct VesselEntry {
    id: String,
    name: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Dispenser {
    reagent: &'static str,
    molarity: f64,
    title: String,
    /// From this bottle, since the picked vessel's curve began.
    total_ml: f64,
    total_ml_text: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Sample {
    id: String,
    name: String,
    ml: f64,
    ml_text: String,
    p_h_text: Option<String>,
    /// The name and strength of each reagent that it was given.
    given: Vec<(&'static str, String)>,
    /// The same for those that making it an unknown would ask for.
    askable: Vec<(&'static str, String)>,
    /// Names, amounts in words, and mol/L.
    species: Option<Vec<(&'static str, String, f64)>>,
    /// Wavelengths in nm and absorbances through 1 cm, which are null off the scale.
    spectrum: Option<Vec<(u16, Option<f64>)>>,
    #[serde(flatten)]
    chemistry: Chemistry,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Curve {
    titrant: String,
    /// The titrant's mL, the pH, and whether that is approximate.
    points: Vec<(f64, Option<f64>, bool)>,
    /// Each point's pH as the meter shows it.
    p_h_texts: Vec<Option<String>>,
    /// Each point's reading of the burette, if it came from one.
    readings: Vec<Option<f64>>,
}

#[derive(Serialize, TS)]
struct Question {
    question: String,
    /// On the last answer that was checked.
    verdict: Option<String>,
}

/// The points of the curve that was last read, so that a dose costs one equilibrium.
#[derive(Clone, Default)]
pub struct PhCache(RefCell<Vec<(Mixture, Ph)>>);

impl Laboratory {
    pub fn of(
        setup: &Setup,
        verdicts: &[(Unknown, String)],
        cache: &PhCache,
        can_undo: bool,
    ) -> Self {
        let (contents, bottle) = (&setup.liquids.vessels[setup.picked], setup.dispenser);
        let running =
            (setup.curves[setup.picked].as_deref()).filter(|curve| curve.ends_with(contents));
        let curve = setup.curves[setup.receiver()].as_deref();
        let total_ml = running.map_or(0.0, |curve| curve.total_ml(bottle.into()));
        let hides_names = setup.class.hides_names();
        let mut vessel = Sample::of(setup.layout.get(setup.picked), setup.batch(setup.picked));
        vessel
            .given
            .retain(|_| !(hides_names && contents.is_unknown()));
        let question = |unknown: &Unknown| Question {
            question: unknown.question(),
            verdict: (verdicts.iter().find(|(judged, _)| judged == unknown))
                .map(|(_, verdict)| verdict.clone()),
        };
        Self {
            shelf: Reagent::ALL.map(ShelfEntry::of).into(),
            lessons: (LESSONS.iter().map(|lesson| LessonEntry {
                id: lesson.id,
                title: lesson.title,
                guided: lesson.guided,
            }))
            .collect(),
            vessels: (setup.layout.iter().map(|vessel| VesselEntry {
                id: vessel.id.to_string(),
                name: vessel.name(),
            }))
            .collect(),
            instructions: setup.instructions.to_string(),
            max_instructions: MAX_INSTRUCTIONS,
            instrument: INSTRUMENTS[setup.instrument],
            wavelength_nm: setup.wavelength_nm,
            dispenser: Dispenser {
                reagent: bottle.reagent.id(),
                molarity: bottle.molarity(),
                title: bottle.title(),
                total_ml: rounded(total_ml, 6),
                total_ml_text: ml_text(total_ml),
            },
            apparatus: Apparatus::of(setup),
            reactions: Reactions::of(setup),
            hides_volumes: setup.hides_volumes,
            can_undo,
            vessel,
            curve: (curve.filter(|curve| curve.has_titrant())).map(|curve| Curve::of(curve, cache)),
            unknowns: (setup.unknowns.iter().filter(|_| !hides_names).map(question)).collect(),
            task: Task::of(setup),
            draft: Draft::of(setup),
        }
    }
}

/// To a burette's two decimals, unless they would show next to nothing of it.
fn ml_text(ml: f64) -> String {
    match ml < 0.05 {
        true => written::number(written::figures(ml, 2)),
        false => written::fixed(ml, 2),
    }
}

impl ShelfEntry {
    fn of(reagent: Reagent) -> Self {
        let [r, g, b] = reagent.band_srgb();
        Self {
            id: reagent.id(),
            formula: reagent.formula(),
            name: reagent.name(),
            group: reagent.group(),
            band: format!("#{r:02x}{g:02x}{b:02x}"),
            max_molarity: reagent.max_molarity(),
            solid: reagent.crystals().map(|crystals| {
                let formula = match crystals.waters {
                    0 => reagent.formula().to_owned(),
                    waters => format!("{}·{waters}H₂O", reagent.formula()),
                };
                (formula, rounded(crystals.grams_per_mole, 2))
            }),
        }
    }
}

impl Sample {
    fn of(vessel: Option<&Placed>, batch: Batch) -> Self {
        let (meter, contents) = (Meter::new(batch), batch.liquid);
        Self {
            id: vessel.map_or_default(|vessel| vessel.id.to_string()),
            name: vessel.map_or("bench".into(), Placed::name),
            ml: rounded(contents.volume / ML, 6),
            ml_text: ml_text(contents.volume / ML),
            p_h_text: meter.ph().text(),
            given: meter.strengths(contents.reagents()),
            askable: meter.strengths(
                contents
                    .solutes()
                    .into_iter()
                    .filter(|_| !contents.is_unknown()),
            ),
            species: meter.species(),
            spectrum: meter.spectrum(),
            chemistry: meter.chemistry(),
        }
    }
}

impl Curve {
    fn of(curve: &document::Curve, cache: &PhCache) -> Self {
        let (points, mut solved) = (curve.points(), cache.0.borrow_mut());
        let kept = solved
            .iter()
            .zip(&points)
            .take_while(|(old, new)| old.0 == new.liquid)
            .count();
        solved.truncate(kept);
        solved.extend(
            points[kept..]
                .iter()
                .map(|point| (point.liquid, Meter::new(point.liquid.into()).ph())),
        );
        let point = |(point, (_, ph)): (&document::Point, &(Mixture, Ph))| {
            (rounded(point.ml, 6), ph.value(), ph.is_approximate())
        };
        Self {
            titrant: curve.title(),
            points: points.iter().zip(solved.iter()).map(point).collect(),
            readings: points.iter().map(|point| point.reading).collect(),
            p_h_texts: solved.iter().map(|(_, ph)| ph.text()).collect(),
        }
    }
}
