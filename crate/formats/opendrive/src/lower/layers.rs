//! Lowers temporary lanes, which lie over the permanent ones and take their traffic.

use std::collections::HashMap;

use roadlens_network::{End, LaneEnd, Network, RoadId};
use roadlens_source::Findings;

use super::{Roads, lanes::Layout, markings};

/// A road, whether the layer is the temporary one, a lane's id, an end of it, and the s of that end in centimetres.
type Key = (RoadId, bool, i32, End, i64);

fn key(road: RoadId, is_temporary: bool, id: i32, end: End, s: f64) -> Key {
    (road, is_temporary, id, end, (s * 100.0).round() as i64)
}

pub fn add_temporary<'a>(network: &mut Network, permanent: &[Layout<'a>], roads: &Roads) -> Vec<Layout<'a>> {
    let mut temporary = Vec::new();
    for layout in permanent {
        if let Some(road) = &layout.road.temporary {
            // Only the permanent lanes are checked.
            temporary.push(Layout::new(network, road, layout.id, None, &Findings::default()));
            markings::add(network, &temporary[temporary.len() - 1], &Findings::default());
        }
    }
    if temporary.is_empty() {
        return temporary;
    }
    let lanes = || {
        permanent.iter().chain(&temporary).flat_map(|layout| layout.lanes().map(move |(id, lane)| (layout, *id, *lane)))
    };
    let mut ends = HashMap::new();
    for (layout, id, lane) in lanes() {
        let keyed = End::BOTH.map(|end| {
            (
                key(layout.id, layout.road.is_temporary, lane.id, end, network[id].range[end as usize]),
                LaneEnd { lane: id, end },
            )
        });
        ends.extend(keyed);
    }
    for (layout, id, link) in
        lanes().flat_map(|(layout, id, lane)| lane.layer_links.iter().map(move |link| (layout, id, link)))
    {
        let s = network[id].range[link.end as usize];
        let next_road = layout.road.links[link.end as usize]
            .as_ref()
            .filter(|next| !next.is_junction && s == [0.0, layout.road.length][link.end as usize]);
        let beyond = next_road.and_then(|next| Some((roads.get(next.id.as_str())?, next.contact?)));
        let (road, end, s) = beyond.map_or((layout.id, link.end.opposite(), s), |(other, end)| {
            (other.id, end, [0.0, other.road.length][end as usize])
        });
        let layers =
            [true, false].into_iter().filter(|layer| link.is_to_temporary.is_none_or(|stated| stated == *layer));
        if let Some(other) = layers.filter_map(|layer| ends.get(&key(road, layer, link.id, end, s))).next() {
            network.link(LaneEnd { lane: id, end: link.end }, *other);
        }
    }
    network.prefer_temporary_links();
    temporary
}
