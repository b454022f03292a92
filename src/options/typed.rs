//! Values as people type them: any case, stray spaces, decimal commas.

use super::Refusal;
use crate::refusal;

/// Whether two names are the same apart from case, and spaces, hyphens and underscores.
pub fn same(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        (name.chars())
            .filter(|c| !c.is_whitespace() && !matches!(c, '-' | '_'))
            .map(|c| c.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

/// `text` in quotes for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}

/// To so many decimals, and never minus zero, so that it prints as a person would write it.
pub fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (value * scale).round() / scale + 0.0
}

/// A finite number, which may be followed by its `unit`.
pub fn number(text: &str, unit: &str) -> Result<f64, Refusal> {
    let lower = text.to_ascii_lowercase().replace('−', "-");
    let bare = lower.trim();
    let bare = (bare.strip_suffix(&unit.to_ascii_lowercase())).map_or(bare, str::trim);
    if let Some((whole, fraction)) = bare.trim_start_matches(['+', '-']).split_once(',') {
        let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let thousands = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
        if thousands && fraction.len() == 3 && digits(whole) && digits(fraction) {
            return Err(refusal!(
                "{} could be {whole}.{fraction} or {whole}{fraction}; write one of those.",
                quoted(text)
            ));
        }
    }
    (bare.replace(',', ".").parse().ok())
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| refusal!("{} is not a number.", quoted(text)))
}

/// Any CSS colour, or hex without its `#`, as 8-bit sRGB and alpha.
pub fn color(text: &str) -> Result<[u8; 4], Refusal> {
    let bare = text.trim();
    color::parse_color(bare)
        .or_else(|_| color::parse_color(&format!("#{bare}")))
        .map(|color| {
            color
                .to_alpha_color::<color::Srgb>()
                .to_rgba8()
                .to_u8_array()
        })
        .map_err(|_| refusal!("{} is not a colour.", quoted(text)))
}

/// Which of `choices` the text names.
pub fn choice<'a>(
    text: &str,
    choices: impl IntoIterator<Item = &'a str>,
) -> Result<usize, Refusal> {
    let choices: Vec<_> = choices.into_iter().collect();
    (choices.iter().position(|choice| same(choice, text)))
        .ok_or_else(|| refusal!("{} is not one of {}.", quoted(text), choices.join(", ")))
}

/// On or off. A bare attribute, which has no text, is on.
pub fn switch(text: &str) -> Result<bool, Refusal> {
    match text.trim().to_ascii_lowercase().as_str() {
        "" | "true" | "on" | "yes" | "1" => Ok(true),
        "false" | "off" | "no" | "0" => Ok(false),
        _ => Err(refusal!("{} is neither true nor false.", quoted(text))),
    }
}
