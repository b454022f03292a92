//! Liquids as a link holds them: `3.35 CuSO4:0.5`, or sealed if they are unknown.

use super::seal::{read_sealed, seal};
use super::{Bottle, PerVessel, Station};
use crate::chemistry::{
    Batch, CELSIUS, CELSIUS_RANGE, COMPONENTS, LITRE, Mixture, Powder, Reagent, opening,
};
use crate::liquid::ML;
use crate::options::{Refusal, quantity, typed};
use crate::refusal;
use crate::scenes::action::number;
use crate::scenes::bench::actions::LEAST_ML;
use crate::scenes::bench::layout::{MOST_VESSELS, Placed};
use crate::written::{self, FIGURES};

/// Volumes this close count as equal, so that a reading can be passed back as an argument.
pub const ROUNDING: f64 = 0.1 * LEAST_ML * ML;
/// In mol/L. Less is under one molecule in a tonne.
const LEAST_MOLARITY: f64 = 1e-30;
/// What is written before the id of a component that has been made or used.
const MADE: &str = "made-";
/// In mol/L: the most of one that a link may have. A little liquid can be left on much solid.
const MOST_MADE: f64 = 1000.0;
/// Only a puddle can reach this, and the rest of it runs off the table.
const MOST_ML: f64 = 1000.0;

/// Where all the liquid is, in the order of the layout. Past its end there is none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Liquids {
    pub vessels: PerVessel<Mixture>,
    /// What has run over each vessel's brim, and lies round its foot.
    pub spills: PerVessel<Mixture>,
    /// What lies undissolved in each.
    pub solids: PerVessel<Powder>,
    pub stations: [Station; MOST_VESSELS],
}

impl Liquids {
    pub fn batch(&self, vessel: usize) -> Batch {
        Batch {
            liquid: self.vessels[vessel],
            powder: self.solids[vessel],
            gas: self.stations[vessel].gas,
            surroundings: self.stations[vessel].surroundings,
        }
    }
}

/// What a vessel holds unless a link says otherwise, and the millilitre that `fill` then gives it.
pub fn opening_contents(vessel: &Placed) -> [Mixture; 2] {
    let ([a, b, c, d, e], empty) = (opening::TUBES, Mixture::default());
    let liquids = [
        (a, 5.8),
        (b, 6.7),
        (c, 7.6),
        (d, 5.8),
        (e, 6.7),
        (empty, 0.0),
        (opening::CYLINDER, 4.8),
        (opening::BEAKER, 31.7),
        (opening::FLASK, 31.8),
    ];
    let (liquid, ml) = vessel
        .opening_index()
        .map_or((empty, 0.0), |index| liquids[index]);
    [ml, 1.0].map(|ml| tidied(&liquid.scaled_to(ml * ML)))
}

pub fn opening_refill(vessel: &Placed) -> Mixture {
    opening_contents(vessel)[1]
}

/// For a message.
pub fn millilitres(volume: f64) -> String {
    written::number(written::rounded(volume / ML, 6))
}

/// `volume`, if `vessel` can hold it.
pub fn fitting(vessel: &Placed, volume: f64) -> Result<f64, Refusal> {
    if volume <= vessel.glass.capacity() + ROUNDING {
        return Ok(volume);
    }
    Err(refusal!(
        "{} mL would overflow {}, whose capacity is {} mL.",
        millilitres(volume),
        vessel.name(),
        vessel.glass.size.capacity_ml
    ))
}

/// Just as its text would read back. Twelve figures keep the pH even at an equivalence point.
pub fn tidied(mixture: &Mixture) -> Mixture {
    if mixture.volume < ROUNDING {
        return Mixture::default();
    }
    let ml = (mixture.volume / ML).min(MOST_ML);
    let water = Mixture::water(written::figures(ml, FIGURES) * ML);
    let mut tidied = (mixture.reagents())
        .filter(|&(_, molarity)| molarity >= LEAST_MOLARITY)
        .fold(water, |sum, (reagent, molarity)| {
            sum.with(reagent, Bottle::nearest(reagent, molarity).molarity())
        })
        .at_celsius(tidy_celsius(mixture));
    for (index, molarity) in made(mixture) {
        tidied.made[index] = written::figures(molarity, FIGURES) * tidied.volume / LITRE;
    }
    if mixture.is_unknown() {
        tidied.hidden()
    } else {
        tidied
    }
}

/// Mixing nearly pure waters shifts a few ions, whose heat is not worth a link's space.
fn tidy_celsius(mixture: &Mixture) -> f64 {
    match mixture.celsius() {
        celsius if (celsius - CELSIUS).abs() < 1e-5 => CELSIUS,
        celsius => written::rounded(celsius, 8),
    }
}

/// Each component that has been made or used, with its mol/L.
fn made(mixture: &Mixture) -> impl Iterator<Item = (usize, f64)> {
    let molarity = |moles: &f64| (moles * LITRE / mixture.volume).clamp(-MOST_MADE, MOST_MADE);
    (mixture.made.iter().map(molarity).enumerate())
        .filter(|(_, molarity)| molarity.abs() >= LEAST_MOLARITY)
}

