//! Implements the format interface for Apollo.

use std::sync::Arc;

use glam::DVec2;
use roadlens_format::{
    Capabilities, Checked, Cutter, Document, EditError, FileLayout, Format, FormatDescription, Header, Info, InputFile,
    Lowered, MapFiles, ReadContext, Task, yield_now,
};
use roadlens_geo::{Georeference, Projection};
use roadlens_source::{Findings, ReadError, Source};

use crate::{
    cut::Cut,
    dialect,
    encoding::{DERIVED_STEMS, Encoding, MAIN_STEM},
    lower::lower,
    model::{Kind, Map},
    protobuf::{binary, records},
    rules,
};

const COUNTED: [(&str, Kind); 10] = [
    ("lanes", Kind::Lane),
    ("roads", Kind::Road),
    ("junctions", Kind::Junction),
    ("signals", Kind::Signal),
    ("stop_signs", Kind::StopSign),
    ("yield_signs", Kind::Yield),
    ("crosswalks", Kind::Crosswalk),
    ("parking_spaces", Kind::ParkingSpace),
    ("speed_bumps", Kind::SpeedBump),
    ("overlaps", Kind::Overlap),
];

pub struct Apollo;

struct ApolloDocument {
    source: Arc<Source>,
    map: Map,
    georeference: Option<Georeference>,
}

impl Format for Apollo {
    fn description(&self) -> &'static FormatDescription {
        &FormatDescription {
            id: "apollo",
            title: "Apollo",
            noun: "an Apollo map",
            files: FileLayout::Named {
                main_stem: MAIN_STEM,
                derived_stems: DERIVED_STEMS,
                extensions: &["bin", "xml", "txt"],
            },
            capabilities: Capabilities { can_cut: true, ..Capabilities::NONE },
            variants: &[],
            opt_in_rules: &[],
            root: None,
            lane_types: &[],
            rules: &[rules::ALL],
        }
    }

    fn recognises(&self, file: &InputFile) -> bool {
        Encoding::of(file).is_some()
    }

    fn read(&self, mut files: MapFiles, context: &ReadContext) -> Result<Box<dyn Document>, ReadError> {
        let file = files.files.pop().ok_or_else(|| ReadError::new("there is no file"))?;
        let (encoding, &ReadContext { findings, progress, .. }) = (Encoding::of(&file), context);
        if encoding == Some(Encoding::RoutingGraph) {
            return Err(ReadError::new("this is Apollo's routing_map, a graph with no lane shapes; open its base_map"));
        }
        let (InputFile { name, mut bytes, .. }, mut map) = (file.whole()?, Map::default());
        if encoding == Some(Encoding::Binary) {
            bytes = binary::to_text(&bytes, &mut map.unread, findings)?.into_bytes();
        }
        let mut source = Source::default();
        source.add(&name, bytes, findings);
        let read = if encoding == Some(Encoding::Dialect) { dialect::read } else { records::read };
        read(&mut map, &source, findings, progress)?;
        if map.header.is_none() && map.elements.is_empty() {
            return Err(ReadError::new("it has no header and no element of an Apollo map"));
        }
        let map = map.resolve(findings)?;
        Ok(Box::new(ApolloDocument { georeference: georeference(&map, findings), source: source.into(), map }))
    }
}

fn georeference(map: &Map, findings: &Findings) -> Option<Georeference> {
    let definition = map.projection.as_deref().filter(|text| !text.trim().is_empty())?;
    let point = map.elements.iter().find_map(|element| element.lane.as_ref()?.centre.first());
    let cause = match Projection::planar(definition).map(|it| Georeference::shifted(it, DVec2::ZERO)) {
        Ok(own) if point.is_none_or(|point| own.covers(point.truncate())) => return Some(own),
        Ok(_) => "the lanes lie outside what it covers".into(),
        Err(cause) => cause.to_string(),
    };
    let message = format!("the header's projection is not used: {cause}");
    findings.warning(map.header.unwrap_or_default(), rules::GEOREFERENCE, message);
    None
}

impl Document for ApolloDocument {
    fn source(&self) -> &Arc<Source> {
        &self.source
    }

    fn lower(&self, findings: &Findings) -> Result<Lowered, ReadError> {
        let (map, network) = (&self.map, lower(&self.map, findings).network);
        let coordinates = match (map.root, &self.georeference) {
            (Some(_), _) => "Projected into the map's UTM zone, as Apollo does.",
            (None, Some(_)) => "As in the file, whose header has a projection.",
            (None, None) => "As in the file, not georeferenced.",
        };
        let mut undrawn = map.unread.clone();
        for element in map.elements.iter().filter(|it| matches!(it.kind, Kind::Area | Kind::PncJunction | Kind::Rsu)) {
            let is_object = map.root.is_some() && element.kind == Kind::Area;
            undrawn
                .add(&if is_object { format!("{} object", element.type_name) } else { element.kind.name().into() }, 1);
        }
        let tag =
            |names: [&str; 2]| map.header_tags.iter().find(|(key, _)| names.contains(&key.as_str())).map(|it| &it.1);
        let revision = tag(["rev_major", "revMajor"]).zip(tag(["rev_minor", "revMinor"]));
        let counts = COUNTED.iter().map(|(name, kind)| (*name, map.count(*kind))).collect();
        let info = Info {
            name: tag(["district", "name"]).filter(|name| *name != "0").cloned().unwrap_or_default(),
            revision: revision.map(|(major, minor)| format!("{major}.{minor}")),
            undrawn: undrawn.into_counts(),
            ..Info::new(Apollo.description().id, counts, coordinates.into())
        };
        let header =
            Header { tags: map.header_tags.clone(), georeference: map.projection.clone(), ..Header::default() };
        Ok(Lowered::new(network, info, header, self.georeference.clone()))
    }

    fn check<'a>(&'a self, findings: &'a Findings) -> Option<Task<'a, Result<Checked, ReadError>>> {
        Some(Box::pin(async {
            let lowered = lower(&self.map, findings);
            yield_now().await;
            let explained = lowered.check(findings);
            let georeference = self.georeference.clone().map(|it| (it, self.map.header.unwrap_or_default()));
            Ok(Checked { network: lowered.network, explained, georeference })
        }))
    }

    fn cut(&self, choose: &mut dyn FnMut(&mut dyn Cutter) -> Result<(), EditError>) -> Result<String, EditError> {
        let mut cut = Cut::new(&self.map);
        choose(&mut cut)?;
        Ok(cut.write(&self.source))
    }
}
