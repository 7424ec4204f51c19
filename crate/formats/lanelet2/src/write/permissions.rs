//! The tags from which Lanelet2's traffic rules read who may use a lanelet, which way and how fast.

use roadlens_network::{Lane, LaneKind, Participant, Participants, RoadClass, Run, RunRules, SpeedLimit};

use super::{
    Losses,
    document::Tags,
    tagging::{tags, yes_or_no},
};
use crate::{default_speeds, numbers::decimal};

/// Lanelet2 cannot say that there is no limit, and gives a motorway this advised speed in km/h.
const ADVISED_SPEED: f64 = default_speeds::HIGHWAY;

/// Lanelet2 tells these participants apart. Each has a key for access and a key for its limit.
const KEYS: [(Participant, &str, &str); 9] = [
    (Participant::Car, "participant:vehicle", "speed_limit:vehicle:car"),
    (Participant::Bus, "participant:vehicle:bus", "speed_limit:vehicle:bus"),
    (Participant::Taxi, "participant:vehicle:taxi", "speed_limit:vehicle:taxi"),
    (Participant::Truck, "participant:vehicle:truck", "speed_limit:vehicle:truck"),
    (Participant::Motorcycle, "participant:vehicle:motorcycle", "speed_limit:vehicle:motorcycle"),
    (Participant::Emergency, "participant:vehicle:emergency", "speed_limit:vehicle:emergency"),
    (Participant::Rail, "participant:train", "speed_limit:train"),
    (Participant::Pedestrian, "participant:pedestrian", "speed_limit:pedestrian"),
    (Participant::Bicycle, "participant:bicycle", "speed_limit:bicycle"),
];

/// Returns whether anyone travels or stops on a lane.
pub fn has_lanelets(lane: &Lane) -> bool {
    use LaneKind::*;
    !matches!(lane.kind, Restricted | Kerb | Median | Border | Other)
        || lane.access_zones().iter().any(|(_, users)| !users.is_empty())
}

pub fn is_shoulder(lane: &Lane, rules: &RunRules) -> bool {
    rules.users.is_empty() && matches!(lane.kind, LaneKind::Shoulder | LaneKind::Parking)
}

/// Returns a lane's subtype, and the participants that the subtype admits.
fn subtype(lane: &Lane, rules @ RunRules { users, class, .. }: &RunRules) -> (&'static str, Participants) {
    use Participant::*;
    match (users.first(), class) {
        (Some(Car), RoadClass::Motorway | RoadClass::TownExpressway) => ("highway", Participants::MOTOR_VEHICLES),
        (Some(Car), RoadClass::PlayStreet) => ("play_street", Participants::VEHICLES.with(Pedestrian)),
        (Some(Bus | Taxi), _) => ("bus_lane", Participants::of(&[Bus, Taxi, Emergency])),
        (Some(Emergency), _) => ("emergency_lane", Emergency.into()),
        (Some(Rail), _) => ("rail", Participants::NONE),
        (Some(Pedestrian), _) if lane.kind == LaneKind::Crosswalk => ("crosswalk", Participants::NONE),
        (Some(Pedestrian), _) if users.contains(Bicycle) => {
            ("shared_walkway", Participants::of(&[Pedestrian, Bicycle]))
        }
        (Some(Pedestrian), _) => ("walkway", Pedestrian.into()),
        (Some(Bicycle), _) => ("bicycle_lane", Bicycle.into()),
        _ if is_shoulder(lane, rules) => ("road_shoulder", Participants::NONE),
        _ => ("road", Participants::VEHICLES),
    }
}

/// Autoware asks for a vehicle of no kind, and the tag that admits it admits every kind.
fn expressible(users: Participants) -> Participants {
    if users.contains(Participant::Car) {
        users | Participants::MOTOR_VEHICLES
    } else {
        users - Participant::Carpool.into()
    }
}

