use std::collections::HashMap;

use roadlens_network::{
    Details, End, JunctionId, Lane, LaneId, LaneNumber, Network, ParametricLanes, Participant, Participants, Rails,
    RoadId, RuleSource, Ruling, Section, SectionId, Shape, Side,
};
use roadlens_source::Findings;

use crate::{
    model::{self, Direction},
    rules,
};

/// One side of one lane section. It lasts until a later section has that side.
pub struct SectionSide<'a> {
    pub section: usize,
    pub range: [f64; 2],
    /// The innermost lane comes first.
    pub lanes: Vec<(LaneId, &'a model::Lane)>,
}

/// The network's ids for the parts of one road.
pub struct Layout<'a> {
    pub road: &'a model::Road,
    pub id: RoadId,
    junction: Option<JunctionId>,
    /// These are indexed by [`Side`], and each list is in order of s.
    pub section_sides: [Vec<SectionSide<'a>>; 2],
    pub sections: Vec<SectionId>,
}

impl<'a> Layout<'a> {
    /// Adds a road's lanes and sections to the network.
    pub fn new(
        network: &mut Network,
        road: &'a model::Road,
        id: RoadId,
        junction: Option<JunctionId>,
        findings: &Findings,
    ) -> Self {
        let mut layout = Self { road, id, junction, section_sides: Default::default(), sections: Vec::new() };
        let start =
            |index: usize| road.sections.get(index).map_or(road.length, |section| section.s.clamp(0.0, road.length));
        for (index, section) in road.sections.iter().enumerate() {
            let range = [start(index), start(index + 1)];
            let mut uses = HashMap::<_, u32>::new();
            // Ids that count outward from the centre cannot repeat, which spares most sections the table of ids.
            let has_consecutive_ids = Side::BOTH.iter().zip(&section.sides).all(|(side, lanes)| {
                lanes
                    .iter()
                    .flatten()
                    .zip(1..)
                    .all(|(lane, depth)| f64::from(lane.id) == f64::from(depth) * side.sign())
            });
            for side in Side::BOTH {
                let Some(lanes) = &section.sides[side as usize] else { continue };
                let replaced =
                    (index + 1..road.sections.len()).find(|next| road.sections[*next].sides[side as usize].is_some());
                let range = [range[0], replaced.map_or(road.length, start)];
                let mut section_side = SectionSide { section: index, range, lanes: Vec::with_capacity(lanes.len()) };
                for lane in lanes {
                    let mut number = layout.lane_number(index, lane.id);
                    if !has_consecutive_ids {
                        number.repeats = *uses.entry(lane.id).and_modify(|uses| *uses += 1).or_default();
                    }
                    if number.repeats > 0 {
                        let label = LaneNumber { is_temporary: false, ..number };
                        let message = format!("lane id {} is taken; this lane is called {label}", lane.id);
                        findings.warning(lane.span, rules::REPEATED_ID, message);
                    }
                    let new = layout.lane(lane, layout.lane_name(network, number), side, range);
                    section_side.lanes.push((network.add_lane(Lane { number: Some(number), ..new }), lane));
                }
                network[id].lanes.extend(section_side.lanes.iter().map(|(lane, _)| lane));
                layout.section_sides[side as usize].push(section_side);
            }
            layout.add_section(network, range);
        }
        layout
    }

    pub fn lane_number(&self, section: usize, id: i32) -> LaneNumber {
        LaneNumber { section: self.road.sections[section].number, id, repeats: 0, is_temporary: self.road.is_temporary }
    }

    pub fn lane_name(&self, network: &Network, number: LaneNumber) -> String {
        format!("{}/{}/{number}", network[self.id].id, number.section)
    }

