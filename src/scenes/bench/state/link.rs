//! The bench in a link: `tube-2=3.35+CuSO4:0.5&picked=flask&tilt=30&tilt-yaw=-40`.
//!
//! A vessel's value is its volume in mL, then each reagent with its strength in mol/L. That of an
//! unknown is sealed.

use super::contents::ROUNDING;
use super::seal::{seal, unseal};
use super::{Bench, FIRST_PICKED, opening_contents};
use crate::chemistry::Mixture;
use crate::liquid::ML;
use crate::options::{Refusal, link::Parameters, typed};
use crate::refusal;
use crate::scenes::bench::bottle::Bottle;
use crate::scenes::bench::glassware::{capacity, glassware, vessel_ids, vessel_named};
use crate::scenes::bench::hand::{Order, lean_limit};

/// Rounds to so many significant figures, and writes no more than it needs.
fn figures(number: f64, count: i32) -> String {
    if number < 1e-30 {
        return "0".to_owned();
    }
    let decimals = count - 1 - number.log10().floor() as i32;
    let digits = (number * 10f64.powi(decimals)).round();
    // Parsing rounds once, where dividing by a power of ten would round twice.
    let rounded = format!("{digits}e{}", -decimals).parse().unwrap_or(number);
    format!("{rounded}")
}

/// Nine figures of each strength keep the pH even at an equivalence point.
pub fn write_contents(contents: &Mixture) -> String {
    let mut text = figures(contents.volume / ML, 6);
    for (reagent, molarity) in contents
        .reagents()
        .filter(|&(_, molarity)| molarity >= 1e-30)
    {
        text += &format!(" {}:{}", reagent.id(), figures(molarity, 9));
    }
    if contents.is_unknown() {
        seal(&text)
    } else {
        text
    }
}

pub fn read_contents(text: &str) -> Result<Mixture, Refusal> {
    match unseal(text)? {
        Some(opened) => Ok(read_plain(&opened)?.hidden()),
        None => read_plain(text),
    }
}

fn read_plain(text: &str) -> Result<Mixture, Refusal> {
    let joined = text.split(':').map(str::trim).collect::<Vec<_>>().join(":");
    let mut words = joined
        .split_whitespace()
        .filter(|word| !typed::same(word, "mL") && !typed::same(word, "M"));
    let ml = typed::number(words.next().unwrap_or_default(), "mL")?;
    if ml < 0.0 {
        return Err(refusal!("{ml} mL is not a volume that a vessel can hold."));
    }
    let mut contents = Mixture::water(ml.min(1e6) * ML);
    for word in words {
        if !word.contains(':') {
            return Err(refusal!(
                "{} should be a reagent and its strength, like HCl:0.1.",
                typed::quoted(word)
            ));
        }
        let bottle = Bottle::from_link(word)?;
        contents = contents.with(bottle.reagent, bottle.molarity());
    }
    Ok(contents)
}

/// As much of `contents` as `vessel` holds.
fn capped(vessel: usize, contents: Mixture) -> Mixture {
    contents.scaled_to(contents.volume.min(capacity(vessel)))
}

impl Bench {
    /// What differs from the opening bench, as it will be when all has settled.
    pub fn save(&self) -> Parameters {
        let mut parameters = Parameters::new();
        let mut put = |name: &str, value: String| parameters.push((name.to_owned(), value));
        let settled = self.settled();
        for (index, opening) in opening_contents().iter().enumerate() {
            // A visitor can pour a little past the mark by hand.
            let text = write_contents(&capped(index, settled[index]));
            if text != write_contents(opening) {
                put(glassware()[index].id, text);
            }
        }
        if self.picked != FIRST_PICKED {
            put("picked", glassware()[self.picked].id.to_owned());
        }
        if let Some(order @ Order { vessel, yaw, .. }) = self.hand.order()
            && let Some(tilt) = order.lean()
        {
            let tenths =
                |angle: f64| (angle.to_degrees() * 10.0 + 1e-6f64.copysign(angle)).trunc() / 10.0;
            let limit = lean_limit(vessel, settled[vessel].volume);
            let [tilt, yaw] = [tilt.clamp(-limit, limit), yaw % 360f64.to_radians()].map(tenths);
            for (name, degrees) in [("tilt", tilt), ("tilt-yaw", yaw)] {
                if tilt != 0.0 && degrees != 0.0 {
                    put(name, format!("{degrees}"));
                }
            }
        }
        parameters
    }

    /// Takes one parameter, in any order. What is out of range is clamped, and then reported.
    pub fn load(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        if let Some(vessel) = vessel_named(name) {
            let contents = read_contents(value)?;
            self.set_contents(vessel, capped(vessel, contents));
            if contents.volume > capacity(vessel) + ROUNDING {
                return Err(refusal!(
                    "It holds at most {} mL.",
                    glassware()[vessel].capacity_ml
                ));
            }
            return Ok(());
        }

        let (mut tilt, mut yaw) = self.linked_lean;
        let degrees = || typed::number(value, "°");
        match name {
            "picked" => self.pick(typed::choice(value, vessel_ids())?),
            "tilt" => tilt = degrees()?,
            "tilt-yaw" => yaw = degrees()? % 360.0,
            _ => return Ok(()),
        }
        self.linked_lean = (tilt.clamp(-90.0, 90.0), yaw);
        let order = Order::to_lean(
            self.picked,
            yaw.to_radians(),
            self.linked_lean.0.to_radians(),
        );
        self.hand.give((tilt != 0.0).then_some(order));
        self.hand.jump(&mut self.world);
        self.refresh();
        if tilt.abs() > 90.0 {
            Err(refusal!("A vessel leans from -90 to 90°."))
        } else {
            Ok(())
        }
    }
}
