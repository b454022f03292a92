//! Liquids as a link holds them: `3.35 CuSO4:0.5`, or sealed if they are unknown.

use super::Bottle;
use super::seal::{read_sealed, seal};
use crate::chemistry::{Mixture, Powder, Reagent, opening};
use crate::liquid::ML;
use crate::options::{Refusal, quantity, typed};
use crate::refusal;
use crate::scenes::bench::actions::LEAST_ML;
use crate::scenes::bench::layout::{MOST_VESSELS, Placed};
use crate::written::{self, FIGURES};

/// Volumes this close count as equal, so that a reading can be passed back as an argument.
pub const ROUNDING: f64 = 0.1 * LEAST_ML * ML;
/// In mol/L. Less is under one molecule in a tonne.
const LEAST_MOLARITY: f64 = 1e-30;
/// Only a puddle can reach this, and the rest of it runs off the table.
const MOST_ML: f64 = 1000.0;

/// Where all the liquid is, in the order of the layout. Past its end there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Liquids {
    pub vessels: [Mixture; MOST_VESSELS],
    /// What has run over each vessel's brim, and lies round its foot.
    pub spills: [Mixture; MOST_VESSELS],
    /// What lies undissolved in each.
    pub solids: [Powder; MOST_VESSELS],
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
    let tidied = (mixture.reagents())
        .filter(|&(_, molarity)| molarity >= LEAST_MOLARITY)
        .fold(water, |sum, (reagent, molarity)| {
            sum.with(reagent, Bottle::nearest(reagent, molarity).molarity())
        });
    if mixture.is_unknown() {
        tidied.hidden()
    } else {
        tidied
    }
}

pub fn write_contents(contents: &Mixture) -> String {
    let mut text = written::number(contents.volume / ML);
    for (reagent, molarity) in contents.reagents() {
        text += &format!(" {}", Bottle::nearest(reagent, molarity).link());
    }
    if contents.is_unknown() {
        seal(&text)
    } else {
        text
    }
}

/// `H2C2O4:1.575`, in grams.
pub fn write_solids(powder: &Powder) -> String {
    let part = |(reagent, _, grams): (Reagent, _, f64)| {
        format!("{}:{}", reagent.id(), written::number(grams))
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
            with_solid(
                powder,
                reagent.parse()?,
                quantity::read(grams, "g")?.max(0.0),
                vessel,
            )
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
    powder.grams[reagent as usize] += grams;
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
    parts.try_fold(Mixture::water(ml.min(MOST_ML) * ML), |contents, part| {
        let bottle = Bottle::from_link(&part)?;
        Ok(contents.with(bottle.reagent, bottle.molarity()))
    })
}
