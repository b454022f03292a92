//! Values as people type them: any case, stray spaces.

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
