use std::cell::OnceCell;

use roadlens_earth::Georeference;
use roadlens_network::{LaneIndex, Network, Router};
use roadlens_scene::{FeatureId, Tile};
use roadlens_source::{Findings, ReadError, Severity, Source};

use crate::{
    Heights, Info, InputFile,
    input::Inputs,
    read::{Contents, Purpose, read},
    terrain,
};

pub struct Map {
    pub(crate) source: Source,
    pub(crate) network: Network,
    pub(crate) georeference: Option<Georeference>,
    info: Info,
    /// A sentence on the errors that reading met, if any.
    pub damage: Option<String>,
    /// These are built on first use, since the first picture needs neither.
    index: OnceCell<LaneIndex>,
    router: OnceCell<Router>,
}

impl Map {
    /// One map, with whatever belongs to it. `progress` is told the share that has been read.
    pub fn open(files: Vec<InputFile>, heights: Heights, progress: &dyn Fn(f64)) -> Result<Self, ReadError> {
        let (mut source, findings) = (Source::default(), Findings::default());
        let mut inputs = Inputs::sort(files)?;
        let elevation = inputs.elevation.take();
        let Contents { mut network, georeference, mut info, .. } =
            read(inputs, Purpose::Draw, &mut source, &findings, progress)?;
        info.counts.insert("lanes", network.lanes.len());
        let add_terrain = |InputFile { name, bytes }| {
            let outcome = terrain::add(&mut network, georeference.as_ref(), &bytes, heights);
            let outcome = outcome.map_err(|cause| format!("{name} is not used: {cause}"));
            // Unless the map was to be laid on it, the map is as good without it.
            if heights == Heights::Own { Ok(outcome.unwrap_or_else(|refusal| refusal + ".")) } else { outcome }
        };
        info.terrain = elevation.map(add_terrain).transpose().map_err(ReadError::new)?;
        let (index, router) = Default::default();
        let damage = damage(findings, &source);
        Ok(Self { source, network, georeference, info, damage, index, router })
    }

    pub fn info(&self) -> &Info {
        &self.info
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    pub(crate) fn index(&self) -> &LaneIndex {
        self.index.get_or_init(|| LaneIndex::new(&self.network))
    }

    pub(crate) fn router(&self) -> &Router {
        self.router.get_or_init(|| Router::new(&self.network))
    }

    /// What to draw to highlight the item with a name.
    pub fn highlight(&self, name: &str) -> Option<(FeatureId, Tile)> {
        Some(roadlens_mesh::highlight_tile(&self.network, self.network.find_item(name)?))
    }

    pub fn arrows(&self) -> Tile {
        roadlens_mesh::arrows_tile(&self.network)
    }
}

fn damage(findings: Findings, source: &Source) -> Option<String> {
    let mut errors = findings.into_sorted().into_iter().filter(|finding| finding.severity == Severity::Error);
    let first = errors.next()?;
    let file = source.file_name(first.site.span).map(|name| format!("{name}, ")).unwrap_or_default();
    let more = first.unlisted + errors.map(|error| 1 + error.unlisted).sum::<usize>();
    let more = if more > 0 { format!(" (and {more} more)") } else { String::new() };
    Some(format!("{file}line {}: {}{more}", source.place(first.site.span).line, first.message))
}
