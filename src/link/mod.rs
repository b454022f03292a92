//! The link, which is the only thing that Meniscus stores. `docs/links.md` gives the format.
//!
//! Here a link is the text after a URL's `?`: a query, and then perhaps a `#` and a fragment.

mod fragment;
mod migration;

use crate::options::Refusal;
use crate::refusal;

/// Chromium opens no longer URL.
pub const MAX_BYTES: usize = 2_000_000;
pub const MAX_QUERY_BYTES: usize = 16_000;
pub use fragment::{MAX_UNPACKED_BYTES, pack, unpack};

/// It leaves 500 bytes for the page's own address, out of the 2,000 that every host takes.
const WRITTEN_QUERY_BYTES: usize = 1500;
const FORMAT: u32 = 2;
/// Holds what `reset` returns to, as a query of its own. Without it, that is the opening scene.
pub const START: &str = "start";
/// As [`START`], it stands for the link's own state.
pub const HERE: &str = "here";
/// The parameters whose closing punctuation is their own.
const PROSE: [&str; 2] = ["instructions", "text"];

pub type Parameters = Vec<(String, String)>;

/// A link in today's format.
pub struct Link {
    /// Later ones override earlier ones.
    pub parameters: Parameters,
    pub notices: Vec<String>,
}

/// Reads a link of any format, as it may arrive from an email or a sentence.
pub fn read(link: &str) -> Result<Link, Refusal> {
    let link = link.trim().trim_start_matches('?');
    if link.len() > MAX_BYTES {
        return Err(refusal!(
            "This link is {} bytes long, and the limit is 2 MB.",
            link.len()
        ));
    }
    // In an attribute, `body=#0a8` is a colour.
    let mark = (link.match_indices('#')).find(|&(at, _)| !link[..at].ends_with('='));
    let (query, fragment) = mark.map_or((link, ""), |(at, _)| (&link[..at], &link[at + 1..]));
    if query.len() > MAX_QUERY_BYTES {
        return Err(refusal!(
            "This link has {} bytes before any #, and the limit is 16 kB.",
            query.len()
        ));
    }
    let query: Parameters = decode(query).into_iter().map(as_meant).collect();
    let count = |name| last(&query, name).and_then(|text| text.parse::<u32>().ok());
    let format = count("format").unwrap_or(1);
    let mut notices = Vec::from_iter((format > FORMAT).then(|| {
        "This link is from a later release of Meniscus, so some of it may be missing.".to_owned()
    }));
    let mut parameters = match count("packed").filter(|_| format > 1) {
        // Written by hand, as in `lesson=vinegar#pupil=Ada`.
        None if fragment.contains('=') && fragment.len() < MAX_QUERY_BYTES => decode(fragment),
        None => Vec::new(),
        Some(length) => match fragment::unpack(fragment, length as usize) {
            Ok(packed) => decode(&packed),
            Err(fault @ fragment::Fault::TooLarge) => return Err(refusal!("{fault}")),
            Err(fault) => {
                notices.push(format!(
                    "{fault} The rest is shown. Ask for the whole link."
                ));
                Vec::new()
            }
        },
    };
    parameters.extend(query);
    migration::upgrade(format, &mut parameters);
    Ok(Link {
        parameters,
        notices,
    })
}

/// `short` goes in the query for as long as there is room, and the rest in the fragment.
pub fn write(scene: &str, mut short: Parameters, mut bulky: Parameters) -> String {
    let head = format!("scene={scene}&format={FORMAT}");
    // The 16 are for `packed`.
    while head.len() + 16 + encode(&short).len() > WRITTEN_QUERY_BYTES
        && let Some(longest) = (0..short.len()).max_by_key(|&index| short[index].1.len())
    {
        bulky.push(short.remove(longest));
    }
    let mut link = head;
    let packed = (!bulky.is_empty()).then(|| fragment::pack(&encode(&bulky)));
    if let Some(packed) = &packed {
        link += &format!("&packed={}", packed.len());
    }
    if !short.is_empty() {
        link += &format!("&{}", encode(&short));
    }
    if let Some(packed) = &packed {
        // Chat programs drop a link's closing `-` or `_`.
        link += &format!("#{packed}z");
    }
    link
}

/// A query's parameters, with names in lower case and nothing surrounded by space.
pub fn decode(query: &str) -> Parameters {
    form_urlencoded::parse(query.as_bytes())
        .map(|(name, value)| (name.trim().to_ascii_lowercase(), value.trim().to_owned()))
        .collect()
}

pub fn encode(parameters: &Parameters) -> String {
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(parameters)
        .finish();
    // Both are legal in a query, and lists are easier to read with them.
    query.replace("%2C", ",").replace("%3A", ":")
}

/// The value that counts for `name`.
pub fn last<'a>(parameters: &'a Parameters, name: &str) -> Option<&'a str> {
    (parameters.iter().rev()).find_map(|(known, value)| (known == name).then_some(&**value))
}

/// A parameter less the `amp;` of HTML, and the end of a sentence that it stood in.
fn as_meant((name, value): (String, String)) -> (String, String) {
    let name = less_punctuation(name.trim_start_matches("amp;"));
    let value = if PROSE.contains(&name) {
        &value
    } else {
        less_punctuation(&value)
    };
    (name.to_owned(), value.to_owned())
}

fn less_punctuation(text: &str) -> &str {
    let bare = text.trim_end_matches(|letter| ".,;:!?)]>\"'”’".contains(letter));
    // A colour such as `rgb(1 2 3)` keeps its bracket.
    let closes = bare.contains('(') && text[bare.len()..].starts_with(')');
    &text[..bare.len() + usize::from(closes)]
}
