//! Implements the format interface for OpenDRIVE.

use std::sync::Arc;

use roadlens_format::{
    Capabilities, Checked, Cutter, Document, EditError, Editor, FileLayout, Format, FormatDescription, Header, Info,
    Lowered, MapFiles, PieceReader, Pieces, ReadContext, RecordFormat, Rewritten, RoadOutline, Task, Variant,
};
use roadlens_geo::Georeference;
use roadlens_network::Network;
use roadlens_source::{Findings, ReadError, Source, Span, TextPatch, Xml, XmlPiece, root_name};

use crate::{
    asam,
    cut::Cut,
    edit::{LANE_TYPES, OpenDriveEditor},
    lower::lower,
    model::Map,
    outline::outlines,
    read::read,
    rules,
};

const ROOT: &str = "OpenDRIVE";
const TEMPORARY_LANES: Variant = Variant { name: "temporaryLanes", label: "Temporary lanes" };

pub struct OpenDrive;

struct OpenDriveDocument {
    source: Arc<Source>,
    map: Map,
    /// Joining has left this much of each piece.
    pieces: Vec<Map>,
    georeference: Option<Georeference>,
}

impl Format for OpenDrive {
    fn description(&self) -> &'static FormatDescription {
        &FormatDescription {
            id: "opendrive",
            title: "OpenDRIVE",
            noun: "an OpenDRIVE map",
            files: FileLayout::Single { extensions: &["xodr", "xodrz"] },
            capabilities: Capabilities { can_edit: true, can_cut: true, has_roads: true, ..Capabilities::NONE },
            variants: &[TEMPORARY_LANES],
            opt_in_rules: &[rules::CURVATURE_JUMP.id],
            root: Some(ROOT),
            lane_types: LANE_TYPES,
            rules: &[rules::ALL, asam::ALL],
        }
    }

    fn piece_reader(&self, mut files: MapFiles, variants: &[String]) -> Result<Box<dyn PieceReader>, MapFiles> {
        let has_temporary_lanes = variants.iter().any(|name| name == TEMPORARY_LANES.name);
        Ok(Box::new(Pieces::new(Records { has_temporary_lanes }, files.files.pop().ok_or(files)?)))
    }
}

struct Records {
    has_temporary_lanes: bool,
}

fn other_root(text: &str) -> Option<String> {
    root_name(text).filter(|name| !name.eq_ignore_ascii_case(ROOT))
}

impl RecordFormat for Records {
    type Records = Map;
    type Document = OpenDriveDocument;

    const CUT_BEFORE: &[&str] = &["road", "junction"];

    fn description(&self) -> &'static FormatDescription {
        OpenDrive.description()
    }

    fn read(&self, piece: &XmlPiece, findings: &Findings, progress: &dyn Fn(f64)) -> Result<Map, ReadError> {
        if other_root(piece.text()).is_some() {
            return Err(ReadError::new("the root element is another"));
        }
        read(piece, &Xml::new(piece.source(), findings), self.has_temporary_lanes, progress)
    }

    fn explain(&self, error: ReadError, source: &Source, context: &ReadContext) -> ReadError {
        let error = other_root(source.text()).map_or(error, |root| why_no_map(&root, source, context));
        if error.rule == rules::MALFORMED { error.under(asam::WELL_FORMED) } else { error }
    }

    fn lane_count(map: &Map) -> usize {
        map.lane_count
    }

    fn outlines(map: &Map) -> Vec<RoadOutline> {
        map.roads.iter().flat_map(outlines).collect()
    }

    fn join(self, source: Source, mut pieces: Vec<Map>, findings: &Findings) -> Result<OpenDriveDocument, ReadError> {
        let mut map = Map::joined(&mut pieces);
        let xml = Xml::resumed(&source, findings, map.text.root);
        map.definition = map.read_definition(&xml);
        let georeference = map.georeference(&xml);
        drop(xml);
        Ok(OpenDriveDocument { source: source.into(), map, pieces, georeference })
    }

    fn shifted_records(document: &OpenDriveDocument, index: usize, span: Span, shift: i64) -> Map {
        document.map.shifted_piece(&document.pieces[index], span, shift)
    }
}

