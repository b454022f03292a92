//! Playing from the keyboard.

use super::Xylophone;
use super::helix::{BARS, middle_bar, place};

/// By place on the keyboard, so any layout works. The upper row starts an octave higher.
const ROWS: [&str; 2] = ["ASDFGHJKL", "QWERTYUIOP"];
/// A bar that is played is brought within this many places of the middle.
const IN_VIEW: f64 = 6.0;
const BARS_A_PAGE: f64 = 8.0;

impl Xylophone {
    pub(super) fn key(&mut self, key: &str, code: &str, shift: bool) -> bool {
        let strength = if shift { 1.0 } else { 0.65 };
        let focus = self.focus_in_view();
        let bar = match key {
            "ArrowUp" | "ArrowLeft" => (focus + 1) % BARS,
            "ArrowDown" | "ArrowRight" => (focus + BARS - 1) % BARS,
            "Enter" | " " => {
                let note = self.instrument.tuning.name(self.instrument.degree(focus));
                self.message = Some(format!("Bar {focus}: {note}"));
                focus
            }
            "PageUp" | "PageDown" => {
                let direction = if key == "PageUp" { -1.0 } else { 1.0 };
                self.scroll(direction * BARS_A_PAGE);
                self.focus = Some(self.focus_in_view());
                return true;
            }
            _ => match self.bar_of_letter(code) {
                Some(bar) => bar,
                None => return false,
            },
        };
        let place = place(bar, self.goal());
        self.scroll(place.clamp(-IN_VIEW, IN_VIEW) - place);
        self.focus = Some(bar);
        self.tap(bar, strength);
        true
    }

    /// The bar with the focus, or the middle one if that has been scrolled away.
    pub(super) fn focus_in_view(&self) -> usize {
        (self.focus)
            .filter(|&bar| place(bar, self.goal()).abs() < IN_VIEW + 1.0)
            .unwrap_or(middle_bar(self.goal()))
    }

    /// Of the bars with a letter's note, the nearest to the middle.
    fn bar_of_letter(&self, code: &str) -> Option<usize> {
        let letter = code.strip_prefix("Key").filter(|rest| rest.len() == 1)?;
        let octave = self.instrument.tuning.semitones.len();
        let degree = (ROWS[0].find(letter)).or_else(|| Some(ROWS[1].find(letter)? + octave))?;
        (0..BARS)
            .filter(|&bar| self.instrument.degree(bar) == degree)
            .min_by_key(|&bar| place(bar, self.goal()).abs() as u32)
    }
}
