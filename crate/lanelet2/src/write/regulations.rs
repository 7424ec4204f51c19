//! Lights, signs and priorities as regulatory elements, with their stop lines.

use std::{
    collections::{BTreeMap, HashMap},
    io,
};

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{Duty, FixtureId, HaltingPlace, Item, LaneId, Layout, Prop};
use rstar::RTree;

use super::{
    Conversion,
    document::{Document, Id, Member, Tags},
    metres,
    tagging::tags,
};

/// Lanes share a stop line where theirs are no further apart along the road.
const ABREAST: f64 = 3.0;
/// The cosine of the widest angle between such lanes.
const SAME_WAY: f64 = 0.8;
/// A painted line that passes so near to where a rule stops cars is that rule's.
const SAME_LINE: f64 = 1.0;
const MOST_STUBS: usize = 8;

/// The lanes that one control stops at one line.
struct Approach {
    ahead: DVec3,
    /// Left and right.
    ends: [DVec3; 2],
    stretches: Vec<usize>,
}

fn nearest_point(line: &[DVec3], point: DVec3) -> DVec3 {
    let feet = line.windows(2).map(|segment| polyline::foot([segment[0], segment[1]], point));
    feet.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(line[0])
}

/// On the stretch that is nearest to the line. A lane that has shrunk to nothing hands it on.
fn approach(conversion: &Conversion, layout: &Layout, place: &HaltingPlace) -> Option<Approach> {
    let onward = std::iter::successors(Some(place.course), |course| conversion.network.successors(*course).next());
    let stretches = onward.take(MOST_STUBS).map(|course| layout.of_lane(course.lane)).find(|own| !own.is_empty())?;
    let ([middle, beyond], bounds) = (place.line, &layout.bounds);
    let edges =
        |stretch: usize| layout.stretches[stretch].bounds.map(|bound| nearest_point(&bounds[bound].points, middle));
    let miss = |stretch: &usize| edges(*stretch).iter().map(|edge| edge.distance(middle)).sum::<f64>();
    let stretch = stretches.min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
    let ([right, left], ahead) = (edges(stretch), beyond - middle);
    let half = ahead.truncate().perp().extend(0.0) * right.distance(left) / 2.0;
    Some(Approach { ahead, ends: [middle + half, middle - half], stretches: vec![stretch] })
}

fn merge(approaches: &mut Vec<Approach>, new: Approach) {
    let is_abreast = |old: &&mut Approach| {
        old.ahead.dot(new.ends[0] - old.ends[0]).abs() <= ABREAST && old.ahead.dot(new.ahead) >= SAME_WAY
    };
    let Some(old) = approaches.iter_mut().find(is_abreast) else { return approaches.push(new) };
    for (end, outward) in [(0, 1.0), (1, -1.0)] {
        if outward * old.ahead.truncate().perp_dot((new.ends[end] - old.ends[end]).truncate()) > 0.0 {
            old.ends[end] = new.ends[end];
        }
    }
    old.stretches.extend(new.stretches);
}

/// Along its lower edge, from left to right as a driver sees it.
fn write_head(document: &mut Document, head: &Prop, duty: Duty) -> io::Result<Id> {
    let [kind, subtype] = match duty {
        Duty::Light => ["traffic_light", "red_yellow_green"],
        Duty::Stop => ["traffic_sign", "stop_sign"],
        Duty::GiveWay => ["traffic_sign", "de205"],
    };
    let edge = [-0.5, 0.5].map(|across| head.place(DVec3::Y * across));
    document.line(&edge, &tags([("type", kind), ("subtype", subtype), ("height", &metres(head.size.z))]))
}

/// Those that no rule has. One that is painted as an area is given by its longest edge.
fn write_painted_lines(conversion: &Conversion, layout: &Layout, document: &mut Document) -> io::Result<()> {
    let taken = RTree::bulk_load(conversion.halting_places.iter().map(|place| place.line[0].to_array()).collect());
    let corners = layout.bounds.iter().flat_map(|bound| polyline::densified(&bound.points, 5.0));
    let lanes = RTree::bulk_load(corners.map(|corner| corner.to_array()).collect());
    for line in conversion.controls.stop_lines.iter().filter(|line| line.len() > 1) {
        let longest = line.windows(2).max_by(|a, b| polyline::length(a).total_cmp(&polyline::length(b)));
        let line = longest.filter(|_| line.first() == line.last()).unwrap_or(line);
        let comes_within = |tree: &RTree<[f64; 3]>, reach: f64| {
            let is_near = |point: &DVec3| tree.locate_within_distance(point.to_array(), reach * reach).next().is_some();
            polyline::densified(line, SAME_LINE / 2.0).iter().any(is_near)
        };
        if comes_within(&lanes, 5.0) && !comes_within(&taken, SAME_LINE) {
            document.line(line, &tags([("type", "stop_line")]))?;
        }
    }
    Ok(())
}

/// Gives the ids of the rules for each stretch.
pub fn write(conversion: &Conversion, layout: &Layout, document: &mut Document) -> io::Result<Vec<Vec<Id>>> {
    let Conversion { network, controls, is_wanted, .. } = *conversion;
    let mut approaches = BTreeMap::<_, Vec<_>>::new();
    for place in conversion.halting_places.iter().filter(|place| is_wanted(Item::Lane(place.course.lane))) {
        approach(conversion, layout, place)
            .into_iter()
            .for_each(|new| merge(approaches.entry(place.control).or_default(), new));
    }
    let mut rules = vec![Vec::new(); layout.stretches.len()];
    let mut add = |document: &mut Document, members: &[Member], own: Tags, stretches: &[usize]| {
        let id = document.new_id();
        document.relation(id, members, &[tags([("type", "regulatory_element")]), own].concat());
        for stretch in stretches {
            let own: &mut Vec<Id> = &mut rules[*stretch];
            own.extend((own.last() != Some(&id)).then_some(id));
        }
    };
    let mut heads = HashMap::<FixtureId, Id>::new();
    for (control, approaches) in approaches.into_iter().map(|(index, all)| (&controls.controls[index], all)) {
        let mut members = Vec::new();
        for (id, head) in control.fixtures.iter().filter_map(|id| Some((*id, network[*id].head()?))) {
            let way = heads.get(&id).map_or_else(|| write_head(document, head, control.duty), |way| Ok(*way))?;
            heads.insert(id, way);
            members.push(("way", "refers", way));
        }
        let subtype = if control.duty == Duty::Light { "traffic_light" } else { "traffic_sign" };
        for Approach { ends, stretches, .. } in approaches {
            let line = ("way", "ref_line", document.line(&ends, &tags([("type", "stop_line")]))?);
            let own = tags([("subtype", subtype), ("source_signal", &network[control.signal].name)]);
            add(document, &[&members[..], &[line]].concat(), own, &stretches);
        }
    }
    let driven = |lanes: &Vec<LaneId>| -> Vec<_> {
        lanes.iter().filter(|lane| network[**lane].is_drivable()).flat_map(|lane| layout.of_lane(*lane)).collect()
    };
    for [first, second] in controls.priorities.iter().map(|it| [&it.first, &it.yielding].map(driven)) {
        let role = |role| move |stretch: &usize| ("relation", role, stretch + 1);
        let members: Vec<_> = first.iter().map(role("right_of_way")).chain(second.iter().map(role("yield"))).collect();
        if !first.is_empty() && !second.is_empty() {
            add(document, &members, tags([("subtype", "right_of_way")]), &[first, second].concat());
        }
    }
    write_painted_lines(conversion, layout, document).map(|()| rules)
}
