//! The rows of each table, with their cells in the order of its columns.

use std::collections::BTreeSet;

use roadlens_geometry::distinct;
use roadlens_network::{Item, LaneId, Network, RoadId, SignalId, SignalKind};
use roadlens_source::parallel;

use crate::{
    Cell, Row, TableKind, Value,
    extremes::{self, Extreme},
};

fn text(text: &str) -> Cell {
    if text.is_empty() { Value::Empty } else { Value::Text(text.into()) }.into()
}

fn count(count: usize) -> Cell {
    Cell::number(count as f64, None)
}

fn extreme(extreme: impl Into<Option<Extreme>>) -> Cell {
    extreme.into().map_or(Value::Empty.into(), |(value, position)| {
        Cell::number(value, Some(position).filter(|_| value.is_finite()))
    })
}

fn least(extremes: impl IntoIterator<Item = Extreme>) -> Option<Extreme> {
    extremes.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
}

fn lowest_limit(network: &Network, lane: LaneId) -> Option<Extreme> {
    let zones = network[lane].speed_zones(network[lane].entry).into_iter();
    least(
        zones.filter_map(|([from, to], limit)| Some((limit?.value.speed()?, network.centre(lane, from.midpoint(to))))),
    )
}

fn lane(network: &Network, id: LaneId) -> Vec<Cell> {
    let (lane, extremes) = (&network[id], extremes::of_lane(network, id));
    vec![
        text(&lane.name),
        text(&lane.type_name),
        Value::Flag(lane.is_drivable()).into(),
        text(lane.road.map_or("", |road| &network[road].id)),
        text(lane.junction.map_or("", |junction| &network[junction].id)),
        Cell::number(extremes.length, None),
        extreme(extremes.min_width),
        extreme(extremes.max_width),
        extreme(extremes.min_radius),
        extreme(extremes.max_slope),
        extreme(lowest_limit(network, id)),
    ]
}

fn road(network: &Network, id: RoadId) -> Vec<Cell> {
    let (road, [radius, slope]) = (&network[id], extremes::of_road(&network[id]));
    let for_cars = road.lanes.iter().filter(|lane| network[**lane].is_drivable());
    vec![
        text(&road.id),
        text(&road.name),
        text(network.junction_of_road(id).map_or("", |junction| &network[junction].id)),
        count(road.lanes.len()),
        Cell::number(road.length, None),
        extreme(radius),
        extreme(slope),
        extreme(least(for_cars.filter_map(|lane| lowest_limit(network, *lane)))),
    ]
}

fn junctions(network: &Network) -> Vec<Row> {
    let (mut lanes, mut signals) =
        (vec![Vec::new(); network.junctions.len()], vec![BTreeSet::new(); network.junctions.len()]);
    for lane in network.lane_ids() {
        network[lane].junction.into_iter().for_each(|junction| lanes[junction.index()].push(lane));
    }
    for signal in network.signal_ids() {
        let governed = network[signal].lanes.iter().map(|lane| network.directed_lane(*lane));
        let reached = governed.flat_map(|own| match network[own.lane].junction {
            Some(_) => vec![own],
            None => network.successors(own).collect(),
        });
        reached
            .filter_map(|it| network[it.lane].junction)
            .for_each(|junction| _ = signals[junction.index()].insert(signal));
    }
    parallel::map(&Vec::from_iter(network.junction_ids()), |id| {
        let lanes = &lanes[id.index()];
        let for_cars = lanes.iter().filter(|lane| network[**lane].is_drivable());
        let extremes: Vec<_> = for_cars.map(|lane| extremes::of_lane(network, *lane)).collect();
        let cells = vec![
            text(&network[*id].id),
            text(&network[*id].name),
            count(distinct(lanes.iter().filter_map(|lane| network[*lane].road)).len()),
            count(lanes.len()),
            count(signals[id.index()].len()),
            extreme(least(extremes.iter().map(|it| it.min_radius))),
            extreme(extremes.iter().map(|it| it.max_slope).max_by(|a, b| a.0.total_cmp(&b.0))),
        ];
        Row { item: Item::Junction(*id), cells }
    })
}

fn signal(network: &Network, id: SignalId) -> Vec<Cell> {
    let signal = &network[id];
    let kind = if signal.kind == SignalKind::Regulation { "rule" } else { signal.kind.noun() };
    let words = [&signal.name, network.given_name(Item::Signal(id)), kind, &signal.type_name].map(text);
    let place = signal.position.to_array().map(|coordinate| Cell::number(coordinate, None));
    words.into_iter().chain([count(signal.lanes.len())]).chain(place).collect()
}

pub fn of(network: &Network, kind: TableKind) -> Vec<Row> {
    fn rows<Id: Copy + Sync>(
        network: &Network,
        ids: impl Iterator<Item = Id>,
        item: fn(Id) -> Item,
        cells: fn(&Network, Id) -> Vec<Cell>,
    ) -> Vec<Row> {
        parallel::map(&Vec::from_iter(ids), |id| Row { item: item(*id), cells: cells(network, *id) })
    }
    match kind {
        TableKind::Lanes => rows(network, network.lane_ids(), Item::Lane, lane),
        TableKind::Roads => rows(network, network.road_ids(), Item::Road, road),
        TableKind::Junctions => junctions(network),
        TableKind::Signals => rows(network, network.signal_ids(), Item::Signal, signal),
    }
}
