//! The state of one version of a map. Most of it is made when first asked for, so that it delays no first picture.

use std::sync::Arc;

use futures_lite::future::{block_on, poll_once};
use roadlens_check::{Finding, FindingGroup, digest};
use roadlens_edit::Edit;
use roadlens_format::{PieceReader, Task};
use roadlens_input::{Entry, Inputs, why_passed_over};
use roadlens_mesh::{Tiling, preview_tile};
use roadlens_network::IndexedNetwork;
use roadlens_scene::{TileRegion, TileSpec};
use roadlens_source::{ReadError, SharedEnds};
use roadlens_terrain::Heights;

use super::values::{Edited, FirstTiles, Loaded, Opened, ReadPiece};
use crate::{
    FORMATS, Map,
    protocol::{
        Answer, Host, RequestError,
        files::{grow_memory, read_map_files, read_sent, select},
        queries::{QuerySession, QueryState},
        values::{Bytes, FileContent},
    },
    reading::{Parsed, Reading},
    rules,
};

/// A smaller map keeps its text in memory, and so can be inspected even after its file has changed.
const MIN_BYTES_LEFT_IN_FILE: usize = 64 << 20;
/// This fraction of a load is reading, and the rest is meshing.
const READING: f64 = 0.65;

/// What an edited map takes over from the version before.
struct Earlier {
    parsed: Parsed,
    shared: SharedEnds,
    network: Arc<IndexedNetwork>,
    tiling: Arc<Tiling>,
}

#[derive(Default)]
pub struct MapSession {
    /// This is kept until the first tiles have been made.
    earlier: Option<Earlier>,
    /// The loaded files wait here for `open`, with the names of those that were passed over.
    loaded: Option<(Reading, Vec<String>)>,
    map: Option<Map>,
    tiling: Option<Arc<Tiling>>,
    check: Option<Task<'static, Result<Vec<Finding>, ReadError>>>,
    queries: QueryState,
}

pub fn select_files(paths: Vec<String>, sizes: &[f64], host: &dyn Host) -> Answer<Vec<usize>> {
    let entry = |(index, path)| Entry { path, size: sizes.get(index).map_or(0, |size: &f64| *size as u64) };
    select(&paths.into_iter().enumerate().map(entry).collect::<Vec<_>>(), host)
}

fn take_elevation(inputs: &mut Inputs) -> Vec<FileContent> {
    inputs.take_elevation().into_iter().flat_map(|files| files.into_files()).map(Into::into).collect()
}

pub fn elevation_files(host: &dyn Host) -> Answer<Vec<FileContent>> {
    Ok(take_elevation(&mut Inputs::sort(read_map_files(host)?.0, FORMATS)?))
}

fn open(map: &Option<Map>) -> Answer<&Map> {
    map.as_ref().ok_or(RequestError::NoMap)
}

impl MapSession {
    pub(super) fn map(&self) -> Answer<&Map> {
        open(&self.map)
    }

    /// An answer that was made without the text that it needs would be wrong.
    pub(super) fn ensure_text_was_readable(&self) -> Answer<()> {
        Ok(self.map.iter().try_for_each(|map| map.source().ensure_was_readable())?)
    }

