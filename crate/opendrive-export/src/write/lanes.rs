//! Writes a road's lane sections.

use roadlens_geometry::{Piecewise, Station, sort_numbers};
use roadlens_network::{End, Participants};

use super::{
    along::{self, RoadLane},
    marks::{Mark, Marks},
    rules::{self, LaneType},
    sections::{Section, sections},
    xml::{Element, cubics, link_name, profile, user_data},
};
use crate::{
    Losses,
    layout::{Layout, Road},
    losses::add_distance,
    shape::{Shape, Span},
};

pub struct Lanes<'a> {
    layout: &'a Layout<'a>,
    road: &'a Road,
    shape: &'a Shape,
    sections: Vec<Section>,
    marks: Vec<Piecewise<Mark>>,
    users: Vec<Piecewise<Participants>>,
    limits: Vec<Piecewise<Option<f64>>>,
}

impl<'a> Lanes<'a> {
    pub fn new(
        layout: &'a Layout,
        road: &'a Road,
        shape: &'a Shape,
        stops: &[f64],
        marks: &Marks,
        losses: &mut Losses,
    ) -> Self {
        let network = layout.graph.lanes.network;
        let lanes: Vec<_> = shape.spans.iter().map(|spans| RoadLane { network, shape, spans }).collect();
        let beside = |border: usize| [border.checked_sub(1), Some(border)].map(|at| lanes.get(at?).copied());
        Self {
            marks: (0..=lanes.len()).map(|border| marks.of_border(beside(border), losses)).collect(),
            users: lanes.iter().map(|lane| rules::users(*lane)).collect(),
            limits: lanes.iter().map(|lane| rules::limits(*lane, losses)).collect(),
            sections: sections(shape, stops),
            layout,
            road,
            shape,
        }
    }

    /// Adds the ends of source lanes that the file has elsewhere, since its sections end square.
    pub fn add_slanted_ends(&self, losses: &mut Losses) {
        let to_nearest_joint = |s: f64| {
            let at = self.sections.partition_point(|section| section.range[0] <= s).saturating_sub(1);
            let [start, end] = self.sections[at].range;
            (s - start).abs().min((end - s).abs())
        };
        for (track, spans) in self.road.tracks.iter().zip(&self.shape.spans) {
            for (at, pair) in spans.windows(2).enumerate() {
                let ([before, after], Span { range: [s, _], slant, .. }) =
                    ([0, 1].map(|at| pair[at].stretch.lane()), pair[1]);
                let end = [(0, End::Start), (spans.len() - 2, End::End)].into_iter().find(|(own, _)| *own == at);
                // At a road's end, the slant is measured from that end already.
                let shift = if end.is_some() { 0.0 } else { to_nearest_joint(s) };
                if slant + shift <= self.layout.graph.lanes.tolerance {
                    continue;
                }
                if end.is_some_and(|(_, end)| track.beyond[end as usize].is_none()) {
                    add_distance(&mut losses.tapered, after, slant);
                } else if before != after {
                    [before, after].into_iter().for_each(|lane| add_distance(&mut losses.squared, lane, slant + shift));
                }
            }
        }
    }

    /// Gives the limit that every lane has all along. Some programs read a road's limit, but not a lane's.
    pub fn common_limit(&self) -> Option<f64> {
        let mut limits = self.limits.iter().flat_map(Piecewise::records).map(|(_, limit)| *limit);
        let first = limits.next()?;
        first.filter(|_| limits.all(|limit| limit == first))
    }

    fn marks(&self, border: usize, range: [f64; 2]) -> impl Iterator<Item = Element> {
        along::within(&self.marks[border], range, range[0])
            .map(move |(s, mark)| mark.element(s, border > self.road.right_count))
    }

    fn link(&self, section: usize, index: usize) -> Option<Element> {
        let link = |end: End| {
            let is_at_end = section == if end == End::Start { 0 } else { self.sections.len() - 1 };
            let id = match is_at_end {
                true => self
                    .layout
                    .contact(&self.road.tracks[index], end)
                    .map(|it| self.layout.roads[it.road].lane_id(it.index))?,
                false => self.road.lane_id(index),
            };
            Some(Element::new(link_name(end)).with("id", id))
        };
        Element::around("link", End::BOTH.into_iter().filter_map(link))
    }

