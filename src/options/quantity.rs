//! The one reader of numbers and their units, for fields, links, attributes and actions.

use super::Refusal;
use super::typed::quoted;
use crate::refusal;

/// For each of our units: what else it may be written as, and the power of ten that converts that.
#[rustfmt::skip]
const SPELLINGS: [(&str, &[(&str, i32)]); 10] = [
    ("mL", &[("cm3", 0), ("cc", 0), ("l", 3), ("dm3", 3), ("ul", -3)]),
    ("mol/L", &[
        ("m", 0), ("mol/dm3", 0), ("moldm-3", 0), ("moll-1", 0),
        ("mm", -3), ("mmol/l", -3), ("mmol/dm3", -3), ("mmoldm-3", -3),
        ("um", -6), ("umol/l", -6), ("umol/dm3", -6),
        ("nm", -9), ("nmol/l", -9), ("nmol/dm3", -9),
    ]),
    ("g", &[("gram", 0), ("grams", 0), ("mg", -3), ("kg", 3)]),
    ("°", &[("deg", 0), ("degree", 0), ("degrees", 0)]),
    ("°C", &[("c", 0), ("°", 0), ("degc", 0), ("degrees", 0), ("celsius", 0), ("℃", 0)]),
    ("mm", &[("cm", 1), ("m", 3)]),
    ("nm", &[("um", 3)]),
    ("s", &[("sec", 0), ("second", 0), ("seconds", 0), ("ms", -3)]),
    ("rad", &[("radians", 0)]),
    ("×", &[("times", 0)]),
];

/// A finite number of `unit`. The text may leave the unit out, or give another of its kind.
pub fn read(text: &str, unit: &str) -> Result<f64, Refusal> {
    let unreadable = || refusal!("{} is not a number.", quoted(text));
    let plain = plain(text);
    let is_numeral = |c: char| c.is_ascii_digit() || matches!(c, '.' | ',' | ' ');
    let unsigned = plain.trim_start().trim_start_matches(['+', '-']);
    let (digits, rest) =
        plain.split_at(plain.len() - unsigned.trim_start_matches(is_numeral).len());
    let (mut digits, rest) = (decimal(digits.trim(), text)?, rest.replace(' ', ""));

    let power = ["e", "x10^", "*10^", "^"].into_iter().find_map(|mark| {
        let tail = rest.strip_prefix(mark)?;
        let end = tail.trim_start_matches(|c: char| c.is_ascii_digit() || "+-()".contains(c));
        let power = tail[..tail.len() - end.len()].trim_matches(['(', ')']);
        Some((mark, power.parse::<i16>().ok()?, end))
    });
    let (mark, power, given) = power.unwrap_or(("", 0, &rest));
    if mark == "^" {
        digits = digits.strip_suffix("10").ok_or_else(unreadable)?.to_owned();
        digits = matches!(&*digits, "" | "+" | "-")
            .then(|| format!("{digits}1"))
            .ok_or_else(unreadable)?;
    }
    digits.parse::<f64>().map_err(|_| unreadable())?;
    let (given, times) = match (unit, given) {
        ("s", "min" | "mins" | "minute" | "minutes") => ("", 60.0),
        ("s", "h" | "hr" | "hour" | "hours") => ("", 3600.0),
        _ => (given, 1.0),
    };
    let shift = conversion(&given.replace(['^', '*'], ""), unit).ok_or_else(|| match unit {
        "" => unreadable(),
        _ => refusal!("{} is not a number in {unit}.", quoted(text)),
    })?;
    // The powers are added as text, so "0.14 mM" is exactly what "0.00014" is.
    (format!("{digits}e{}", i32::from(power) + shift)
        .parse()
        .ok())
    .map(|number: f64| number * times)
    .filter(|number| number.is_finite())
    .ok_or_else(unreadable)
}

fn conversion(given: &str, unit: &str) -> Option<i32> {
    if given.is_empty() || given == plain(unit) {
        return Some(0);
    }
    let (_, others) = SPELLINGS.iter().find(|(ours, _)| *ours == unit)?;
    (others.iter()).find_map(|&(other, power)| (other == given).then_some(power))
}

/// In lower case, with look-alike signs made one, and superscripts after a `^`.
fn plain(text: &str) -> String {
    const RAISED: [char; 12] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁺', '⁻'];
    let (mut plain, mut was_raised) = (String::new(), false);
    for letter in text.chars() {
        let raised = RAISED.iter().position(|&known| known == letter);
        if raised.is_some() && !was_raised {
            plain.push('^');
        }
        was_raised = raised.is_some();
        let letter = match letter {
            _ if let Some(index) = raised => char::from(b"0123456789+-"[index]),
            '！'..='～' => char::from((u32::from(letter) - 0xfee0) as u8),
            '−' | '–' => '-',
            '\u{b5}' | '\u{3bc}' => 'u',
            '×' => 'x',
            '·' | '⋅' => '*',
            'º' | '˚' => '°',
            _ if letter.is_whitespace() => ' ',
            _ => letter,
        };
        plain.push(letter.to_ascii_lowercase());
    }
    plain
}

/// `digits` with a point for its decimal mark, and nothing between its thousands.
fn decimal(digits: &str, text: &str) -> Result<String, Refusal> {
    let unsigned = digits.trim_start_matches(['+', '-']);
    let (sign, unsigned) = (&digits[..digits.len() - unsigned.len()], unsigned.trim());
    let is_grouped = |whole: &str, mark: char| {
        let mut groups = whole.split(mark);
        let leads = |first: &str| (1..=3).contains(&first.len()) && !first.starts_with('0');
        groups.next().is_some_and(leads) && groups.all(|group| group.len() == 3)
    };
    let Some((whole, fraction)) = unsigned.rsplit_once(['.', ',']) else {
        return Ok(match is_grouped(unsigned, ' ') {
            true => digits.replace(' ', ""),
            false => format!("{sign}{unsigned}"),
        });
    };
    let other_mark = if unsigned[whole.len()..].starts_with(',') {
        '.'
    } else {
        ','
    };
    let grouping = [other_mark, ' ']
        .into_iter()
        .find(|&mark| whole.contains(mark));
    match grouping {
        Some(mark) if is_grouped(whole, mark) => {
            Ok(format!("{sign}{}.{fraction}", whole.replace(mark, "")))
        }
        None if other_mark == '.' && !whole.contains(',') && is_grouped(unsigned, ',') => {
            Err(refusal!(
                "{} could be {whole}.{fraction} or {whole}{fraction}; write one of those.",
                quoted(text)
            ))
        }
        _ => Ok(format!("{sign}{whole}.{fraction}")),
    }
}
