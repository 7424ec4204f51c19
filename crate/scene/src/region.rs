use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{Bounds, Detail, TileSpec};

/// A part of a map that one tile can show. Closer up, its smaller parts are shown instead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TileRegion {
    pub bounds: Bounds,
    /// The finest detail at which the region is meshed as a whole.
    pub finest: Detail,
    /// The indices of its parts among the map's regions. Root regions come first in that list.
    pub parts: Range<usize>,
    /// A backdrop region is scenery around the map, so a view of the whole map may leave it out.
    pub is_backdrop: bool,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Packed {
    bounds: [[f64; 3]; 2],
    parts: [u32; 2],
    finest: u32,
    is_backdrop: u32,
}

impl TileRegion {
    /// Packs regions for transfer between threads.
    pub fn to_bytes(regions: &[Self]) -> Vec<u8> {
        let pack = |region: &Self| Packed {
            bounds: [region.bounds.min.into(), region.bounds.max.into()],
            parts: [region.parts.start as u32, region.parts.end as u32],
            finest: TileSpec::from(region.finest).to_bits(),
            is_backdrop: region.is_backdrop.into(),
        };
        bytemuck::cast_slice(&regions.iter().map(pack).collect::<Vec<_>>()).to_vec()
    }

    pub fn from_bytes(bytes: &[u8]) -> Vec<Self> {
        let unpack = |Packed { bounds: [min, max], parts: [first, end], finest, is_backdrop }| Self {
            bounds: Bounds { min: DVec3::from(min), max: DVec3::from(max) },
            finest: TileSpec::from_bits(finest).detail,
            parts: first as usize..end as usize,
            is_backdrop: is_backdrop != 0,
        };
        bytes.chunks_exact(size_of::<Packed>()).map(bytemuck::pod_read_unaligned).map(unpack).collect()
    }
}