/// Returns the `participant` tags. Any such tag replaces all that the subtype allows.
fn participants(users: Participants) -> Tags {
    let implied = if users.contains(Participant::Car) { Participants::MOTOR_VEHICLES } else { Participants::NONE };
    let is_named = |who: Participant| who == Participant::Car || (users - implied).contains(who);
    // A "no" for vehicles of no kind would also bar the kinds that are named.
    let is_harmless = |who: Participant| users.contains(who) || !users.intersects(Participants::MOTOR_VEHICLES);
    let named = KEYS.iter().filter(|(who, ..)| is_named(*who) && is_harmless(*who));
    named.map(|(who, key, _)| (*key, yes_or_no(users.contains(*who)))).collect()
}

fn directions(RunRules { users, two_way, .. }: &RunRules) -> Tags {
    if two_way.is_empty() || two_way == users {
        return vec![("one_way", yes_or_no(two_way.is_empty()))];
    }
    let groups = [
        ("one_way:vehicle", Participants::MOTOR_VEHICLES),
        ("one_way:train", Participant::Rail.into()),
        ("one_way:pedestrian", Participant::Pedestrian.into()),
        ("one_way:bicycle", Participant::Bicycle.into()),
    ];
    let tag = |(key, group)| Some((key, yes_or_no(!two_way.contains((*users & group).first()?))));
    groups.into_iter().filter_map(tag).collect()
}

/// Returns the limit in km/h that Lanelet2 gives a lanelet without one.
fn default_limit(subtype: &str, is_urban: bool) -> f64 {
    match subtype {
        "highway" => ADVISED_SPEED,
        "play_street" => default_speeds::PLAY_STREET,
        "walkway" | "shared_walkway" | "crosswalk" => default_speeds::PEDESTRIAN,
        "bicycle_lane" => default_speeds::BICYCLE,
        _ if is_urban => default_speeds::URBAN,
        _ => default_speeds::NONURBAN,
    }
}

fn limits(rules: &RunRules, default: f64) -> Tags {
    let number = |limit: SpeedLimit| decimal(limit.speed().map_or(ADVISED_SPEED, |speed| speed * 3.6), 2);
    let main = rules.limit(rules.main_user());
    let own = |&(who, _, key): &(Participant, &str, &'static str)| {
        let limit = rules.limit(who).filter(|limit| Some(*limit) != main);
        let is_free =
            main.is_some() && rules.limit(who).is_none() && (rules.users & Participants::MOTOR_VEHICLES).contains(who);
        Some((key, limit.map(number).or(is_free.then(|| decimal(default, 2)))?))
    };
    let others: Tags = KEYS.iter().filter_map(own).collect();
    // With a limit for one participant alone, Lanelet2 would give the rest 0 km/h.
    let general = main.map(number).or((!others.is_empty()).then(|| decimal(default, 2)));
    let is_advice =
        main.map_or(general.is_some() && default == ADVISED_SPEED, |limit| !matches!(limit, SpeedLimit::Max(_)));
    let key = if others.is_empty() { "speed_limit_mandatory" } else { "speed_limit_mandatory:vehicle:car" };
    let advice = is_advice.then(|| (key, "no".into()));
    general.map(|number| ("speed_limit", number)).into_iter().chain(advice).chain(others).collect()
}

/// Returns a lanelet's tags. `lane` is the lane of the run's longest part.
pub fn lanelet(lane: &Lane, run @ Run { rules, .. }: &Run, losses: &mut Losses) -> Tags {
    let ((subtype, admitted), users) = (subtype(lane, rules), expressible(rules.users));
    let is_urban = !matches!(rules.class, RoadClass::Motorway | RoadClass::Rural);
    let mut all =
        tags([("type", "lanelet"), ("subtype", subtype), ("location", if is_urban { "urban" } else { "nonurban" })]);
    all.extend(directions(rules));
    all.extend(if users == admitted { Vec::new() } else { participants(users) });
    all.extend(limits(rules, default_limit(subtype, is_urban)));

    let is_for_motors = users.intersects(Participants::MOTOR_VEHICLES);
    for (list, applies) in [
        (&mut losses.with_other_users, users != rules.users),
        (&mut losses.without_limit, is_for_motors && rules.limit(rules.main_user()).is_none()),
        (&mut losses.not_road, users.contains(Participant::Car) && subtype != "road"),
    ] {
        list.extend(run.parts.iter().filter(|_| applies).map(|part| part.directed_lane.lane));
    }
    all
}
