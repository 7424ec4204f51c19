//! Carries changes from a file's decoded text over to its bytes.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::{Span, text::declared_encoding};

const MAX_BYTES_AT_ONCE: usize = 1 << 16;
/// A byte decodes to at most three, and a few may be held over from before.
const MAX_GROWTH: usize = 4;
const HELD_OVER: usize = 16;

/// A character that the encoding lacks becomes a character reference.
fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    }
}

/// Applies changes, which are in order. Bytes that could not be decoded are kept too.
pub fn splice(bytes: &[u8], changes: &[(Span, String)]) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((declared_encoding(bytes), 0));
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut scratch = vec![0; MAX_GROWTH * MAX_BYTES_AT_ONCE + HELD_OVER];
    let (mut read, mut decoded) = (mark, 0);
    let mut byte_at = |offset: u32| {
        while decoded < offset as usize && read < bytes.len() {
            let safe = (offset as usize - decoded).saturating_sub(HELD_OVER) / MAX_GROWTH;
            let piece = &bytes[read..bytes.len().min(read + safe.clamp(1, MAX_BYTES_AT_ONCE))];
            let (_, taken, given, _) = decoder.decode_to_utf8(piece, &mut scratch, false);
            (read, decoded) = (read + taken, decoded + given);
        }
        // A bad byte is only known to be bad once the next has been read.
        read - usize::from(decoded > offset as usize)
    };
    let (mut patched, mut done) = (Vec::with_capacity(bytes.len()), 0);
    for (span, text) in changes {
        patched.extend(&bytes[done..byte_at(span.start).max(done)]);
        patched.extend(encoded(text, encoding));
        done = byte_at(span.end);
    }
    patched.extend(&bytes[done..]);
    patched
}
