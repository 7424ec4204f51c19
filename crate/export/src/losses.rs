//! What an export leaves out. The conversions to Lanelet2 and OpenDRIVE work out their own.

use roadlens_network::{End, Item, Lane, Look, Participants, SpeedLimit};

use crate::{ExportFormat, listing::listed, scope::Export};

fn with_count(count: usize, noun: &str) -> Option<String> {
    (count > 0).then(|| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }))
}

/// Joins those parts of a sentence that are there.
fn sentence<const COUNT: usize>(start: &str, parts: [Option<String>; COUNT]) -> Option<String> {
    listed(start, parts.into_iter().flatten())
}

/// Tells whether any motor vehicle's limit differs from the main user's.
fn has_further_limits(lane: &Lane) -> bool {
    let mut places = lane.speed_changes().chain([lane.range[0]]);
    places.any(|s| {
        let main = lane.speed_limit(s);
        let mut vehicles = (lane.users() & Participants::MOTOR_VEHICLES).iter();
        vehicles.any(|who| {
            let limit = lane.speed_rule(who, lane.entry, s).map(|it| it.value);
            limit.and_then(SpeedLimit::speed) != main
        })
    })
}

fn has_varying_limit(lane: &Lane) -> bool {
    let main = lane.speed_limit(lane.middle());
    let entries = End::BOTH.into_iter().filter(|entry| *entry == lane.entry || lane.is_two_way());
    entries.flat_map(|entry| lane.speed_zones(entry)).any(|(_, limit)| limit.and_then(|it| it.value.speed()) != main)
}

/// Gives a sentence for each kind of loss.
pub fn of(export: &Export, format: ExportFormat) -> Vec<String> {
    let (network, scope) = (export.network, &export.scope);
    let lanes = || network.lane_ids().filter(|lane| scope.has_lane(*lane));
    let named = |what: &str, is_hit: &dyn Fn(&Lane) -> bool| {
        listed(what, lanes().map(|id| &network[id]).filter(|lane| is_hit(lane)).map(|lane| lane.name.clone()))
    };
    let objects = || network.object_ids().filter(|id| scope.has(Item::Object(*id))).map(|id| &network[id]);
    let controls = &network.controls;
    let has_any = |lanes: &[_]| lanes.iter().any(|lane| scope.has_lane(*lane));
    let priorities =
        with_count(controls.priorities.iter().filter(|it| has_any(&it.yielding)).count(), "right-of-way rule");
    let objects = with_count(objects().filter(|object| matches!(object.look, Look::Object(_))).count(), "object");
    let crosswalks = controls.crosswalks.iter().filter(|it| scope.has(Item::Object(it.object))).count();
    let further = named("Only the main user's limit is given for the lanes", &has_further_limits);
    let losses = match format {
        ExportFormat::LaneGraph => {
            let markings = network.markings.iter().filter(|marking| scope.has_lane(marking.lane)).count();
            let parts = [
                with_count(markings, "painted line"),
                objects,
                with_count(crosswalks, "painted crosswalk"),
                priorities,
            ];
            vec![sentence("The lane graph leaves out", parts), further]
        }
        ExportFormat::GeoJson => {
            let branches = lanes().flat_map(|id| network.branches(id).iter().filter(move |it| it.end.lane == id));
            let branches =
                branches.map(|it| format!("{} and {}", network[it.end.lane].name, network[it.main.lane].name));
            vec![
                sentence("GeoJSON leaves out", [objects, with_count(crosswalks, "painted crosswalk"), priorities]),
                named("Only the limit at the middle is given for the lanes", &has_varying_limit),
                further,
                listed("The links partway along a lane are left out", branches),
            ]
        }
        ExportFormat::Glb | ExportFormat::Obj => {
            let has_links = lanes().any(|lane| network.linked_lanes(lane).next().is_some());
            vec![has_links.then(|| "A mesh holds shapes only; the lane graph has the links and traffic rules".into())]
        }
        ExportFormat::Lanelet2 | ExportFormat::OpenDrive => Vec::new(),
    };
    losses.into_iter().flatten().collect()
}
