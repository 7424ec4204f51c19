//! Tells the formats apart, and reads each into the same things.

use roadlens_earth::Georeference;
use roadlens_lanelet2::{Frame, Projector};
use roadlens_network::Network;
use roadlens_source::{Findings, ReadError, Source, Xml, root_name};

use crate::{
    Info, InputFile,
    input::{Inputs, stem_and_ending},
};

/// The shares of reading at which the XML has been parsed, and the roads have been read.
const STAGES: [f64; 2] = [0.55, 0.9];

pub struct Contents {
    pub network: Network,
    pub georeference: Option<Georeference>,
    pub info: Info,
}

pub fn read(
    inputs: Inputs,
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
    if root_name(source).is_some_and(|name| name.eq_ignore_ascii_case("osm")) {
        let map = roadlens_lanelet2::read(source, findings, &|share| progress(STAGES[0] * share))?;
        let frame = Frame::choose(&map, projector.map(|file| read_projector(&file)).transpose()?, findings);
        let network = roadlens_lanelet2::lower(&map, &frame, findings);
        let info = Info::new("lanelet2", map.counts, frame.description);
        return Ok(Contents { network, georeference: frame.georeference, info });
    }
    let xml = Xml::parse(source, findings)?;
    let root = xml.root();
    if !root.is("OpenDRIVE") {
        let cause =
            format!("the root element is <{}>, where OpenDRIVE has <OpenDRIVE> and Lanelet2 has <osm>", root.name());
        return Err(ReadError::at(source.place(root.span()), cause));
    }
    let map = roadlens_opendrive::read(root, &|share| progress(STAGES[0] + (STAGES[1] - STAGES[0]) * share))?;
    drop(xml);
    let network = roadlens_opendrive::lower(&map, findings);
    let earth =
        if map.georeference.is_some() { "placed on Earth by its geoReference" } else { "with no place on Earth" };
    let info = Info::new("opendrive", map.counts, format!("As in the file, {earth}."));
    Ok(Contents {
        network,
        georeference: map.georeference,
        info: Info { name: map.name, revision: map.revision, ..info },
    })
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
    let info = Info::new("vectormap", map.counts, map.description);
    Ok(Contents { network: map.network, georeference: map.georeference, info })
}
