//! Rearranges a tile's bytes so that they compress better, for a baked map.
//!
//! Each 32-bit word becomes its difference from the same word of the record before. Then the first bytes of all records
//! come first, the second bytes next, and so on.

use std::borrow::Cow;

use crate::{Batch, Detail, Instance, StripeVertex, SurfaceVertex, Tile, tile::Header};

/// These are the sizes of the records in a tile's buffers.
const RECORD_BYTES: [usize; 6] =
    [size_of::<SurfaceVertex>(), 4, size_of::<StripeVertex>(), 4, size_of::<Instance>(), size_of::<Batch>()];
/// A far tile's vertices are rounded in plan to this fraction of its tolerance, or less.
const ROUNDING: f64 = 1.0 / 64.0;

fn filter(buffer: &mut [u8], record: usize) {
    let (plain, count) = (buffer.to_vec(), buffer.len() / record);
    let mut before = vec![0; record / 4];
    for (row, words) in plain.chunks_exact(record).enumerate() {
        for (column, word) in words.as_chunks().0.iter().map(|word| i32::from_le_bytes(*word)).enumerate() {
            let step = word.wrapping_sub(std::mem::replace(&mut before[column], word));
            // The sign goes to the lowest bit, so that a small step has zeros in its high bytes.
            for (place, byte) in ((step << 1) ^ (step >> 31)).to_le_bytes().into_iter().enumerate() {
                buffer[(4 * column + place) * count + row] = byte;
            }
        }
    }
}

fn unfilter(buffer: &mut [u8], record: usize) {
    let (filtered, count) = (buffer.to_vec(), buffer.len() / record);
    let mut before = vec![0u32; record / 4];
    for (row, words) in buffer.chunks_exact_mut(record).enumerate() {
        for (column, word) in words.as_chunks_mut().0.iter_mut().enumerate() {
            let step = u32::from_le_bytes([0, 1, 2, 3].map(|place| filtered[(4 * column + place) * count + row]));
            before[column] = before[column].wrapping_add((step >> 1) ^ (step & 1).wrapping_neg());
            *word = before[column].to_le_bytes();
        }
    }
}

/// Applies a change to each buffer, and marks the tile. Returns `None` if it is truncated.
fn change_buffers(mut bytes: Vec<u8>, is_filtered: bool, change: fn(&mut [u8], usize)) -> Option<Vec<u8>> {
    let (start, mut rest) = bytes.split_at_mut_checked(size_of::<Header>())?;
    let mut header: Header = bytemuck::pod_read_unaligned(start);
    header.is_filtered = is_filtered.into();
    start.copy_from_slice(bytemuck::bytes_of(&header));
    for (count, record) in header.byte_counts.into_iter().zip(RECORD_BYTES) {
        change(rest.split_off_mut(..count as usize)?, record);
    }
    Some(bytes)
}

impl Tile {
    pub fn into_filtered_bytes(mut self) -> Vec<u8> {
        if self.spec.detail >= Detail::FAR {
            let step = (self.spec.detail.tolerance() * ROUNDING).log2().floor().exp2() as f32;
            let surfaces =
                self.surface_vertices.iter_mut().flat_map(|it| it.position[..2].iter_mut().chain(&mut it.chart[..2]));
            let stripes = self.stripe_vertices.iter_mut().flat_map(|it| &mut it.position[..2]);
            surfaces.chain(stripes).for_each(|number| *number = (*number / step).round() * step);
        }
        change_buffers(self.to_bytes(), true, filter).expect("a tile's own bytes are whole")
    }

    /// Gives the bytes of [`Self::to_bytes`], from those or from filtered ones. Returns `None` if they are truncated.
    pub fn plain_bytes(bytes: &[u8]) -> Option<Cow<'_, [u8]>> {
        let header: Header = bytemuck::pod_read_unaligned(bytes.get(..size_of::<Header>())?);
        if header.is_filtered == 0 {
            Some(bytes.into())
        } else {
            change_buffers(bytes.to_vec(), false, unfilter).map(Into::into)
        }
    }
}