fn why_no_map(root: &str, source: &Source, context: &ReadContext) -> ReadError {
    let mut named_map = String::new();
    let outcome = Xml::new(source, context.findings).read(|element| {
        let mut files = element.children("LogicFile").filter(|_| element.is("RoadNetwork"));
        if let Some(path) = files.find_map(|file| file.text("filepath")) {
            named_map = format!(", {path}");
        }
        Ok(())
    });
    let cause = if root.eq_ignore_ascii_case("OpenSCENARIO") {
        format!("this is an OpenSCENARIO file, not a map; open the one that it plays on{named_map}")
    } else {
        let formats = context.formats.iter().map(|format| format.description());
        let roots: Vec<_> = formats.filter_map(|it| Some(format!("{} has <{}>", it.title, it.root?))).collect();
        format!("the root element is <{root}>, where {}", roots.join(" and "))
    };
    outcome.map_or_else(|malformed| malformed, |span| ReadError::at(source.place(span), cause).under(asam::ROOT))
}

impl Document for OpenDriveDocument {
    fn source(&self) -> &Arc<Source> {
        &self.source
    }

    fn lower(&self, findings: &Findings) -> Result<Lowered, ReadError> {
        let (map, network) = (&self.map, lower(&self.map, false, findings)?.network);
        let earth = if map.definition.is_some() { "whose header has a geoReference" } else { "not georeferenced" };
        let info = Info {
            name: map.name.clone(),
            revision: map.revision.clone(),
            undrawn: map.undrawn.clone().into_counts(),
            ..Info::new(OpenDrive.description().id, map.counts(), format!("As in the file, {earth}."))
        };
        let elements = [("", map.text.header), ("offset ", map.text.offset)];
        let header = Header {
            elements: elements.into_iter().filter_map(|(prefix, span)| Some((prefix, span?))).collect(),
            georeference: map.definition.clone(),
            has_facts_in_attributes: true,
            ..Header::default()
        };
        let variants = Vec::from_iter(map.offers_temporary_lanes.then_some(TEMPORARY_LANES));
        Ok(Lowered { variants, ..Lowered::new(network, info, header, self.georeference.clone()) })
    }

    fn check<'a>(&'a self, findings: &'a Findings) -> Option<Task<'a, Result<Checked, ReadError>>> {
        Some(Box::pin(async {
            let lowered = lower(&self.map, true, findings)?;
            lowered.check(&self.source, findings).await;
            let span = self.map.text.georeference.or(self.map.text.stray_georeference);
            Ok(Checked {
                network: lowered.network,
                explained: Vec::new(),
                georeference: self.georeference.clone().zip(span),
            })
        }))
    }

    fn edit(
        &self,
        network: &Network,
        change: &mut dyn FnMut(&mut dyn Editor) -> Result<(), EditError>,
    ) -> Result<TextPatch<'_>, EditError> {
        OpenDriveEditor::patch(&self.source, &self.map, network, change)
    }

    fn cut(&self, choose: &mut dyn FnMut(&mut dyn Cutter) -> Result<(), EditError>) -> Result<String, EditError> {
        let findings = Findings::default();
        let mut cut = Cut::new(&self.source, &findings)?;
        choose(&mut cut)?;
        Ok(cut.write())
    }

    fn rewrite(&self, given: Option<&Georeference>) -> Option<Result<Rewritten, EditError>> {
        let warnings =
            Vec::from_iter(given.map(|_| "An OpenDRIVE map keeps its own header, whatever the origin".into()));
        Some(Ok(Rewritten { text: TextPatch::new(&self.source).into_text(), warnings, projector: None }))
    }
}
