//! Puts findings on the map by where their elements stand in the file.

use roadlens_geometry::{SharedSort, Station};
use roadlens_network::{End, LaneId};
use roadlens_source::{Declarations, Element, FindingSite, Findings, Source, Span, Xml, parallel};

use super::{Checker, in_runs};
use crate::{lower::Layout, model::Contents};

/// A finding's position on a road, as the elements around it state it.
#[derive(Clone, Copy)]
struct RoadPosition<'a> {
    layout: &'a Layout<'a>,
    s: f64,
    t: Option<f64>,
    /// `sOffset` counts from this s.
    section_start: f64,
    lane: Option<LaneId>,
}

impl<'a> RoadPosition<'a> {
    fn on(layout: &'a Layout<'a>, fraction: f64) -> Self {
        Self { layout, s: layout.road.length * fraction, t: None, section_start: 0.0, lane: None }
    }
}

impl<'a> Checker<'a> {
    /// `sites` are in file order.
    pub(super) fn place(
        &self,
        source: &Source,
        declarations: &Declarations,
        text: &Contents,
        mut sites: &mut [&mut FindingSite],
    ) {
        let mut records: Vec<_> = text.roads.iter().chain(&text.junctions).copied().collect();
        records.order_by_key(|span| span.start);
        records.retain(|span| {
            let first = sites.get(sites.partition_point(|site| site.span.start < span.start));
            first.is_some_and(|site| site.span.start < span.end)
        });
        let mut runs = Vec::new();
        for run in in_runs(&records) {
            let own;
            (own, sites) = sites.split_at_mut(sites.partition_point(|site| site.span.start < run[run.len() - 1].end));
            runs.push((run, own));
        }
        parallel::for_each(runs, |(run, sites)| {
            // The records have been read before, so what they report again is dropped.
            Xml::with_declarations(source, &Findings::default(), declarations).read_each_again(run, |record| {
                let Span { start, end } = record.span();
                let [first, end] = [start, end].map(|at| sites.partition_point(|site| site.span.start < at));
                self.descend(record, self.narrowed(None, record), &mut sites[first..end]);
            });
        });
    }

    fn descend(&self, element: Element, at: Option<RoadPosition<'a>>, mut sites: &mut [&mut FindingSite]) {
        for child in element.elements() {
            let span = child.span();
            let (before, rest) = sites.split_at_mut(sites.partition_point(|site| site.span.start < span.start));
            let (inside, after) = rest.split_at_mut(rest.partition_point(|site| site.span.start < span.end));
            self.fill(before, at);
            if !inside.is_empty() {
                self.descend(child, self.narrowed(at, child), inside);
            }
            sites = after;
        }
        self.fill(sites, at);
    }

    fn narrowed(&self, at: Option<RoadPosition<'a>>, element: Element) -> Option<RoadPosition<'a>> {
        let named = |element: Element| {
            let id = ["connectingRoad", "linkedRoad", "incomingRoad"]
                .into_iter()
                .find_map(|name| self.roads.get(element.text(name)?))?;
            Some(RoadPosition::on(id, if element.has("contactPoint", "end") { 1.0 } else { 0.0 }))
        };
        match element.name().to_ascii_lowercase().as_str() {
            "road" => Some(RoadPosition::on(self.layout_of(element)?, 0.5)),
            "junction" => element
                .children("connection")
                .find_map(named)
                .or_else(|| Some(RoadPosition::on(self.roads.in_junction(element.text("id")?).first()?, 0.5))),
            "connection" => named(element).or(at),
            name => Some(self.within_road(at?, name, element)),
        }
    }

    fn within_road(&self, mut at: RoadPosition<'a>, name: &str, element: Element) -> RoadPosition<'a> {
        let range = at.lane.map_or([0.0, at.layout.road.length], |lane| self.network[lane].range);
        match name {
            "predecessor" => at.s = range[End::Start as usize],
            "successor" => at.s = range[End::End as usize],
            "lanesection" => (at.s, at.section_start) = [element.peek("s").unwrap_or(0.0); 2].into(),
            "lane" => {
                let section = at.layout.road.section_at(at.s);
                let mut lanes =
                    at.layout.sides_at(section).into_iter().flatten().flat_map(|section_side| &section_side.lanes);
                at.lane = lanes.find(|(_, lane)| lane.span == element.span()).map(|(id, _)| *id);
                at.s = at.lane.map_or(at.s, |lane| self.network[lane].middle());
            }
            _ => {
                let offset = element.peek("sOffset").map(|offset| at.section_start + offset);
                (at.s, at.t) = (element.peek("s").or(offset).unwrap_or(at.s), element.peek("t").or(at.t));
            }
        }
        at
    }

    fn fill(&self, sites: &mut [&mut FindingSite], at: Option<RoadPosition>) {
        /// This keeps a marker near its road, whatever the file says.
        const REACH: f64 = 100.0;
        let Some(RoadPosition { layout, s, t, lane, .. }) = at else { return };
        for site in sites {
            let station = Station::within(site.s.unwrap_or(s), [0.0, layout.road.length]);
            let position = match lane {
                Some(lane) => self.network.centre(lane, station.s()),
                None => layout.road.reference_line.point(station, t.unwrap_or(0.0).clamp(-REACH, REACH)),
            };
            let mut section_sides = layout.sides_at(layout.road.section_at(station.s())).into_iter().flatten();
            let innermost = section_sides.find_map(|section_side| Some(section_side.lanes.first()?.0));
            site.position = Some(position.into());
            site.item = lane.or(innermost).map(|lane| self.network[lane].name.clone());
        }
    }
}