    pub(super) fn queries(&mut self) -> Answer<QuerySession<'_>> {
        Ok(QuerySession { map: self.map.as_mut().ok_or(RequestError::NoMap)?, state: &mut self.queries })
    }

    pub(super) fn load(&mut self, variants: Vec<String>, is_helper: bool, host: &dyn Host) -> Answer<Loaded> {
        let (files, passed_over) = read_map_files(host)?;
        let bytes: usize = files.iter().map(|file| file.size()).sum();
        let mut inputs = Inputs::sort(files, FORMATS)?;
        if !is_helper {
            grow_memory(bytes);
        }
        let (elevation, name) = (take_elevation(&mut inputs), inputs.documents.first().map(|file| file.name.clone()));
        self.loaded = Some((Reading::start(inputs, variants)?, passed_over));
        let (piece_count, is_shareable) = self.pieces().map_or((0, false), |it| (it.piece_count(), it.is_shareable()));
        Ok(Loaded { piece_count, shared_file: name.filter(|_| is_shareable), elevation })
    }

    pub(super) fn pieces(&mut self) -> Answer<&mut Box<dyn PieceReader>> {
        self.loaded.as_mut().and_then(|(reading, _)| reading.pieces.as_mut().ok()).ok_or(RequestError::NoMap)
    }

    pub(super) fn read_piece(&mut self, index: usize, wants_preview: bool) -> Answer<Option<ReadPiece>> {
        let pieces = self.pieces()?;
        let is_read = pieces.read_piece(index);
        let preview = (is_read && wants_preview).then(|| preview_tile(&pieces.outlines(index))).flatten();
        Ok(is_read.then(|| ReadPiece { preview: preview.map(Into::into) }))
    }

    pub(super) fn keep_text(&self) -> Answer<()> {
        let source = self.map()?.source();
        if source.byte_count() < MIN_BYTES_LEFT_IN_FILE {
            source.text();
        }
        Ok(())
    }

    pub(super) fn open(&mut self, is_draped: bool, host: &dyn Host) -> Answer<Opened> {
        let Self { loaded, earlier, .. } = std::mem::take(self);
        let (mut reading, passed_over) = loaded.ok_or(RequestError::NoMap)?;
        earlier.iter().for_each(|earlier| reading.reuse(&earlier.parsed, earlier.shared));
        self.earlier = earlier;
        let elevation = (!host.files().is_empty()).then(|| read_sent(host)).transpose()?;
        let heights = if is_draped { Heights::Terrain } else { Heights::Own };
        let map = Map::read(reading, elevation, heights, &|fraction| host.progress(READING * fraction))?;
        let map = self.map.insert(map);
        let passed_over = passed_over.iter().filter_map(|name| why_passed_over(name, map.format(), FORMATS));
        Ok(Opened {
            info: map.info().clone(),
            format: *map.format(),
            has_terrain: map.network().terrain.is_some(),
            is_georeferenced: map.georeference().is_some(),
            variants: map.variants.clone(),
            unused_files: map.unused_files.iter().cloned().chain(passed_over).collect(),
        })
    }

    pub(super) fn first_tiles(&mut self, host: &dyn Host) -> Answer<FirstTiles> {
        let (network, mut tiles) = (open(&self.map)?.network(), Vec::new());
        let progress = |fraction| host.progress(READING + (1.0 - READING) * fraction);
        let (mut tiling, kept) = match self.earlier.take() {
            Some(earlier) => earlier.tiling.revised(&earlier.network, network, &progress),
            None => (Tiling::new(network, &progress), Vec::new()),
        };
        tiling.lacking_first_tiles(network, &kept, &progress, |tile| tiles.push(tile.into()));
        let tiling = self.tiling.insert(tiling.into());
        let kept = Bytes(kept.iter().map(|finest| finest.map_or(0, |finest| finest.level() + 1)).collect());
        Ok(FirstTiles { ground: tiling.ground(), regions: Bytes(TileRegion::to_bytes(tiling.regions())), tiles, kept })
    }

    fn tiling(&mut self) -> Answer<Arc<Tiling>> {
        let network = open(&self.map)?.network();
        // A view that had the first tiles in its cache has not asked for them.
        Ok(self.tiling.get_or_insert_with(|| Tiling::new(network, &|_| ()).without_first_tiles().into()).clone())
    }

    pub(super) fn tile(&mut self, region: usize, spec: u32) -> Answer<Bytes> {
        let tile = self.tiling()?.tile(self.map()?.network(), region, TileSpec::from_bits(spec));
        Ok(tile.ok_or(RequestError::NoTile)?.into())
    }

    pub(super) fn next_version(&mut self, shared: SharedEnds) -> Answer<Self> {
        let (tiling, map) = (self.tiling()?, self.map()?);
        let earlier = Earlier { parsed: map.parsed.clone(), shared, network: map.shared.network.clone(), tiling };
        Ok(Self { earlier: Some(earlier), ..Self::default() })
    }

    pub(super) fn check_on(&mut self) -> Answer<Option<Vec<FindingGroup>>> {
        let map = open(&self.map)?;
        let Some(findings) = block_on(poll_once(self.check.get_or_insert_with(|| map.check()))) else {
            return Ok(None);
        };
        self.check = None;
        Ok(Some(digest(findings?, &rules().collect::<Vec<_>>())))
    }

    pub(super) fn edited(&self, edit: &Edit, host: &dyn Host) -> Answer<Option<Edited>> {
        Ok(self.map()?.edited(edit, read_map_files(host)?.0)?.map(Into::into))
    }
}