pub fn tidied_solids(powder: &Powder) -> Powder {
    let round = |grams: f64| {
        if grams > 0.0 {
            written::figures(grams, FIGURES)
        } else {
            0.0
        }
    };
    Powder {
        grams: powder.grams.map(round),
        eaten: powder.eaten.map(round),
    }
}

pub fn write_contents(contents: &Mixture) -> String {
    let mut text = written::number(contents.volume / ML);
    for (reagent, molarity) in contents.reagents() {
        text += &format!(" {}", Bottle::nearest(reagent, molarity).link());
    }
    for (index, molarity) in made(contents) {
        text += &format!(
            " {MADE}{}:{}",
            COMPONENTS[index].id,
            written::number(molarity)
        );
    }
    if contents.heat != 0.0 {
        text += &format!(" celsius:{}", written::number(tidy_celsius(contents)));
    }
    if contents.is_unknown() {
        seal(&text)
    } else {
        text
    }
}

/// `H2C2O4:1.575`, in grams. `Mg:0.02:0.03` also has the grams that have been eaten from a lump.
pub fn write_solids(powder: &Powder) -> String {
    let part = |(reagent, _, grams): (Reagent, _, f64)| {
        let text = format!("{}:{}", reagent.id(), written::number(grams));
        match powder.eaten[reagent.index()] {
            0.0 => text,
            eaten => format!("{text}:{}", written::number(eaten)),
        }
    };
    Vec::from_iter(powder.parts().map(part)).join(" ")
}

pub fn read_solids(text: &str, vessel: &Placed) -> Result<Powder, Refusal> {
    text.split_whitespace()
        .try_fold(Powder::default(), |powder, part| {
            let (reagent, grams) = part.split_once(':').ok_or_else(|| {
                refusal!(
                    "{} is not a solid and its grams, like NaOH:0.4.",
                    typed::quoted(part)
                )
            })?;
            let (reagent, (grams, eaten)) = (
                reagent.parse()?,
                grams.split_once(':').unwrap_or((grams, "0")),
            );
            let grams = quantity::read(grams, "g")?.max(0.0);
            let mut powder = with_solid(powder, reagent, grams, vessel)?;
            powder.eaten[reagent.index()] +=
                number(&eaten.into(), "g", [0.0, 1e6])? * f64::from(grams > 0.0);
            Ok(powder)
        })
}

/// `powder` and more, if that is a solid and `vessel` can hold it.
pub fn with_solid(
    mut powder: Powder,
    reagent: Reagent,
    grams: f64,
    vessel: &Placed,
) -> Result<Powder, Refusal> {
    if reagent.crystals().is_none() {
        let solids = Reagent::ALL
            .into_iter()
            .filter(|reagent| reagent.crystals().is_some());
        let solids = Vec::from_iter(solids.map(Reagent::id)).join(", ");
        return Err(refusal!(
            "The shelf has no solid {}. It has {solids}.",
            reagent.name()
        ));
    }
    if vessel.glass.is_burette() {
        return Err(refusal!(
            "A solid would block {}. Dissolve it first.",
            vessel.name()
        ));
    }
    powder.grams[reagent.index()] += grams;
    if powder.bulk() > vessel.glass.capacity() / 2.0 {
        return Err(refusal!(
            "That much solid would more than half fill {}.",
            vessel.name()
        ));
    }
    Ok(powder)
}

pub fn read_contents(text: &str) -> Result<Mixture, Refusal> {
    let sealed = read_sealed(text, |opened| Ok(read_plain(opened)?.hidden()));
    Ok(tidied(&sealed.unwrap_or_else(|| read_plain(text))?))
}

fn read_plain(text: &str) -> Result<Mixture, Refusal> {
    let joined = text.split(':').map(str::trim).collect::<Vec<_>>().join(":");
    let words: Vec<_> = joined.split_whitespace().collect();
    // A word with no colon is the unit of the number before it.
    let mut parts = words
        .chunk_by(|_, next| !next.contains(':'))
        .map(|part| part.join(" "));
    let volume = parts.next().unwrap_or_default();
    let ml = quantity::read(&volume, "mL").map_err(|reason| {
        refusal!("{reason} Write a volume and then each reagent's strength, like 10 HCl:0.1.")
    })?;
    if ml < 0.0 {
        return Err(refusal!(
            "{} is not a volume that a vessel can hold.",
            typed::quoted(&volume)
        ));
    }
    parts.try_fold(
        Mixture::water(ml.min(MOST_ML) * ML),
        |mut contents, part| {
            let (name, value) = part.split_once(':').unwrap_or_default();
            if typed::same(name, "celsius") {
                return Ok(contents.at_celsius(number(&value.into(), "°C", CELSIUS_RANGE)?));
            }
            if let Some(id) = name.strip_prefix(MADE) {
                let index = (COMPONENTS
                    .iter()
                    .position(|component| component.id == id && component.is_in_liquid()))
                .ok_or_else(|| refusal!("A liquid cannot hold {}.", typed::quoted(id)))?;
                contents.made[index] = number(&value.into(), "mol/L", [-MOST_MADE, MOST_MADE])?
                    * contents.volume
                    / LITRE;
                return Ok(contents);
            }
            let bottle = Bottle::from_link(&part)?;
            Ok(contents.with(bottle.reagent, bottle.molarity()))
        },
    )
}
