use std::cell::OnceCell;

use roadlens_geo::Georeference;
use roadlens_mesh::ObjectIndex;
use roadlens_network::{LaneIndex, Network, Router};
use roadlens_scene::{FeatureId, Tile};
use roadlens_source::{Findings, ReadError, Severity, Source};

use crate::{
    Heights, Info, InputFile,
    input::{IS_FULL, Inputs},
    read::{Contents, Format, Header, Purpose, read},
    shown::Shown,
    terrain,
};

/// How a map is to be opened.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub heights: Heights,
    /// Whether an OpenDRIVE map's temporary lanes are laid over its permanent ones.
    pub has_temporary_lanes: bool,
}

impl From<Heights> for Options {
    fn from(heights: Heights) -> Self {
        Self { heights, has_temporary_lanes: false }
    }
}

pub struct Map {
    pub(crate) source: Source,
    pub(crate) format: Format,
    pub(crate) network: Network,
    pub(crate) georeference: Option<Georeference>,
    pub(crate) header: Header,
    info: Info,
    /// A sentence on the errors that reading met, if any.
    pub damage: Option<String>,
    /// These are built on first use, since the first picture needs none.
    index: OnceCell<LaneIndex>,
    router: OnceCell<Router>,
    objects: OnceCell<ObjectIndex>,
    pub(crate) shown: Shown,
}

impl Map {
    /// One map, with whatever belongs to it. `progress` is told the fraction that has been read.
    pub fn open(files: Vec<InputFile>, options: impl Into<Options>, progress: &dyn Fn(f64)) -> Result<Self, ReadError> {
        let Options { heights, has_temporary_lanes } = options.into();
        let (mut source, findings) = (Source::default(), Findings::default());
        let mut inputs = Inputs::sort(files)?;
        let sidecar = inputs.take_sidecar();
        let elevation = inputs.elevation.take().filter(|_| IS_FULL);
        let left_out: Vec<_> = inputs.left_out.iter().map(|(_, cause)| format!("{cause}. It is left out.")).collect();
        let projector = inputs.projector.as_ref().map(|file| file.name.clone());
        let Contents { format, mut network, georeference, mut info, header, .. } =
            read(inputs, Purpose::Draw { has_temporary_lanes }, &mut source, &findings, progress)?;
        info.counts.insert("lanes", network.lanes.len());
        info.unused_files = left_out;
        info.unused_files
            .extend(projector.and_then(|name| Some(format!("{name} is not used: {}.", why_no_projector(format)?))));
        let add_terrain = |InputFile { name, bytes }| {
            let outcome = terrain::add(&mut network, georeference.as_ref(), &bytes, sidecar.as_deref(), heights);
            let outcome = outcome.map_err(|cause| format!("{name} is not used: {cause}"));
            // Unless the map was to be laid on it, the map is as good without it.
            if heights == Heights::Own { Ok(outcome.unwrap_or_else(|refusal| refusal + ".")) } else { outcome }
        };
        info.terrain = elevation.map(add_terrain).transpose().map_err(ReadError::new)?;
        info.unused_files.extend(info.terrain.clone().filter(|_| network.terrain.is_none()));
        let (index, router, objects, shown) = Default::default();
        let damage = damage(findings, &source);
        Ok(Self { source, format, network, georeference, header, info, damage, index, router, objects, shown })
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

    pub(crate) fn objects(&self) -> &ObjectIndex {
        self.objects.get_or_init(|| ObjectIndex::new(&self.network))
    }

    /// What to draw to highlight the item with a name.
    pub fn highlight(&self, name: &str) -> Option<(FeatureId, Tile)> {
        Some(roadlens_mesh::highlight_tile(&self.network, self.network.find_item(name)?))
    }
}

fn why_no_projector(format: Format) -> Option<&'static str> {
    match format {
        Format::Lanelet2(basis) => (!basis.has_projector()).then_some("its origin is far from the map's nodes"),
        _ => Some("only a Lanelet2 map takes a projector file"),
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
