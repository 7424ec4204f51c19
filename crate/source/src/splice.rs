//! Carries changes from a file's decoded text over to its bytes.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::{Span, encoding::declared_encoding};

const MAX_BYTES_AT_ONCE: usize = 1 << 16;
/// A byte decodes to at most three, and a few may be held over from before.
const MAX_GROWTH: usize = 4;
const HELD_OVER: usize = 16;

/// Puts other bytes in the place of a range of a file.
#[derive(Debug)]
pub struct Splice {
    pub range: Range<usize>,
    pub bytes: Vec<u8>,
}

impl Splice {
    /// Gives the file after some splices, which are in order.
    pub fn apply_all(splices: &[Self], file: &[u8]) -> Vec<u8> {
        let (mut patched, mut done) = (Vec::with_capacity(file.len()), 0);
        for Self { range, bytes } in splices {
            patched.extend(&file[done..range.start.max(done)]);
            patched.extend(bytes);
            done = range.end;
        }
        patched.extend(&file[done..]);
        patched
    }
}

/// A character that the encoding lacks becomes a character reference.
fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    }
}

/// Finds the bytes that changes replace. The changes are in order, and bytes that could not be decoded are kept.
pub fn splices_in(bytes: &[u8], changes: &[(Span, String)]) -> Vec<Splice> {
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
    let splice = |(span, text): &(Span, String)| Splice {
        range: byte_at(span.start)..byte_at(span.end),
        bytes: encoded(text, encoding),
    };
    changes.iter().map(splice).collect()
}
