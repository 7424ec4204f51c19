//! Tells the kinds of recording apart by their content.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;
use roadlens_source::root_name;

use crate::TrackError;

const SNIFFED_BYTES: u64 = 16_000;
const GZIP: &[u8] = &[0x1f, 0x8b];
const UTF_16_MARKS: [&[u8]; 2] = [&[0xff, 0xfe], &[0xfe, 0xff]];

pub type Input = Box<dyn Read>;

pub enum FileKind {
    Table,
    Osi,
    Mcap,
}

/// Gives up to `count` bytes from the start of an input, and the input as it was. A failure comes again when the
/// input is read that far.
pub fn peek(mut input: Input, count: u64) -> io::Result<(Vec<u8>, Input)> {
    let mut start = Vec::new();
    match input.by_ref().take(count).read_to_end(&mut start) {
        Err(error) if start.is_empty() => Err(error),
        _ => Ok((start.clone(), Box::new(Cursor::new(start).chain(input)))),
    }
}

pub fn is_mcap(start: &[u8]) -> bool {
    start.starts_with(mcap::MAGIC)
}

/// A trace starts with the length of a message, and then the key of a field that holds another message.
fn is_osi(start: &[u8]) -> bool {
    // A bare protobuf file, such as an Apollo map, starts with two keys and their lengths.
    let is_bare = matches!(start, [key, _, 0x0a, 1..=255, ..] if key & 7 == 2);
    !is_bare && matches!(start, [_, _, _, 0..8, key, ..] if key & 0x87 == 2)
}

/// Also unpacks a gzip file.
pub fn sniff(input: Input) -> Result<(FileKind, Input), TrackError> {
    let (mut start, mut input) = peek(input, SNIFFED_BYTES)?;
    if start.starts_with(GZIP) {
        (start, input) = peek(Box::new(MultiGzDecoder::new(input)), SNIFFED_BYTES)?;
    }
    let text = String::from_utf8_lossy(&start);
    let kind = match text.trim_start_matches('\u{feff}').trim_start() {
        "" => return Err(TrackError::Empty),
        _ if UTF_16_MARKS.iter().any(|mark| start.starts_with(mark)) => FileKind::Table,
        _ if is_mcap(&start) => FileKind::Mcap,
        _ if is_osi(&start) => FileKind::Osi,
        xml if xml.starts_with('<') && root_name(xml).is_some_and(|root| root == "OpenSCENARIO") => {
            return Err(TrackError::Scenario);
        }
        other if other.starts_with(['<', '{']) || other.lines().next().is_some_and(|line| line.contains('\0')) => {
            return Err(TrackError::UnknownKind);
        }
        _ => FileKind::Table,
    };
    Ok((kind, input))
}
