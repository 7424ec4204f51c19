//! Gives each border of a road its paint, and says where it may be crossed.

use roadlens_geometry::{Piecewise, Station, sort_by_number, sort_numbers};
use roadlens_network::{End, LaneId, Marking, Network, Paint, Painted, Side};

use super::{
    along::{self, RoadLane},
    xml::Element,
};
use crate::{Losses, source_lanes::Stretch};

#[derive(Clone, Default, PartialEq)]
pub struct Mark {
    /// The lines are from left to right.
    lines: Vec<Painted>,
    /// This says whether it may be crossed toward each [`Side`].
    is_crossable: [bool; 2],
}

pub struct Marks<'a> {
    network: &'a Network,
    /// Each lane has its markings from left to right.
    by_lane: Vec<Vec<&'a Marking>>,
}

pub fn colour(paint: Paint) -> &'static str {
    match paint {
        Paint::Black | Paint::Faint | Paint::Kerb | Paint::Grass => "standard",
        _ => paint.name(),
    }
}

impl<'a> Marks<'a> {
    pub fn new(network: &'a Network) -> Self {
        let mut by_lane = vec![Vec::new(); network.lanes.len()];
        network.markings.iter().for_each(|marking| by_lane[marking.lane.index()].push(marking));
        by_lane.iter_mut().for_each(|markings| sort_by_number(markings, |marking| -marking.offset));
        Self { network, by_lane }
    }

    /// Gives the lines from left to right, for one who looks toward rising s.
    fn lines(&self, lane: LaneId, edge: Side, s: f64) -> Vec<Painted> {
        let (network, is_there) =
            (self.network, |it: &&&Marking| it.edge == edge && it.range[0] <= s && s < it.range[1]);
        let painted = |it: &&Marking| Painted { paint: it.paint, width: it.width, is_dashed: it.dashes.is_some() };
        let mut lines: Vec<_> = self.by_lane[lane.index()].iter().filter(is_there).map(painted).collect();
        if let Some(bound) = network[lane].bounds[edge as usize].first().map(|id| &network[*id]) {
            let [start, end] =
                network[lane].range.map(|s| network.edges(lane, s)[edge as usize].distance(bound.lines[0][0]));
            lines = bound.look.painted();
            if end < start {
                lines.reverse();
            }
        }
        lines.retain(|line| line.paint != Paint::Faint);
        lines
    }

    /// Gives what one lane has on a side of it.
    fn of_lane(&self, lane: RoadLane, side: Side, losses: &mut Losses) -> Piecewise<Mark> {
        let changes = |stretch: Stretch| {
            let paint = self.by_lane[stretch.lane().index()].iter().flat_map(|marking| marking.range);
            paint.chain(self.network[stretch.lane()].rule_changes()).collect()
        };
        lane.records(changes, |Stretch { directed_lane, .. }, s| {
            let (id, edge) = (directed_lane.lane, directed_lane.side(side));
            let mut mark = Mark { lines: self.lines(id, edge, s), ..Mark::default() };
            if directed_lane.entry == End::End {
                mark.lines.reverse();
            }
            let is_unlike = |pair: &[Painted]| (pair[0].paint, pair[0].width) != (pair[1].paint, pair[1].width);
            losses
                .with_other_paint
                .extend((mark.lines.len() > 2 || mark.lines.windows(2).any(is_unlike)).then_some(id));
            let own = self.network.directed_lane(id);
            mark.is_crossable[side as usize] =
                self.network.neighbour(own, own.side(edge)).is_some() && self.network[id].may_cross(edge, s);
            mark
        })
    }

    /// Takes the lanes to the right and to the left of a border.
    pub fn of_border(&self, [right, left]: [Option<RoadLane>; 2], losses: &mut Losses) -> Piecewise<Mark> {
        let length = right.or(left).map_or(0.0, |lane| lane.shape.frames.length());
        let sides = [(right, Side::Left), (left, Side::Right)];
        let sides = sides.map(|(lane, side)| lane.map(|lane| self.of_lane(lane, side, losses)).unwrap_or_default());
        let mut starts: Vec<_> = sides.iter().flat_map(Piecewise::records).map(|(s, _)| *s).chain([length]).collect();
        sort_numbers(&mut starts);
        along::records(starts.windows(2).map(|range| {
            let marks = || sides.iter().filter_map(|side| Some(side.at(Station::At(range[0]))?.0));
            let lines = marks().map(|mark| &mark.lines).find(|lines| !lines.is_empty()).cloned().unwrap_or_default();
            let is_crossable = [0, 1].map(|side| marks().count() == 2 && marks().any(|mark| mark.is_crossable[side]));
            ([range[0], range[1]], Mark { lines, is_crossable })
        }))
    }
}

impl Mark {
    /// A type lists its lines outward, and on the centre lane from left to right.
    pub fn element(&self, s_offset: f64, is_on_left_lane: bool) -> Element {
        let mut words: Vec<_> =
            self.lines.iter().take(2).map(|line| if line.is_dashed { "broken" } else { "solid" }).collect();
        if is_on_left_lane {
            words.reverse();
        }
        let type_name = match self.lines.first().map(|line| line.paint) {
            None => "none".into(),
            Some(Paint::Kerb) => "curb".into(),
            Some(Paint::Grass) => "grass".into(),
            Some(_) => words.join(" "),
        };
        let mark = Element::new("roadMark").exact("sOffset", s_offset).with("type", type_name);
        let mark = mark.with("color", self.lines.first().map_or("standard", |line| colour(line.paint)));
        let mark = self
            .lines
            .iter()
            .take(1)
            .filter(|line| line.width > 0.0)
            .fold(mark, |mark, line| mark.number("width", line.width));
        // Lane ids increase to the left.
        let [to_right, to_left] = self.is_crossable.map(usize::from);
        mark.with("laneChange", ["none", "decrease", "increase", "both"][to_right + 2 * to_left])
    }
}
