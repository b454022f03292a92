//! Random looks that stay within what looks good.

use super::{Kind, Options, Value};
use crate::written;
use color::{AlphaColor, Oklch, Srgb};

impl Options {
    /// Varies every number, choice and colour. `random` gives numbers from 0 up to 1.
    /// All colours turn by one angle of hue, so those that went together still do.
    pub fn shuffle(&mut self, random: &mut dyn FnMut() -> f64) {
        let turn_degrees = 360.0 * random() as f32;
        for (spec, value) in &mut self.0 {
            *value = match (&spec.kind, *value) {
                // With no part of its range better than another, it is for the preset to say.
                (&Kind::Number { good, range, .. }, kept) if good == range => kept,
                (&Kind::Number { good, step, .. }, _) => on_a_step(good, step, random()),
                (Kind::Count { good, .. }, _) => on_a_step(good.map(f64::from), 1.0, random()),
                (Kind::Choice { choices }, _) => {
                    Value::Choice(choices[(random() * choices.len() as f64) as usize])
                }
                (_, Value::Color(color)) => Value::Color(turned(color, turn_degrees)),
                (_, kept) => kept,
            };
        }
    }
}

fn on_a_step([low, high]: [f64; 2], step: f64, share: f64) -> Value {
    let steps = (share * (((high - low) / step).round() + 1.0)).floor();
    // Rounding keeps 0.30000000000000004 out of links.
    Value::Number(written::rounded(low + steps * step, 6).min(high))
}

fn turned([r, g, b, a]: [u8; 4], degrees: f32) -> [u8; 4] {
    let mut color = AlphaColor::from_rgba8(r, g, b, a).convert::<Oklch>();
    color.components[2] += degrees;
    color.convert::<Srgb>().to_rgba8().to_u8_array()
}
