//! A link's bulky part: zlib, whose checksum shows any damage, in URL-safe base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

pub const MAX_UNPACKED_BYTES: usize = 16_000_000;
const MOST_PARAMETERS: usize = 2000;
/// Higher levels take several times as long over a painting, and save a few per cent.
const LEVEL: u8 = 4;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("This link is cut short: it has {0} of its {1} characters after the #.")]
    CutShort(usize, usize),
    #[error("This link is damaged after the #.")]
    Damaged,
    #[error("This link unpacks to more than the limit of 16 MB or {MOST_PARAMETERS} parameters.")]
    TooLarge,
}

pub fn pack(text: &str) -> String {
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), LEVEL))
}

/// Whatever follows the first `length` characters is not the link's own.
pub fn unpack(fragment: &str, length: usize) -> Result<String, Fault> {
    let packed =
        (fragment.as_bytes().get(..length)).ok_or(Fault::CutShort(fragment.len(), length))?;
    let bytes = URL_SAFE_NO_PAD.decode(packed).map_err(|_| Fault::Damaged)?;
    match decompress_to_vec_zlib_with_limit(&bytes, MAX_UNPACKED_BYTES) {
        Ok(bytes) => match String::from_utf8(bytes).map_err(|_| Fault::Damaged)? {
            // Those of `start` are parted by `%26`.
            text if text.matches('&').chain(text.matches("%26")).count() > MOST_PARAMETERS => {
                Err(Fault::TooLarge)
            }
            text => Ok(text),
        },
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(Fault::TooLarge),
        Err(_) => Err(Fault::Damaged),
    }
}
