//! Text that a link carries but a student cannot read. The key travels with it, so this is a
//! sealed envelope and not a safe.

use crate::options::Refusal;
use crate::refusal;
use crate::scenes::bench::classroom::digest;

const MARK: char = '*';

/// Its own inverse.
fn scramble(mut key: u32, bytes: &[u8]) -> Vec<u8> {
    let next = |byte: &u8| {
        key = key.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        byte ^ key.to_be_bytes()[0]
    };
    bytes.iter().map(next).collect()
}

/// Its digest is the key, and also shows whether it came back whole. It is letters only, so that no digits in it can be taken for a concentration.
pub fn seal(text: &str) -> String {
    let key = digest(text.as_bytes());
    let bytes = [key.to_be_bytes().to_vec(), scramble(key, text.as_bytes())].concat();
    let letters =
        (bytes.iter()).flat_map(|byte| [byte >> 4, byte & 15].map(|n| char::from(b'a' + n)));
    std::iter::once(MARK).chain(letters).collect()
}

/// What `read` makes of sealed text, or `None` for text that is not sealed. This is the only way
/// in, and it drops `read`'s reasons, which could quote what is inside.
pub fn read_sealed<T>(
    text: &str,
    read: impl FnOnce(&str) -> Result<T, Refusal>,
) -> Option<Result<T, Refusal>> {
    let letters = text.trim().strip_prefix(MARK)?;
    let nibble = |letter: u8| letter.to_ascii_lowercase().wrapping_sub(b'a') & 15;
    let pairs = letters.as_bytes().as_chunks().0.iter();
    let bytes: Vec<_> = pairs
        .map(|&[high, low]| nibble(high) << 4 | nibble(low))
        .collect();
    let opened = bytes.split_first_chunk().and_then(|(key, body)| {
        let key = u32::from_be_bytes(*key);
        let text = scramble(key, body);
        String::from_utf8(text)
            .ok()
            .filter(|text| digest(text.as_bytes()) == key)
    });
    let read = opened.and_then(|text| read(&text).ok());
    Some(read.ok_or_else(|| refusal!("This unknown is damaged; the link may be cut short.")))
}
