//! Makes the WGSL of an optimised site small: short names, and no space that it can do without.
//!
//! A name is shortened alike in every shader, so the modules that they share still compress as one.

use std::collections::{BTreeMap, BTreeSet};

/// The words that introduce a name, besides a `:` after it.
const DECLARING: [&str; 6] = ["fn", "let", "var", "const", "struct", "alias"];

pub fn shorten(shaders: &mut [String]) {
    let tokens: Vec<_> = shaders.iter().map(|shader| tokens(shader)).collect();
    let names = short_names(&tokens.concat());
    let rewrite = |tokens: &Vec<&str>| {
        let mut text = String::new();
        for &token in tokens {
            let token = names.get(token).map_or(token, String::as_str);
            if would_join(&text, token) {
                text.push(' ');
            }
            text += token;
        }
        text
    };
    let shortened: Vec<_> = tokens.iter().map(rewrite).collect();
    shaders.clone_from_slice(&shortened);
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Words, and the runs of signs between them.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.trim_start().chars().next() {
        text = text.trim_start();
        let end = text.find(|c: char| c.is_whitespace() || is_word(c) != is_word(first));
        let (token, rest) = text.split_at(end.unwrap_or(text.len()));
        tokens.push(token);
        text = rest;
    }
    tokens
}

/// Whether `after` would be read as more of the last token of `before`, as in `a - -b`.
fn would_join(before: &str, after: &str) -> bool {
    let is_operator = |c| "+-*/&|<>=!".contains(c);
    (before.ends_with(is_word) && after.starts_with(is_word))
        || (before.ends_with(is_operator) && after.starts_with(is_operator))
}

/// A new name for each that the shaders declare, unless WGSL or the Rust side knows it too.
fn short_names<'a>(tokens: &[&'a str]) -> BTreeMap<&'a str, String> {
    let mut kept: BTreeSet<_> = wgsl_types::idents::iter_builtin_idents().collect();
    // Words that mean something only in `@interpolate`, `diagnostic`, `switch` and after `modf`.
    kept.extend(["flat", "either", "off", "default", "whole"]);
    let mut declared = Vec::new();
    for around in tokens.windows(5) {
        let &[first, second, third, word, next] = around else {
            unreachable!()
        };
        let is_entry_point = third == "fn" && first.ends_with('@');
        if is_entry_point || third == "override" || third.ends_with('@') || second == "builtin" {
            kept.insert(word);
        } else if DECLARING.contains(&third) || next.starts_with(':') {
            declared.push(word);
        }
    }
    let is_made_of = |word: &str, letters: &str| word.chars().all(|c| letters.contains(c));
    let may_be_swizzle = |word| is_made_of(word, "xyzw") || is_made_of(word, "rgba");

    // Capitals keep clear of WGSL's own words.
    let taken: BTreeSet<_> = tokens.iter().copied().collect();
    let letters = || ('a'..='z').chain('A'..='Z');
    let mut fresh = ('A'..='Z')
        .flat_map(|first| letters().map(move |second| format!("{first}{second}")))
        .filter(|name| !taken.contains(name.as_str()));
    let mut names = BTreeMap::new();
    for word in declared {
        let is_name = word.starts_with(char::is_alphabetic) && word.len() > 2;
        if is_name && !kept.contains(word) && !may_be_swizzle(word) {
            (names.entry(word)).or_insert_with(|| fresh.next().unwrap_or(word.to_owned()));
        }
    }
    names
}
