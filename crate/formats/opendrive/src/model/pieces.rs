//! Joins the models of a file's pieces, and takes a piece out again.

use std::{mem::take, sync::Arc};

use roadlens_geometry::Piecewise;
use roadlens_network::{ReferenceLine, RuleSource, Ruling};
use roadlens_source::Span;

use super::{Connection, Contents, Junction, Lane, Map, Object, Road, RoadMark};

impl Map {
    /// The first piece has the header. Each piece is left without its roads, junctions, controllers and platforms.
    pub fn joined(pieces: &mut [Self]) -> Self {
        let Self { name, revision, text, regulations, .. } = &pieces[0];
        let mut map = Self {
            name: name.clone(),
            revision: revision.clone(),
            text: Contents { roads: Vec::new(), junctions: Vec::new(), others: Vec::new(), ..*text },
            regulations: regulations.clone(),
            roads: Vec::with_capacity(pieces.iter().map(|piece| piece.roads.len()).sum()),
            ..Self::default()
        };
        for piece in pieces {
            map.text.stray_georeference = map.text.stray_georeference.or(piece.text.stray_georeference);
            map.text.roads.extend(&piece.text.roads);
            map.text.junctions.extend(&piece.text.junctions);
            map.text.others.extend(&piece.text.others);
            map.lane_count += piece.lane_count;
            map.signal_count += piece.signal_count;
            map.object_count += piece.object_count;
            map.undrawn.append(&piece.undrawn);
            map.offers_temporary_lanes |= piece.offers_temporary_lanes;
            map.roads.extend(take(&mut piece.roads));
            map.junctions.extend(take(&mut piece.junctions));
            map.controllers.extend(take(&mut piece.controllers));
            map.platforms.extend(take(&mut piece.platforms));
        }
        map
    }

    /// Gives the piece at a span, as it would be read `shift` bytes further on. `rest` is what joining has left of it.
    pub fn shifted_piece(&self, rest: &Self, span: Span, shift: i64) -> Self {
        let mut piece = Self {
            roads: within(&self.roads, span, |road| road.span),
            junctions: within(&self.junctions, span, |junction| junction.span),
            controllers: within(&self.controllers, span, |controller| controller.span),
            platforms: within(&self.platforms, span, |platform| platform.span),
            ..rest.clone()
        };
        Shift(shift).map(&mut piece);
        piece
    }
}

fn within<T: Clone>(records: &[T], outer: Span, span: fn(&T) -> Span) -> Vec<T> {
    let before = |offset| records.partition_point(|record| span(record).start < offset);
    records[before(outer.start)..before(outer.end)].to_vec()
}

/// Lowering may give a line a floor, which must not reach another version of the map.
fn unshare(line: &mut Arc<ReferenceLine>) {
    Arc::make_mut(line).floor.take();
}

/// Moves every span of a copied record by some bytes.
#[derive(Clone, Copy)]
struct Shift(i64);

impl Shift {
    fn span(self, span: &mut Span) {
        *span = span.shifted(self.0);
    }

    /// The header is left out, since it is in the first piece, which never moves.
    fn map(self, map: &mut Map) {
        let Contents { stray_georeference, roads, junctions, others, .. } = &mut map.text;
        stray_georeference.iter_mut().chain(roads).chain(junctions).chain(others).for_each(|span| self.span(span));
        map.roads.iter_mut().for_each(|road| self.road(road));
        map.junctions.iter_mut().for_each(|junction| self.junction(junction));
        map.controllers.iter_mut().for_each(|controller| self.span(&mut controller.span));
        for platform in &mut map.platforms {
            self.span(&mut platform.span);
            platform.segments.iter_mut().for_each(|(stretch, _)| self.span(&mut stretch.span));
        }
    }

    fn ruling<T>(self, ruling: &mut Ruling<T>) {
        if let RuleSource::Record(_, span) = &mut ruling.source {
            self.span(span);
        }
    }

    fn marks(self, marks: &mut Piecewise<RoadMark>) {
        marks.values_mut().for_each(|mark| self.span(&mut mark.span));
    }

    fn objects(self, objects: &mut [Object]) {
        objects.iter_mut().for_each(|object| self.span(&mut object.span));
    }

    fn road(self, road: &mut Road) {
        unshare(&mut road.reference_line);
        self.span(&mut road.span);
        road.links.iter_mut().flatten().for_each(|link| self.span(&mut link.span));
        road.types.values_mut().for_each(|(_, span)| self.span(span));
        road.speed_limits.values_mut().flatten().for_each(|limit| self.ruling(limit));
        road.geometries.iter_mut().for_each(|span| self.span(span));
        for section in &mut road.sections {
            self.marks(&mut section.centre_marks);
            section.sides.iter_mut().flatten().for_each(|side| side.iter_mut().for_each(|lane| self.lane(lane)));
        }
        road.signals.iter_mut().for_each(|signal| self.span(&mut signal.span));
        self.objects(&mut road.roadside.objects);
        road.roadside.structures.iter_mut().for_each(|structure| self.span(&mut structure.span));
        road.temporary.iter_mut().for_each(|temporary| self.road(temporary));
    }

    fn lane(self, lane: &mut Lane) {
        self.span(&mut lane.span);
        lane.access.values_mut().for_each(|access| self.ruling(access));
        lane.direction.iter_mut().for_each(|direction| self.ruling(direction));
        lane.links.iter_mut().flatten().for_each(|(_, span)| self.span(span));
        self.marks(&mut lane.marks);
        lane.speed_limits.values_mut().flatten().for_each(|limit| self.ruling(limit));
    }

    fn junction(self, junction: &mut Junction) {
        junction.reference_line.iter_mut().for_each(|(line, _)| unshare(line));
        self.span(&mut junction.span);
        for Connection { lane_links, span, .. } in
            junction.connections.iter_mut().chain(&mut junction.virtual_connections)
        {
            self.span(span);
            lane_links.iter_mut().for_each(|(_, span)| self.span(span));
        }
        junction.pathless_connections.iter_mut().for_each(|span| self.span(span));
        junction.stretches.iter_mut().for_each(|stretch| self.span(&mut stretch.span));
        junction.cross_paths.iter_mut().for_each(|path| self.span(&mut path.span));
        junction.boundary.iter_mut().for_each(|segment| self.span(&mut segment.stretch.span));
        self.objects(&mut junction.objects);
        junction.priorities.iter_mut().for_each(|(_, span)| self.span(span));
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use roadlens_source::{Findings, Source, Xml, XmlPiece};

    use super::*;
    use crate::read::read;

    fn model(records: &str, indent: usize) -> Map {
        let (mut source, findings) = (Source::default(), Findings::default());
        source.add("", format!("<OpenDRIVE>{}{records}", " ".repeat(indent)), &findings);
        let mut map = read(&XmlPiece::whole(&source), &Xml::new(&source, &findings), true, &|_| ()).unwrap();
        map.text.root = Span::default();
        map
    }

    #[test]
    fn a_shifted_piece_has_the_spans_of_a_shifted_text() {
        let paths = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/maps")).unwrap();
        let texts: Vec<_> = paths.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
        let all: Vec<_> = texts.iter().filter_map(|text| Some(&text[text.find("<road ")?..])).collect();
        assert!(all.len() > 10);
        for records in all {
            let mut pieces = [model(records, 0)];
            let shifted = Map::joined(&mut pieces).shifted_piece(&pieces[0], Span { start: 0, end: u32::MAX }, 7);
            assert!(format!("{shifted:?}") == format!("{:?}", model(records, 7)));
        }
    }
}
