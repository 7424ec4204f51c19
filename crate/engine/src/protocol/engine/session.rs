//! The state of the engine module. Most of it is made when first asked for, so that it delays no first picture.

use futures_lite::future::{block_on, poll_once};
use glam::{DVec2, DVec3};
use roadlens_check::{Finding, FindingGroup, digest};
use roadlens_edit::Edit;
use roadlens_format::Task;
use roadlens_input::{Entry, Inputs, why_passed_over};
use roadlens_mesh::Tiling;
use roadlens_query::{CrossSection, Label, LabelKind, Labels, Outline, Profile, ProfilePath, layer_legend};
use roadlens_scene::{Camera, Layer, TileRegion, TileSpec};
use roadlens_source::{ReadError, Span};
use roadlens_terrain::Heights;

use super::values::{FirstTiles, Loaded, Opened, PathPlace, PathSubject, SourcePlace, Visibility};
use crate::{
    FORMATS, Map, Options,
    protocol::{
        Host, RequestError,
        files::{fingerprint, read_map_files, read_sent, select},
        values::{Bytes, FileContent},
    },
    rules,
};

/// This fraction of a load is reading, and the rest is meshing.
const READING: f64 = 0.65;

type Answer<T> = Result<T, RequestError>;

#[derive(Default)]
pub struct EngineSession {
    /// The loaded files wait here for `open`, with the names of those that were passed over.
    loaded: Option<(Inputs, Vec<String>)>,
    map: Option<Map>,
    tiling: Option<Tiling>,
    check: Option<Task<'static, Result<Vec<Finding>, ReadError>>>,
    outline: Option<Outline>,
    labels: Option<Labels>,
    plotted: Option<(PathSubject, Option<ProfilePath>)>,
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

impl EngineSession {
    pub(super) fn map(&self) -> Answer<&Map> {
        open(&self.map)
    }

    /// An answer that was made without the text that it needs would be wrong.
    pub(super) fn ensure_text_was_readable(&self) -> Answer<()> {
        Ok(self.map.iter().try_for_each(|map| map.document.source().ensure_was_readable())?)
    }

    pub(super) fn load(&mut self, wants_fingerprint: bool, host: &dyn Host) -> Answer<Loaded> {
        let (files, passed_over) = read_map_files(host)?;
        let fingerprint = wants_fingerprint.then(|| fingerprint(&files));
        let (inputs, _) = self.loaded.insert((Inputs::sort(files, FORMATS)?, passed_over));
        Ok(Loaded { fingerprint, elevation: take_elevation(inputs) })
    }

    pub(super) fn open(&mut self, is_draped: bool, variants: Vec<String>, host: &dyn Host) -> Answer<Opened> {
        let (inputs, passed_over) = std::mem::take(self).loaded.ok_or(RequestError::NoMap)?;
        let elevation = (!host.files().is_empty()).then(|| read_sent(host)).transpose()?;
        let options = Options { heights: if is_draped { Heights::Terrain } else { Heights::Own }, variants };
        let map = Map::read(inputs, elevation, &options, &|fraction| host.progress(READING * fraction))?;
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
        let tiling = self.tiling.insert(Tiling::new(network, &progress));
        tiling.first_tiles(network, &progress, |tile| tiles.push(tile.into()));
        Ok(FirstTiles { ground: tiling.ground(), regions: Bytes(TileRegion::to_bytes(tiling.regions())), tiles })
    }

    pub(super) fn tile(&mut self, region: usize, spec: u32) -> Answer<Bytes> {
        let network = open(&self.map)?.network();
        // A view that had the first tiles in its cache has not asked for them.
        let tiling = self.tiling.get_or_insert_with(|| Tiling::new(network, &|_| ()).without_first_tiles());
        Ok(tiling.tile(network, region, TileSpec::from_bits(spec)).ok_or(RequestError::NoTile)?.into())
    }

    pub(super) fn check_on(&mut self) -> Answer<Option<Vec<FindingGroup>>> {
        let map = open(&self.map)?;
        let Some(findings) = block_on(poll_once(self.check.get_or_insert_with(|| map.check()))) else {
            return Ok(None);
        };
        self.check = None;
        Ok(Some(digest(findings?, &rules().collect::<Vec<_>>())))
    }

    pub(super) fn source_places(&self, offsets: &[u32]) -> Answer<Vec<SourcePlace>> {
        let source = self.map()?.document.source();
        let place = |span: Span| {
            let (file, place) = (source.file_name(span).map(Into::into), source.place(span));
            SourcePlace { file, line: place.line, column: place.column }
        };
        Ok(offsets.iter().map(|&start| place(Span { start, end: start })).collect())
    }

    fn path(&mut self, subject: PathSubject) -> Answer<Option<(&ProfilePath, &Map)>> {
        let map = open(&self.map)?;
        self.plotted.take_if(|(plotted, _)| *plotted != subject);
        let (_, path) = self.plotted.get_or_insert_with(|| {
            let path = match &subject {
                PathSubject::Item(name) => ProfilePath::along(map, name),
                PathSubject::Route(lanes) => ProfilePath::of_route(map, lanes),
            };
            (subject, path)
        });
        Ok(path.as_ref().map(|path| (path, map)))
    }

    pub(super) fn profile(&mut self, subject: PathSubject, range: Option<[f64; 2]>) -> Answer<Option<Profile>> {
        Ok(self.path(subject)?.map(|(path, map)| path.profile(map, range)))
    }

    pub(super) fn cross_section(&mut self, subject: PathSubject, place: PathPlace) -> Answer<Option<CrossSection>> {
        Ok(self.path(subject)?.and_then(|(path, map)| {
            let at = match place {
                PathPlace::At(at) => at,
                PathPlace::OnLane(lane, s) => path.place_of(map, &lane, s)?,
                PathPlace::Near([x, y, _]) => path.nearest(map, DVec2::new(x, y)),
            };
            Some(path.cross_section(map, at))
        }))
    }

    pub(super) fn show(&mut self, layers: Vec<Layer>, hidden: &[String], isolated: &[String]) -> Answer<Visibility> {
        let map = self.map.as_mut().ok_or(RequestError::NoMap)?;
        let presences = map.show(layers.iter().copied().collect(), hidden, isolated);
        let presences = Bytes(presences.iter().map(|presence| *presence as u8).collect());
        Ok(Visibility { presences, legends: layers.into_iter().filter_map(layer_legend).collect() })
    }

    pub(super) fn labels(&mut self, view: &[f64], kinds: &[LabelKind]) -> Answer<Vec<Label>> {
        let &[x, y, z, distance, heading, tilt, width, height] = view else {
            return Err(RequestError::Codec("a view has eight numbers".into()));
        };
        let (map, target, viewport) = (open(&self.map)?, DVec3::new(x, y, z), DVec2::new(width, height));
        let camera = Camera { target, distance, heading, tilt, viewport, ..Camera::default() };
        Ok(self.labels.get_or_insert_with(|| Labels::new(map)).place(map, &camera, kinds))
    }

    pub(super) fn with_outline<T>(&mut self, ask: impl FnOnce(&mut Outline, &Map) -> T) -> Answer<T> {
        let map = open(&self.map)?;
        Ok(ask(self.outline.get_or_insert_with(|| Outline::new(map)), map))
    }

    pub(super) fn edited(&self, edit: &Edit, host: &dyn Host) -> Answer<Option<Vec<FileContent>>> {
        let edited = self.map()?.edited(edit, read_map_files(host)?.0)?;
        Ok(edited.map(|files| files.into_iter().map(Into::into).collect()))
    }
}
