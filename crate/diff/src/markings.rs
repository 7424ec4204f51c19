//! Compares what is painted along the edges of lanes that are paired. A marking moves with its edge, so that is no change.

use std::collections::BTreeMap;

use roadlens_geometry::sort_by_number;
use roadlens_network::{Item, LaneId, Look, MarkingId, Network, Paint, Side};
use roadlens_source::parallel;

use crate::{
    Change, NEW, OLD, Subject, change::Differences, comparison::Comparison, lanes::probes, objects::Counterparts,
    pairing::Pair,
};

/// One painted line. Lengths are in centimetres.
#[derive(Clone, Copy, PartialEq)]
struct Line {
    paint: Paint,
    width: i64,
    /// These are the length of a dash and of a gap.
    pattern: Option<[i64; 2]>,
}

/// What lies along an edge at one place.
#[derive(Default)]
struct Edge {
    item: Option<Item>,
    /// Each line has its offset to the left.
    lines: Vec<(f64, Line)>,
}

fn line(paint: Paint, width: f64, pattern: Option<[f64; 2]>) -> Line {
    let centimetres = |metres: f64| (metres * 100.0).round() as i64;
    Line { paint, width: centimetres(width), pattern: pattern.map(|lengths| lengths.map(centimetres)) }
}

struct Edges<'a> {
    network: &'a Network,
    by_lane: Vec<Vec<MarkingId>>,
}

impl<'a> Edges<'a> {
    fn new(network: &'a Network) -> Self {
        let mut by_lane = vec![Vec::new(); network.lanes.len()];
        network.marking_ids().for_each(|id| by_lane[network[id].lane.index()].push(id));
        Self { network, by_lane }
    }

    /// A marking between two lanes belongs to either.
    fn markings(&self, lane: LaneId, side: Side) -> impl Iterator<Item = MarkingId> {
        let neighbours = self.network[lane].parts.iter().filter_map(move |&(section, slot)| {
            self.network[section].lanes.get(slot.checked_add_signed(side.sign() as isize)?).copied()
        });
        let edges = roadlens_geometry::distinct(neighbours).into_iter().map(move |other| (other, side.opposite()));
        edges.chain([(lane, side)]).flat_map(move |(lane, edge)| {
            self.by_lane[lane.index()].iter().copied().filter(move |id| self.network[*id].edge == edge)
        })
    }

    fn at(&self, lane: LaneId, side: Side, markings: &[MarkingId], s: f64) -> Edge {
        let (network, mut edge) = (self.network, Edge::default());
        for id in markings.iter().copied().filter(|id| (network[*id].range[0]..=network[*id].range[1]).contains(&s)) {
            let marking = &network[id];
            let pattern = marking.dashes.map(|dashes| [dashes.length, dashes.period - dashes.length]);
            edge.item = edge.item.or(Some(Item::Marking(id)));
            edge.lines.push((marking.offset, line(marking.paint, marking.width, pattern)));
        }
        if let Some(&id) = network[lane].bounds[side as usize].first() {
            edge.item = Some(Item::Object(id));
            let ([start, end], first) =
                (network[lane].range.map(|s| network.edges(lane, s)[side as usize]), network[id].lines[0][0]);
            let sign = if first.distance(start) <= first.distance(end) { 1.0 } else { -1.0 };
            if let Look::Paint(strokes) = &network[id].look {
                edge.lines.extend(strokes.iter().map(|it| (it.offset * sign, line(it.paint, it.width, it.pattern))));
            }
        }
        edge
    }
}

impl Edge {
    /// Gives the lines from left to right. Formats differ in their dashes, and in how they mark an edge without paint.
    fn style(mut self, is_reversed: bool, has_one_format: bool) -> Vec<Line> {
        sort_by_number(&mut self.lines, |(offset, _)| if is_reversed { *offset } else { -offset });
        let lines = self.lines.into_iter().map(|(_, line)| line).filter(|line| line.paint != Paint::Faint);
        if has_one_format {
            return lines.collect();
        }
        let painted = lines.filter(|line| !matches!(line.paint, Paint::Kerb | Paint::Grass));
        painted.map(|line| Line { pattern: line.pattern.and(Some([0; 2])), ..line }).collect()
    }
}

fn words(lines: &[Line]) -> String {
    let metres = |centimetres: i64| centimetres as f64 / 100.0;
    let of_line = |Line { paint, width, pattern }: &Line| {
        let pattern = match *pattern {
            None => "solid".into(),
            Some([0, 0]) => "dashed".into(),
            Some([dash, gap]) => format!("dashed ({} m, gap {} m)", metres(dash), metres(gap)),
        };
        format!("{} {pattern} {} m", paint.name(), metres(*width))
    };
    lines.iter().map(of_line).collect::<Vec<_>>().join(" + ")
}

type Found = ([Option<Item>; 2], Differences);

fn compare_edge(
    comparison: &Comparison,
    counterparts: &Counterparts,
    edges: &[Edges; 2],
    pair: &Pair,
    side: Side,
) -> Vec<Found> {
    let sides = [side, if pair.is_reversed { side.opposite() } else { side }];
    let markings = [OLD, NEW].map(|at| Vec::from_iter(edges[at].markings(pair.lanes[at], sides[at])));
    let is_bare =
        |at: usize| markings[at].is_empty() && edges[at].network[pair.lanes[at]].bounds[sides[at] as usize].is_empty();
    if is_bare(OLD) && is_bare(NEW) {
        return Vec::new();
    }
    let cuts = [OLD, NEW].map(|at| markings[at].iter().flat_map(|id| edges[at].network[*id].range).collect());
    let at_probe = |s: [f64; 2]| {
        let [old, new] = [OLD, NEW].map(|at| edges[at].at(pair.lanes[at], sides[at], &markings[at], s[at]));
        let (mut items, mut found) = ([old.item, new.item], Differences::default());
        let styles =
            [old.style(false, comparison.has_one_format), new.style(pair.is_reversed, comparison.has_one_format)];
        if let ([Some(old @ Item::Object(_)), Some(new)], true) = (items, comparison.has_one_format) {
            if styles.iter().any(Vec::is_empty) {
                let types = [(OLD, old), (NEW, new)]
                    .map(|(at, item)| comparison.networks[at].type_name(item).unwrap_or_default());
                found.compare("type", types, str::to_owned);
            }
            counterparts.compare_tags(comparison, [old, new], &mut found);
        } else {
            items = [OLD, NEW].map(|at| items[at].filter(|_| !styles[at].is_empty()));
        }
        found.compare("marking", [&styles[OLD], &styles[NEW]], |lines| words(lines));
        found.position =
            (!found.is_empty()).then(|| comparison.edges(NEW, pair.lanes[NEW], s[NEW])[sides[NEW] as usize]);
        found.position.map(|_| (items, found))
    };
    probes(comparison, pair, cuts).into_iter().filter_map(at_probe).collect()
}

pub fn compare(comparison: &Comparison, counterparts: &Counterparts) -> Vec<Change> {
    let (edges, pairs) =
        (comparison.networks.map(|it| Edges::new(it)), Vec::from_iter(counterparts.pairing.primaries()));
    let found =
        parallel::map(&pairs, |pair| Side::BOTH.map(|side| compare_edge(comparison, counterparts, &edges, pair, side)));
    // The lanes on both sides of a marking have found the same.
    let mut once = BTreeMap::new();
    found.into_iter().flatten().flatten().for_each(|(items, first)| _ = once.entry(items).or_insert(first));
    once.into_iter().map(|(items, differences)| comparison.change(Subject::Marking, items, differences)).collect()
}
