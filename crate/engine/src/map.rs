//! An open map.

use std::{
    ops::{Deref, DerefMut},
    sync::{Arc, Mutex},
};

use roadlens_edit::Editing;
use roadlens_format::{FormatDescription, Info, InputFile, Lowered, Variant};
use roadlens_geo::Georeference;
use roadlens_input::{Inputs, why_passed_over};
use roadlens_network::{IndexedNetwork, Network};
use roadlens_query::Queries;
use roadlens_source::{Findings, ReadError, Severity, Source};
use roadlens_terrain::{Heights, add_terrain};

use crate::{
    FORMATS, MapSnapshot,
    elevation::Elevation,
    reading::{Parsed, Reading},
};

/// This fraction of opening a map is parsing.
const PARSING: f64 = 0.75;

#[derive(Clone, Debug)]
pub struct Options {
    pub heights: Heights,
    /// These are the names of the variants to turn on. Those that the map does not offer are passed over.
    pub variants: Vec<String>,
}

impl From<Heights> for Options {
    fn from(heights: Heights) -> Self {
        Self { heights, variants: Vec::new() }
    }
}

/// Checks start from what has been found so far.
#[derive(Clone)]
pub(crate) struct FindingsSoFar {
    pub after_reading: Findings,
    pub after_lowering: Findings,
}

/// It dereferences to its [`Queries`].
pub struct Map {
    pub(crate) format: &'static FormatDescription,
    pub(crate) parsed: Parsed,
    pub(crate) shared: MapSnapshot,
    pub(crate) findings: Mutex<FindingsSoFar>,
    queries: Queries,
    info: Info,
    pub variants: Vec<Variant>,
    /// Each sentence tells of a file beside the map that is not used.
    pub unused_files: Vec<String>,
    /// This sentence tells of the errors that reading met, if any.
    pub damage: Option<String>,
}

impl Deref for Map {
    type Target = Queries;

    fn deref(&self) -> &Queries {
        &self.queries
    }
}

impl DerefMut for Map {
    fn deref_mut(&mut self) -> &mut Queries {
        &mut self.queries
    }
}

impl Map {
    /// Opens one map, with whatever belongs to it. `progress` is told the fraction that has been read.
    pub fn open(files: Vec<InputFile>, options: impl Into<Options>, progress: &dyn Fn(f64)) -> Result<Self, ReadError> {
        let mut inputs = Inputs::sort(files, FORMATS)?;
        let elevation = inputs.take_elevation().map(Elevation::decode);
        let Options { heights, variants } = options.into();
        Self::read(Reading::start(inputs, variants)?, elevation, heights, progress)
    }

    pub(crate) fn read(
        mut reading: Reading,
        elevation: Option<Elevation>,
        heights: Heights,
        progress: &dyn Fn(f64),
    ) -> Result<Self, ReadError> {
        let (format, projector) = (reading.format.description(), reading.projector_name.take());
        let mut unused_files = std::mem::take(&mut reading.left_out);
        let (parsed, findings) = reading.finish(&|fraction| progress(PARSING * fraction))?;
        let (document, after_reading) = (&parsed.document, findings.clone());
        let Lowered {
            mut network,
            mut info,
            header,
            georeference,
            ros_georeference,
            is_frame_arbitrary,
            variants,
            why_no_projector,
        } = document.lower(&findings)?;
        info.counts.insert("lanes", network.lanes.len());
        unused_files.extend(projector.and_then(|name| match format.capabilities.takes_projector {
            true => Some(format!("{name} is not used: {}.", why_no_projector?)),
            false => why_passed_over(&name, format, FORMATS),
        }));
        let add = |elevation| add_elevation(&mut network, georeference.as_ref(), elevation, heights);
        info.terrain = elevation.map(add).transpose()?;
        unused_files.extend(info.terrain.clone().filter(|_| network.terrain.is_none()));
        let network = Arc::new(IndexedNetwork::from(network));
        Ok(Self {
            format,
            queries: Queries::new(network.clone(), document.source().clone(), georeference.clone(), header),
            shared: MapSnapshot {
                network,
                name: info.name.clone(),
                georeference,
                ros_georeference,
                is_frame_arbitrary,
            },
            damage: damage(findings.clone(), document.source()),
            findings: FindingsSoFar { after_reading, after_lowering: findings }.into(),
            parsed,
            info,
            variants,
            unused_files,
        })
    }

    pub fn format(&self) -> &'static FormatDescription {
        self.format
    }

    pub fn info(&self) -> &Info {
        &self.info
    }

    pub fn snapshot(&self) -> &MapSnapshot {
        &self.shared
    }

    pub fn editing(&self) -> Editing<'_> {
        Editing { format: self.format, document: &*self.parsed.document, network: self.network() }
    }
}

/// Gives a sentence on what was done with the elevation model.
fn add_elevation(
    network: &mut Network,
    georeference: Option<&Georeference>,
    Elevation { name, model }: Elevation,
    heights: Heights,
) -> Result<String, ReadError> {
    let cause = match model.map(|model| add_terrain(network, georeference, &model, heights)) {
        Ok(Ok(done)) => return Ok(done),
        Ok(Err(error)) => error.to_string(),
        Err(error) => error.to_string(),
    };
    let refusal = format!("{name} is not used: {cause}");
    // Unless the map was to be draped on it, the map is as good without it.
    if heights == Heights::Own { Ok(refusal + ".") } else { Err(ReadError::new(refusal)) }
}

fn damage(findings: Findings, source: &Source) -> Option<String> {
    let mut errors = findings.into_sorted().into_iter().filter(|finding| finding.severity == Severity::Error);
    let first = errors.next()?;
    let file = source.file_name(first.site.span).map(|name| format!("{name}, ")).unwrap_or_default();
    let more = first.unlisted + errors.map(|error| 1 + error.unlisted).sum::<usize>();
    let more = if more > 0 { format!(" (and {more} more)") } else { String::new() };
    Some(format!("{file}line {}: {}{more}", source.place(first.site.span).line, first.message))
}
