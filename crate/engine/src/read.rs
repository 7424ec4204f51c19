//! Tells the formats apart, and reads each into the same things.

use roadlens_earth::Georeference;
use roadlens_lanelet2::{Frame, Projector};
use roadlens_network::{LaneEnd, Look, Network};
use roadlens_opendrive::asam;
use roadlens_source::{Element, Findings, ReadError, Source, Tally, Xml, root_name, rules};

use crate::{
    Info, InputFile,
    input::{Inputs, stem_and_ending},
};

/// The shares of reading at which the XML has been parsed, and the roads have been read.
const STAGES: [f64; 2] = [0.55, 0.9];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Draw {
        has_temporary_lanes: bool,
    },
    /// The format's own checks are run as well, while its model is at hand.
    Check,
}

pub struct Contents {
    pub network: Network,
    pub georeference: Option<Georeference>,
    pub info: Info,
    /// The unlinked ends of which those checks have spoken.
    pub explained: Vec<LaneEnd>,
}

pub fn read(
    inputs: Inputs,
    purpose: Purpose,
    source: &mut Source,
    findings: &Findings,
    progress: &dyn Fn(f64),
) -> Result<Contents, ReadError> {
    let Inputs { mut documents, tables, projector, .. } = inputs;
    if let [first, second, ..] = &documents[..] {
        return Err(ReadError::new(format!("{} and {} are two maps; open one at a time", first.name, second.name)));
    }
    let Some(InputFile { name, bytes }) = documents.pop() else { return vector_map(&tables, source, findings) };
    source.add(&name, &bytes, findings);
    drop(bytes);
    if root_name(source.text()).is_some_and(|name| name.eq_ignore_ascii_case("osm")) {
        return lanelet2(projector, purpose, source, findings, progress);
    }
    opendrive(purpose, source, findings, progress)
}

fn lanelet2(
    projector: Option<InputFile>,
    purpose: Purpose,
    source: &Source,
    findings: &Findings,
    progress: &dyn Fn(f64),
) -> Result<Contents, ReadError> {
    let map = roadlens_lanelet2::read(source, findings, &|share| progress(STAGES[0] * share))?;
    let frame = Frame::choose(&map, projector.map(|file| read_projector(&file)).transpose()?, findings);
    let lowered = roadlens_lanelet2::lower(&map, &frame, findings);
    let explained = if purpose == Purpose::Check { lowered.check(findings) } else { Vec::new() };
    let network = lowered.network;
    let mut undrawn = Tally::default();
    for fixture in network.fixtures.iter().filter(|fixture| matches!(fixture.look, Look::Unseen)) {
        let kind = Some(fixture.type_name.as_str()).filter(|name| !name.is_empty()).unwrap_or("untyped");
        undrawn.add(&format!("{kind} {}", fixture.namespace), 1);
    }
    let info = Info { undrawn: undrawn.into_counts(), ..Info::new("lanelet2", map.counts, frame.description) };
    Ok(Contents { network, georeference: frame.georeference, info, explained })
}

fn opendrive(
    purpose: Purpose,
    source: &Source,
    findings: &Findings,
    progress: &dyn Fn(f64),
) -> Result<Contents, ReadError> {
    let xml = Xml::parse(source, findings)
        .map_err(|error| if error.rule == rules::MALFORMED { error.under(asam::WELL_FORMED) } else { error })?;
    let root = xml.root();
    if !root.is("OpenDRIVE") {
        return Err(ReadError::at(source.place(root.span()), why_not_a_map(root)).under(asam::ROOT));
    }
    let map = roadlens_opendrive::read(root, purpose == Purpose::Draw { has_temporary_lanes: true }, &|share| {
        progress(STAGES[0] + (STAGES[1] - STAGES[0]) * share)
    })?;
    // The tree is several times the size of the file.
    let xml = Some(xml).filter(|_| purpose == Purpose::Check);
    let lowered = roadlens_opendrive::lower(&map, findings)?;
    if let Some(xml) = xml {
        lowered.check(xml.root(), findings);
    }
    let network = lowered.network;
    let earth =
        if map.georeference.is_some() { "placed on Earth by its geoReference" } else { "with no place on Earth" };
    let info = Info::new("opendrive", map.counts, format!("As in the file, {earth}."));
    let info = Info {
        name: map.name,
        revision: map.revision,
        undrawn: map.undrawn.into_counts(),
        offers_temporary_lanes: map.offers_temporary_lanes,
        ..info
    };
    Ok(Contents { network, georeference: map.georeference, info, explained: Vec::new() })
}

fn why_not_a_map(root: Element) -> String {
    if !root.is("OpenSCENARIO") {
        return format!(
            "the root element is <{}>, where OpenDRIVE has <OpenDRIVE> and Lanelet2 has <osm>",
            root.name()
        );
    }
    let map = root.grandchildren("RoadNetwork", "LogicFile").find_map(|file| file.text("filepath"));
    format!(
        "this is an OpenSCENARIO file, not a map; open the one that it plays on{}",
        map.map(|path| format!(", {path}")).unwrap_or_default()
    )
}

fn read_projector(file: &InputFile) -> Result<Projector, ReadError> {
    let mut source = Source::default();
    source.add(&file.name, &file.bytes, &Findings::default());
    Projector::read(source.text()).map_err(|cause| ReadError::new(format!("{}: {cause}", file.name)))
}

fn vector_map(tables: &[InputFile], source: &mut Source, findings: &Findings) -> Result<Contents, ReadError> {
    if tables.is_empty() {
        return Err(ReadError::new("there is no map: no .xodr, no .osm and no Vector Map tables"));
    }
    let add = |file: &InputFile| (stem_and_ending(&file.name).0, source.add(&file.name, &file.bytes, findings));
    let spans: Vec<_> = tables.iter().map(add).collect();
    let map = roadlens_vectormap::read(source, &spans, findings)?;
    let info = Info { undrawn: map.undrawn.into_counts(), ..Info::new("vectormap", map.counts, map.description) };
    Ok(Contents { network: map.network, georeference: map.georeference, info, explained: Vec::new() })
}
