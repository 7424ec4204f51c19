//! Implements the format interface for Lanelet2.

use std::sync::Arc;

use roadlens_format::{
    Capabilities, Checked, Cutter, Document, EditError, Editor, FileLayout, Format, FormatDescription, Header, Info,
    InputFile, Lowered, MapFiles, PieceReader, Pieces, RecordFormat, Rewritten, Task, yield_now,
};
use roadlens_geo::Georeference;
use roadlens_network::{Look, Network, SnapshotError, encode_snapshot};
use roadlens_source::{Findings, NameCounts, ReadError, Source, Span, TextPatch, XmlPiece};

use crate::{
    Map, MapFrame, NOT_GEOREFERENCED, Projector,
    cut::Cut,
    edit::{LANE_TYPES, LaneletEditor},
    link::link,
    lower,
    records::PackedRecords,
    rules,
    write::localised,
};

pub struct Lanelet2;

self_cell::self_cell! {
    /// The model borrows its ids and tags from the records.
    struct Parsed {
        owner: Vec<PackedRecords>,
        #[covariant]
        dependent: Map,
    }
}

struct LaneletDocument {
    source: Arc<Source>,
    parsed: Parsed,
    frame: MapFrame,
}

impl Format for Lanelet2 {
    fn description(&self) -> &'static FormatDescription {
        &FormatDescription {
            id: "lanelet2",
            title: "Lanelet2",
            noun: "a Lanelet2 map",
            files: FileLayout::Single { extensions: &["osm"] },
            capabilities: Capabilities {
                can_edit: true,
                can_edit_tags: true,
                can_move_points: true,
                can_attach_lights: true,
                can_cut: true,
                has_roads: false,
                takes_projector: true,
            },
            variants: &[],
            opt_in_rules: &[],
            root: Some("osm"),
            lane_types: LANE_TYPES,
            rules: &[rules::ALL],
        }
    }

    fn piece_reader(&self, mut files: MapFiles, _: &[String]) -> Result<Box<dyn PieceReader>, MapFiles> {
        let Some(file) = files.files.pop() else { return Err(files) };
        Ok(Box::new(Pieces::new(Records { projector: files.projector }, file)))
    }
}

struct Records {
    projector: Option<InputFile>,
}

impl RecordFormat for Records {
    type Records = PackedRecords;
    type Document = LaneletDocument;

    const CUT_BEFORE: &[&str] = &["node", "way", "relation"];

    fn description(&self) -> &'static FormatDescription {
        Lanelet2.description()
    }

    fn read(&self, piece: &XmlPiece, findings: &Findings, progress: &dyn Fn(f64)) -> Result<PackedRecords, ReadError> {
        PackedRecords::read(piece, findings, progress)
    }

    fn join(
        self,
        source: Source,
        pieces: Vec<PackedRecords>,
        findings: &Findings,
    ) -> Result<LaneletDocument, ReadError> {
        let projector = self.projector.map(read_projector).transpose()?;
        let parsed = Parsed::try_new(pieces, |pieces| link(&source, pieces, findings))?;
        let frame = MapFrame::choose(parsed.borrow_dependent(), projector, findings);
        Ok(LaneletDocument { source: source.into(), parsed, frame })
    }

    fn shifted_records(document: &LaneletDocument, index: usize, _: Span, shift: i64) -> PackedRecords {
        document.parsed.borrow_owner()[index].shifted(shift)
    }
}

fn read_projector(file: InputFile) -> Result<Projector, ReadError> {
    let mut source = Source::default();
    source.add(&file.name, file.bytes, &Findings::default());
    Projector::read(source.text()).map_err(|cause| ReadError::new(format!("{}: {cause}", file.name)))
}

fn undrawn(network: &Network) -> NameCounts {
    let mut undrawn = NameCounts::default();
    for object in network.objects.iter().filter(|object| matches!(object.look, Look::Unseen)) {
        let type_name = Some(object.type_name.as_str()).filter(|name| !name.is_empty()).unwrap_or("untyped");
        undrawn.add(&format!("{type_name} {}", object.kind.name()), 1);
    }
    undrawn
}

impl LaneletDocument {
    fn map(&self) -> &Map<'_> {
        self.parsed.borrow_dependent()
    }
}

impl Document for LaneletDocument {
    fn source(&self) -> &Arc<Source> {
        &self.source
    }

    fn lower(&self, findings: &Findings) -> Result<Lowered, ReadError> {
        let (map, frame) = (self.map(), &self.frame);
        let network = lower(map, frame, findings).network;
        let info = Info {
            undrawn: undrawn(&network).into_counts(),
            ..Info::new(Lanelet2.description().id, map.counts.clone(), frame.description.clone())
        };
        let header = Header {
            elements: map.header.iter().map(|span| ("", *span)).collect(),
            georeference: map.projection.clone().map(|(definition, _)| definition).filter(|text| !text.is_empty()),
            ..Header::default()
        };
        Ok(Lowered {
            ros_georeference: frame.basis.autoware_georeference(),
            is_frame_arbitrary: frame.basis.origin.is_some(),
            why_no_projector: (!frame.basis.has_projector()).then_some("its origin is far from the map's nodes"),
            ..Lowered::new(network, info, header, frame.georeference.clone())
        })
    }

    fn check<'a>(&'a self, findings: &'a Findings) -> Option<Task<'a, Result<Checked, ReadError>>> {
        Some(Box::pin(async {
            let lowered = lower(self.map(), &self.frame, findings);
            yield_now().await;
            let explained = lowered.check(self.source(), findings);
            yield_now().await;
            let span = self.map().projection.as_ref().map_or(self.map().header[0], |(_, span)| *span);
            let georeference = self.frame.georeference.clone().map(|georeference| (georeference, span));
            Ok(Checked { network: lowered.network, explained, georeference })
        }))
    }

    fn profile_input(&self) -> Result<Vec<u8>, SnapshotError> {
        encode_snapshot(&lower(self.map(), &self.frame, &Findings::default()).primitives())
    }

    fn edit(
        &self,
        _: &Network,
        change: &mut dyn FnMut(&mut dyn Editor) -> Result<(), EditError>,
    ) -> Result<TextPatch<'_>, EditError> {
        LaneletEditor::patch(self.source(), self.map(), &self.frame, change)
    }

    fn cut(&self, choose: &mut dyn FnMut(&mut dyn Cutter) -> Result<(), EditError>) -> Result<String, EditError> {
        let mut cut = Cut::new(self.source(), self.map(), self.frame.basis, self.frame.georeference.as_ref());
        choose(&mut cut)?;
        Ok(cut.write())
    }

    fn rewrite(&self, given: Option<&Georeference>) -> Option<Result<Rewritten, EditError>> {
        Some(localised(self.source(), self.map(), &self.frame, given).map(|localised| {
            let ((text, stale), projector) = (localised.text(), localised.frame.projector);
            let is_placed = given.is_some() || self.frame.georeference.is_some();
            let warnings = [
                (!is_placed).then(|| NOT_GEOREFERENCED.into()),
                (stale > 0).then(|| {
                    format!(
                        "{stale} nodes keep a local_x and local_y that the projector, {projector}, does not give them"
                    )
                }),
            ];
            Rewritten { text, warnings: warnings.into_iter().flatten().collect(), projector: Some(projector.to_yaml()) }
        }))
    }
}