    fn lane(&self, lane: &model::Lane, name: String, side: Side, range: [f64; 2]) -> Lane {
        let by_side = match self.road.keeps_left {
            Some(_) => RuleSource::Record("its side, and the road's rule", self.road.span),
            None => RuleSource::Default("its side, in right-hand traffic"),
        };
        let Ruling { value: direction, source } =
            lane.direction.unwrap_or(Ruling { value: Direction::Standard, source: by_side });
        let runs_with_s =
            ((side == Side::Right) != self.road.keeps_left.unwrap_or(false)) != (direction == Direction::Reversed);
        let mut rails = [("rail", Rails::Railway), ("tram", Rails::Tram)].into_iter();
        let mut new = Lane {
            rails: rails.find(|(name, _)| lane.type_name.eq_ignore_ascii_case(name)).map(|(_, rails)| rails),
            road: Some(self.id),
            junction: self.junction,
            range,
            entry: if runs_with_s { End::Start } else { End::End },
            ..Lane::new(name, lane.kind, lane.type_name.clone(), lane.users, Details::at(lane.span))
        };
        new.set_access(lane.access.clone());
        // Pedestrians have no side of the road.
        let two_way = if direction == Direction::Both { Participants::ALL } else { Participant::Pedestrian.into() };
        let is_walked = new.main_user() == Participant::Pedestrian && direction != Direction::Both;
        new.rules.two_way = Ruling { value: two_way, source: if is_walked { RuleSource::LaneType } else { source } };
        new.rules.keeps_left = self.road.keeps_left.unwrap_or(false);
        new
    }

    /// Adds a section with the lanes that are now in force on both sides.
    fn add_section(&mut self, network: &mut Network, range: [f64; 2]) {
        let [right, left] =
            self.section_sides.each_ref().map(|side| side.last().map_or(&[][..], |section_side| &section_side.lanes));
        let bands = [right, left].map(|side| side.iter().map(|(_, lane)| lane.band.clone()).collect());
        let lanes: Vec<_> = right.iter().rev().chain(left).map(|(lane, _)| *lane).collect();
        let section = network.add_section(Section::new(
            lanes.clone(),
            Shape::ParametricLanes(ParametricLanes::new(self.road.reference_line.clone(), range, bands)),
        ));
        for (slot, lane) in lanes.into_iter().enumerate() {
            network[lane].parts.push((section, slot));
        }
        if let Some(before) = self.sections.last() {
            network.abut((*before, End::End), (section, End::Start));
        }
        self.sections.push(section);
    }

    pub fn lanes(&self) -> impl Iterator<Item = &(LaneId, &'a model::Lane)> {
        self.section_sides.iter().flatten().flat_map(|section_side| &section_side.lanes)
    }

    /// Returns the two sides that are in force in a lane section.
    pub fn sides_at(&self, section: usize) -> [Option<&SectionSide<'a>>; 2] {
        self.section_sides
            .each_ref()
            .map(|side| side[..side.partition_point(|section_side| section_side.section <= section)].last())
    }

    /// Returns the lanes at an s, from right to left.
    pub fn lanes_across(&self, s: f64) -> Vec<(LaneId, &'a model::Lane)> {
        let section = self.road.section_at(s);
        let [right, left] =
            self.sides_at(section).map(|section_side| section_side.map_or(&[][..], |section_side| &section_side.lanes));
        right.iter().rev().chain(left).copied().collect()
    }

    /// Returns the lanes at an s that a validity names.
    pub fn valid_lanes(&self, s: f64, validity: &[[i32; 2]]) -> Vec<LaneId> {
        let is_named = |id: i32| validity.iter().any(|[from, to]| (*from.min(to)..=*from.max(to)).contains(&id));
        self.lanes_across(s).into_iter().filter(|(_, lane)| is_named(lane.id)).map(|(id, _)| id).collect()
    }

    /// Returns the lanes that reach an end of the road.
    pub fn lanes_at(&self, end: End) -> impl Iterator<Item = &(LaneId, &'a model::Lane)> {
        let section_sides = self
            .section_sides
            .iter()
            .filter_map(move |side| if end == End::Start { side.first() } else { side.last() });
        section_sides.flat_map(|section_side| &section_side.lanes)
    }
}
