//! Compares real maps with edited copies of them. A map that is not in `../shared` is skipped.

mod element;
mod lanelet2_edits;
mod opendrive_edits;
mod random_edits;

use std::{fs::File, io::read_to_string, path::Path};

use flate2::read::GzDecoder;
use roadlens_diff::{Change, Diff, USUAL_TOLERANCE};
use roadlens_engine::Map;

fn shared(name: &str) -> Option<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../../shared/{name}.gz"));
    let file = File::open(&path).inspect_err(|_| eprintln!("Skipped: {} is not there.", path.display())).ok()?;
    Some(read_to_string(GzDecoder::new(file)).unwrap())
}

fn changes(old: &Map, new: &Map) -> Vec<Change> {
    Diff::new([old.version(), new.version()], USUAL_TOLERANCE).changes
}
