//! What regulatory elements mean to traffic.

use roadlens_network::{Control, Controls, Duty, FixtureId, Item, LaneId, Network, Signal};

fn members<'a>(signal: &'a Signal, wanted: &'a str) -> impl Iterator<Item = Item> + 'a {
    signal.details.members.iter().filter(move |(role, _)| role.eq_ignore_ascii_case(wanted)).map(|(_, item)| *item)
}

fn lanes(signal: &Signal, role: &str) -> Vec<LaneId> {
    members(signal, role).filter_map(|item| if let Item::Lane(id) = item { Some(id) } else { None }).collect()
}

fn fixtures(signal: &Signal, role: &str) -> Vec<FixtureId> {
    members(signal, role).filter_map(|item| if let Item::Fixture(id) = item { Some(id) } else { None }).collect()
}

pub fn controls(network: &Network) -> Controls {
    let mut all = Controls::default();
    for id in network.signal_ids() {
        let signal = &network[id];
        let heads = fixtures(signal, "refers");
        let posted = heads.iter().find_map(|head| network[*head].duty()).filter(|duty| *duty != Duty::Light);
        let (duty, governed) = match (signal.type_name.to_ascii_lowercase().as_str(), posted) {
            ("traffic_light", _) => (Duty::Light, signal.lanes.clone()),
            ("all_way_stop", _) => (Duty::Stop, lanes(signal, "yield")),
            ("right_of_way", posted) => {
                all.priorities.push([lanes(signal, "right_of_way"), lanes(signal, "yield")]);
                (posted.unwrap_or(Duty::GiveWay), lanes(signal, "yield"))
            }
            (_, Some(duty)) => (duty, signal.lanes.clone()),
            (_, None) => continue,
        };
        let lines = fixtures(signal, "ref_line").into_iter().map(|line| network[line].lines[0].clone()).collect();
        let lanes = governed.into_iter().map(|lane| (lane, None)).collect();
        all.controls.push(Control { signal: id, duty, lanes, lines, fixtures: heads });
    }
    all
}