    fn heights(&self, inner_and_outer: [usize; 2], range @ [start, end]: [f64; 2]) -> Vec<Element> {
        let heights = inner_and_outer.map(|border| &self.shape.surface.heights[border]);
        if heights.iter().all(|heights| heights.is_empty()) {
            return Vec::new();
        }
        // The last record lies just inside the section, and holds to its end.
        let last = end - (1e-3_f64).min((end - start) / 2.0);
        let mut stations: Vec<_> =
            heights.iter().flat_map(|it| it.starts_within(range)).filter(|s| *s < last).chain([start, last]).collect();
        sort_numbers(&mut stations);
        stations.dedup_by(|later, earlier| *later - *earlier < 1e-6);
        let record = |s: f64| {
            let [inner, outer] = heights.map(|it| it.blend(Station::At(s), |height| *height).unwrap_or(0.0));
            Element::new("height").exact("sOffset", s - start).number("inner", inner).number("outer", outer)
        };
        stations.into_iter().map(record).collect()
    }

    fn lane(&self, section: usize, index: usize, losses: &mut Losses) -> Element {
        let (network, Section { range, spans }) = (self.layout.graph.lanes.network, &self.sections[section]);
        let mut spans = self.shape.spans[index][spans.clone()].to_vec();
        let length = |span: &&Span| span.range[1] - span.range[0];
        let main = spans.iter().max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(&spans[0]);
        let lane_type = LaneType::of(&network[main.stretch.lane()]);
        // The wedges at a slanted joint get no rules of their own, since SUMO loses links where a limit changes.
        let own = || spans.iter().filter(|span| span.stretch.lane() == main.stretch.lane());
        let from = own().map(|span| span.range[0]).fold(f64::MAX, f64::min).clamp(range[0], range[1]);
        let ruled = [from, own().map(|span| span.range[1]).fold(from, f64::max).min(range[1])];
        spans.dedup_by_key(|span| span.stretch.lane());
        spans.iter().for_each(|span| lane_type.add_losses(span.stretch, &network[span.stretch.lane()], losses));
        // A record cannot end a limit, so the last one holds on.
        let limits = || along::within(&self.limits[index], ruled, range[0]);
        let mut stated = limits().skip_while(|(_, limit)| limit.is_none());
        if stated.any(|(_, limit)| limit.is_none()) {
            losses.with_other_limit.extend(spans.iter().map(|span| span.stretch.lane()));
        }
        let speed = |(s, limit): (f64, &Option<f64>)| {
            Some(rules::with_speed(Element::new("speed").exact("sOffset", s), (*limit)?))
        };
        let borders = if index < self.road.right_count { [index + 1, index] } else { [index, index + 1] };
        Element::new("lane")
            .with("id", self.road.lane_id(index))
            .with("type", lane_type.name)
            .with("level", false)
            .children(self.link(section, index))
            .children(cubics("width", "sOffset", &self.shape.surface.widths[index], *range))
            .children(self.marks(borders[1], *range))
            .children(limits().filter_map(speed))
            .children(
                along::within(&self.users[index], ruled, range[0]).flat_map(|(s, users)| lane_type.access(s, *users)),
            )
            .children(self.heights(borders, *range))
            .children(spans.iter().map(|span| user_data("source_lane", &network[span.stretch.lane()].name)))
    }

    pub fn element(&self, losses: &mut Losses) -> Element {
        let (centre, count) = (self.road.right_count, self.road.tracks.len());
        let section = |(at, Section { range, .. }): (usize, &Section)| {
            let [left, right] = [("left", centre..count), ("right", 0..centre)]
                .map(|(name, lanes)| Element::around(name, lanes.rev().map(|index| self.lane(at, index, losses))));
            let middle = Element::new("lane").with("id", 0).with("type", "none").with("level", false);
            let middle = Element::new("center").child(middle.children(self.marks(centre, *range)));
            Element::new("laneSection").exact("s", range[0]).children(left).child(middle).children(right)
        };
        let offsets = profile("laneOffset", &self.shape.surface.lane_offset);
        Element::new("lanes").children(offsets).children(self.sections.iter().enumerate().map(section))
    }
}
