//! Tells the kinds of point cloud apart by their content.

use std::{
    io::{self, BufRead, BufReader, Read},
    sync::Arc,
};

use flate2::read::MultiGzDecoder;
use roadlens_source::{StoredFile, StoredReader};

use crate::{CloudError, CloudReader, las::LasPoints, pcd::PcdPoints};

const SNIFFED_BYTES: u64 = 4096;
const LAS_SIGNATURE: &[u8] = b"LASF";
const GZIP: &[u8] = &[0x1f, 0x8b];

fn unpacked(file: &Arc<dyn StoredFile>) -> io::Result<Box<dyn BufRead>> {
    let mut input = BufReader::with_capacity(1 << 16, StoredReader::new(file.clone()));
    Ok(match input.fill_buf()?.starts_with(GZIP) {
        true => Box::new(BufReader::new(MultiGzDecoder::new(input))),
        false => Box::new(input),
    })
}

fn start_of(file: &Arc<dyn StoredFile>) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    unpacked(file)?.take(SNIFFED_BYTES).read_to_end(&mut start)?;
    Ok(start)
}

pub fn is_cloud(file: &Arc<dyn StoredFile>) -> bool {
    start_of(file).is_ok_and(|start| start.starts_with(LAS_SIGNATURE) || crate::pcd::recognises(&start))
}

impl CloudReader {
    pub fn open(file: &Arc<dyn StoredFile>) -> Result<Self, CloudError> {
        match start_of(file)?.starts_with(LAS_SIGNATURE) {
            true => LasPoints::open(StoredReader::new(file.clone()).buffered()),
            false => PcdPoints::open(unpacked(file)?),
        }
    }
}
