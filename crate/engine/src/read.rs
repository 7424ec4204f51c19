//! Tells the formats apart, and reads each into the same things.

use roadlens_geo::Georeference;
use roadlens_lanelet2::{Basis, MapFrame, Projector};
use roadlens_network::{LaneEnd, Look, Network};
use roadlens_opendrive::asam;
use roadlens_source::{Findings, ReadError, Source, Span, Tally, Xml, root_name, rules};

use crate::{
    Info, InputFile,
    input::{Inputs, stem_and_extension},
};

/// The fraction of reading at which the XML is done with.
const PARSED: f64 = 0.75;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Draw {
        has_temporary_lanes: bool,
    },
    /// Only what a first picture needs, which leaves the code of traffic rules unlinked.
    Sketch,
    /// The format's own checks are run as well, while its model is at hand.
    Check,
}

#[derive(Clone, Copy)]
pub enum Format {
    OpenDrive,
    Lanelet2(Basis),
    VectorMap,
}

pub struct Contents {
    pub format: Format,
    pub network: Network,
    pub georeference: Option<Georeference>,
    pub info: Info,
    /// The unlinked ends of which those checks have spoken.
    pub explained: Vec<LaneEnd>,
    pub header: Header,
}

/// What a file says of itself.
#[derive(Default)]
pub struct Header {
    /// Elements whose attributes do, each with a prefix for their names.
    pub elements: Vec<(&'static str, Span)>,
    pub georeference: Option<String>,
    /// Whether an item's facts are its element's attributes or its row's fields, which are read from the text when they are asked for.
    pub has_facts_in_attributes: bool,
}

pub fn read(
    inputs: Inputs,
    purpose: Purpose,
    source: &mut Source,
    findings: &Findings,
    progress: &dyn Fn(f64),
) -> Result<Contents, ReadError> {
    inputs.report_left_out(findings);
    let Inputs { mut documents, tables, projector, .. } = inputs;
    if let [first, second, ..] = &documents[..] {
        return Err(ReadError::new(format!("{} and {} are two maps; open one at a time", first.name, second.name)));
    }
    let Some(InputFile { name, bytes }) = documents.pop() else { return vector_map(tables, source, findings) };
    source.add(&name, bytes, findings);
    if is_lanelet2(source) {
        let projector = projector.map(|file| read_projector(&file)).transpose()?;
        return lanelet2(projector, purpose, source, findings, progress);
    }
    opendrive(purpose, source, findings, progress)
}

pub fn is_lanelet2(source: &Source) -> bool {
    root_name(source.text()).is_some_and(|name| name.eq_ignore_ascii_case("osm"))
}

pub fn lanelet2(
    projector: Option<Projector>,
    purpose: Purpose,
    source: &Source,
    findings: &Findings,
    progress: &dyn Fn(f64),
) -> Result<Contents, ReadError> {
    let map = roadlens_lanelet2::read(source, findings, &|fraction| progress(PARSED * fraction))?;
    let frame = MapFrame::choose(&map, projector, findings);
    let mut lowered = roadlens_lanelet2::lower(&map, &frame, findings);
    if purpose != Purpose::Sketch {
        lowered.resolve_rules();
    }
    let explained = if purpose == Purpose::Check { lowered.check(source, findings) } else { Vec::new() };
    let network = lowered.network;
    let mut undrawn = Tally::default();
    for object in network.objects.iter().filter(|object| matches!(object.look, Look::Unseen)) {
        let kind = Some(object.type_name.as_str()).filter(|name| !name.is_empty()).unwrap_or("untyped");
        undrawn.add(&format!("{kind} {}", object.namespace), 1);
    }
    let info = Info { undrawn: undrawn.into_counts(), ..Info::new("lanelet2", map.counts, frame.description) };
    let header = Header {
        elements: map.header.into_iter().map(|span| ("", span)).collect(),
        georeference: map.projection.map(|(definition, _)| definition).filter(|text| !text.is_empty()),
        has_facts_in_attributes: false,
    };
    let format = Format::Lanelet2(frame.basis);
    Ok(Contents { format, network, georeference: frame.georeference, info, explained, header })
}

pub fn opendrive(
    purpose: Purpose,
    source: &Source,
    findings: &Findings,
    progress: &dyn Fn(f64),
) -> Result<Contents, ReadError> {
    let xml = Xml::new(source, findings);
    let under_asam =
        |error: ReadError| if error.rule == rules::MALFORMED { error.under(asam::WELL_FORMED) } else { error };
    if let Some(root) = root_name(source.text()).filter(|name| !name.eq_ignore_ascii_case("OpenDRIVE")) {
        let (span, cause) = why_not_a_map(&xml, &root).map_err(under_asam)?;
        return Err(ReadError::at(source.place(span), cause).under(asam::ROOT));
    }
    let has_temporary_lanes = purpose == Purpose::Draw { has_temporary_lanes: true };
    let map = roadlens_opendrive::read(&xml, has_temporary_lanes, &|fraction| progress(PARSED * fraction))
        .map_err(under_asam)?;
    let georeference = if purpose == Purpose::Sketch { None } else { map.georeference(&xml) };
    let mut lowered = roadlens_opendrive::lower(&map, findings)?;
    if purpose != Purpose::Sketch {
        lowered.resolve_rules(findings);
    }
    if purpose == Purpose::Check {
        lowered.check(&xml, findings);
    }
    let network = lowered.network;
    let earth = if map.definition.is_some() { "whose header has a geoReference" } else { "with no place on Earth" };
    let info = Info::new("opendrive", map.counts, format!("As in the file, {earth}."));
    let info = Info {
        name: map.name,
        revision: map.revision,
        undrawn: map.undrawn.into_counts(),
        offers_temporary_lanes: map.offers_temporary_lanes,
        ..info
    };
    let elements = [("", map.text.header), ("offset ", map.text.offset)];
    let header = Header {
        elements: elements.into_iter().filter_map(|(prefix, span)| Some((prefix, span?))).collect(),
        georeference: map.definition,
        has_facts_in_attributes: true,
    };
    let (format, explained) = (Format::OpenDrive, Vec::new());
    Ok(Contents { format, network, georeference, info, explained, header })
}

/// With the span of its root.
fn why_not_a_map(xml: &Xml, root: &str) -> Result<(Span, String), ReadError> {
    let mut map = String::new();
    let span = xml.read(|element| {
        let files = element.children("LogicFile").filter(|_| element.is("RoadNetwork"));
        map = files
            .filter_map(|file| Some(format!(", {}", file.text("filepath")?)))
            .next()
            .unwrap_or(std::mem::take(&mut map));
        Ok(())
    })?;
    let cause = if root.eq_ignore_ascii_case("OpenSCENARIO") {
        format!("this is an OpenSCENARIO file, not a map; open the one that it plays on{map}")
    } else {
        format!("the root element is <{root}>, where OpenDRIVE has <OpenDRIVE> and Lanelet2 has <osm>")
    };
    Ok((span, cause))
}

fn read_projector(file: &InputFile) -> Result<Projector, ReadError> {
    let mut source = Source::default();
    source.add(&file.name, &file.bytes[..], &Findings::default());
    Projector::read(source.text()).map_err(|cause| ReadError::new(format!("{}: {cause}", file.name)))
}

fn vector_map(tables: Vec<InputFile>, source: &mut Source, findings: &Findings) -> Result<Contents, ReadError> {
    if tables.is_empty() {
        return Err(ReadError::new("there is no map: no .xodr, no .osm and no Vector Map tables"));
    }
    source.reserve(tables.iter().map(|file| file.bytes.len() + 1).sum());
    let add = |file: InputFile| (stem_and_extension(&file.name).0, source.add(&file.name, file.bytes, findings));
    let spans: Vec<_> = tables.into_iter().map(add).collect();
    let map = roadlens_vectormap::read(source, &spans, findings)?;
    let info = Info { undrawn: map.undrawn.into_counts(), ..Info::new("vectormap", map.counts, map.description) };
    Ok(Contents {
        format: Format::VectorMap,
        network: map.network,
        georeference: map.georeference,
        info,
        explained: Vec::new(),
        header: Header { has_facts_in_attributes: true, ..Header::default() },
    })
}
