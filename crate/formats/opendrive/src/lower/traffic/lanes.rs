//! Resolves the rules in a lane's own records, its road's, and the header's defaults.

use roadlens_geometry::{Piecewise, Station};
use roadlens_network::{
    End, Lane, Network, Participant, Participants, RoadClass, RuleSource, Ruling, SpeedLimit, SpeedRule,
};
use roadlens_source::Findings;

use crate::{
    lower::Layout,
    model::{Direction, Regulations},
    rules,
    vocabulary::TRAVEL_DIR,
};

fn class(road_type: &str) -> RoadClass {
    match road_type {
        "motorway" => RoadClass::Motorway,
        "rural" => RoadClass::Rural,
        "townexpressway" => RoadClass::TownExpressway,
        "townplaystreet" | "livingstreet" => RoadClass::PlayStreet,
        "lowspeed" | "pedestrian" | "bicycle" => RoadClass::Town,
        _ if road_type.starts_with("town") => RoadClass::Town,
        _ => RoadClass::Unknown,
    }
}

fn add_limits(lane: &mut Lane, who: Participants, records: &Piecewise<Option<Ruling<SpeedLimit>>>) {
    let limits: Piecewise<_> = records.spans_within(lane.range).map(|([from, _], limit, _)| (from, *limit)).collect();
    if limits.records().iter().any(|(_, limit)| limit.is_some()) {
        lane.rules.speeds.reserve_exact(1);
        lane.rules.speeds.push(SpeedRule { who, entry: None, limits });
    }
}

/// A road's limit is for those who drive on it, and not for pedestrians beside it.
const VEHICLES_AND_RAIL: Participants = Participants::VEHICLES.with(Participant::Rail);

pub fn resolve(network: &mut Network, layout: &Layout, regulations: &Regulations, findings: &Findings) {
    let road = layout.road;
    let by_type = |road_type: &String| {
        // The kinds of town road have the town's limit, unless they have one of their own.
        let named = |name: &str| regulations.speeds.iter().find(|(own, ..)| own == name);
        let (_, speed, span) = named(road_type).or_else(|| named("town").filter(|_| road_type.starts_with("town")))?;
        Some(Ruling { value: SpeedLimit::Max(*speed), source: RuleSource::Record("<defaultRegulations>", *span) })
    };
    let types = || road.types.records().iter();
    let defaults: Piecewise<_> = types().map(|(s, (road_type, _))| (*s, by_type(road_type))).collect();
    network[layout.id].classes = types().map(|(s, (road_type, _))| (*s, class(road_type))).collect();
    let mut turned = Vec::new();
    for (id, stated) in layout.lanes() {
        let lane = &mut network[*id];
        add_limits(lane, Participants::ALL, &stated.speed_limits);
        add_limits(lane, VEHICLES_AND_RAIL, &road.speed_limits);
        add_limits(lane, VEHICLES_AND_RAIL, &defaults);
        if let Some(((road_type, span), _)) = road.types.at(Station::At(lane.middle()))
            && class(road_type) == RoadClass::Motorway
            && lane.is_drivable()
            && stated.access.is_empty()
        {
            lane.prohibit(Participant::Bicycle.into(), lane.range, RuleSource::Record("the road's <type>", *span));
        }
        if let Some(Ruling { value, source: RuleSource::Record(TRAVEL_DIR, span) }) = stated.direction
            && value != Direction::Standard
            && lane.users().intersects(VEHICLES_AND_RAIL)
        {
            turned.push((*id, span));
        }
    }
    // Both sides of a road run against right-hand traffic only where it keeps left.
    let runs_from = |entry| turned.iter().any(|(id, _)| network[*id].entry == entry && !network[*id].is_two_way());
    if End::BOTH.into_iter().all(runs_from) {
        layout.lanes().for_each(|(id, _)| network[*id].rules.keeps_left = true);
    }
    if let Some(&(first, span)) = turned.first() {
        let more = if turned.len() > 1 { format!(" and {} more of its road", turned.len() - 1) } else { String::new() };
        let message = format!(
            "the direction of lane {}{more} is taken from travelDir, which most programs pass over; expected the road's rule or the lane's direction to state it",
            network[first].name
        );
        findings.warning(span, rules::TRAVEL_DIRECTION, message);
    }
}
