//! Edits of OpenDRIVE whose changes are known from the edit alone.

use std::collections::BTreeSet;

use fastrand::Rng;
use roadlens_diff::Subject;

use crate::{
    element::Element,
    random_edits::{Expected, Format},
};

pub const FORMAT: Format = Format {
    edits: &[widen, limit, remove_sidewalk, repaint, cut_link, add_object, move_signal, remove_object],
    ids,
    numbers: &["s", "t", "x", "y", "hdg", "length", "sOffset", "a", "b", "c", "d", "curvature"],
};

type Outcome = Option<Vec<Expected>>;

fn ids(element: &Element) -> Vec<(&'static str, String)> {
    let ids: &[_] = match element.name.as_str() {
        "road" => &[("id", "road"), ("junction", "junction")],
        "predecessor" | "successor" => &[("elementId", element.get("elementType"))],
        "connection" => &[("incomingRoad", "road"), ("connectingRoad", "road"), ("linkedRoad", "road")],
        "priority" => &[("high", "road"), ("low", "road")],
        "segment" => &[("roadId", "road")],
        "junction" => &[("id", "junction")],
        "signal" | "signalReference" | "dependency" => &[("id", "signal")],
        "control" => &[("signalId", "signal")],
        "controller" => &[("id", "controller")],
        _ => &[],
    };
    let stated = ids.iter().filter(|(name, _)| !matches!(element.get(name), "" | "-1"));
    stated.map(|(name, sort)| (*name, (*sort).to_owned())).collect()
}

/// Applies an edit to a road that has had none.
fn on_road(
    map: &mut Element,
    taken: &mut BTreeSet<String>,
    random: &mut Rng,
    edit: impl FnOnce(&mut Element, &mut Rng) -> Option<Expected>,
) -> Outcome {
    // The lanes of a temporary layer are not part of the network.
    let road = map.any("road", random).filter(|it| !taken.contains(it.get("id")) && it.all("lanes").count() == 1)?;
    let expected = edit(road, random)?;
    taken.insert(road.get("id").into());
    Some(vec![expected])
}

/// Gives the lane sections of a road that are over 2 m long, each with the start of its lanes' names.
fn sections(road: &mut Element) -> Vec<Option<(&mut Element, String)>> {
    let (id, length) = (road.get("id").to_owned(), road.number("length"));
    let all: Vec<_> = road.all_mut("lanes").flat_map(|lanes| lanes.all_mut("laneSection")).collect();
    let ends: Vec<_> = all.iter().skip(1).map(|section| section.number("s")).chain([length]).collect();
    let numbered = all.into_iter().zip(ends).enumerate();
    numbered.map(|(at, (it, end))| (end - it.number("s") > 2.0).then(|| (it, format!("{id}/{at}/")))).collect()
}

/// Gives the lanes on one side of a section, from the centre outward, and the start of their names.
fn any_side<'a>(road: &'a mut Element, random: &mut Rng) -> Option<(&'a mut Vec<Element>, String)> {
    let (section, name) = random.choice(sections(road))??;
    let lanes = &mut section.first(if random.bool() { "left" } else { "right" })?.children;
    lanes.sort_by_key(|lane| lane.number("id").abs() as u32);
    Some((lanes, name))
}

/// An object or a signal stands on the lane under it, and a sign overrules a lane's limit.
fn bare(road: &mut Element) -> Option<&mut Element> {
    let is_bare = road.all("objects").chain(road.all("signals")).all(|list| list.children.is_empty());
    is_bare.then_some(road)
}

fn widen(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Outcome {
    on_road(map, taken, random, |road, random| {
        let ((lanes, name), amount) = (any_side(bare(road)?, random)?, 0.07 + random.f64());
        let lane = lanes.last_mut().filter(|lane| lane.all("width").any(|width| width.number("a") > 1.0))?;
        lane.all_mut("width").for_each(|width| width.increase("a", amount));
        Some(Expected::moved(Subject::Lane, &(name + lane.get("id")), amount))
    })
}

fn limit(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Outcome {
    on_road(map, taken, random, |road, random| {
        // A road without a limit of its own may be passing on that of a sign.
        road.first("type")?.first("speed")?;
        let (lanes, name) = any_side(bare(road)?, random)?;
        let lane = random.choice(lanes).filter(|lane| lane.get("type") == "driving")?;
        lane.children.retain(|child| child.name != "speed");
        lane.children.push(Element::parse(r#"<speed sOffset="0" max="7" unit="km/h"/>"#));
        Some(Expected::changed(Subject::Lane, &(name + lane.get("id")), &["speed_limit"]))
    })
}

fn remove_sidewalk(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Outcome {
    on_road(map, taken, random, |road, random| {
        let (lanes, name) = any_side(bare(road)?, random).filter(|(lanes, _)| lanes.len() > 1)?;
        let lane = lanes.pop_if(|lane| lane.get("type") == "sidewalk")?;
        Some(Expected::removed(Subject::Lane, &(name + lane.get("id"))))
    })
}

fn repaint(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Outcome {
    on_road(map, taken, random, |road, random| {
        let (lanes, name) = any_side(road, random)?;
        let lane = random.choice(lanes).filter(|lane| lane.all("roadMark").count() == 1)?;
        let mark = lane.first("roadMark").filter(|mark| matches!(mark.get("type"), "solid" | "broken"))?;
        mark.visit(&mut |it| it.set("color", "blue"));
        Some(Expected::changed(Subject::Marking, &(name + lane.get("id")), &["marking"]))
    })
}

/// Takes away the link between two sections of a lane on the right, which is stated from both its ends.
fn cut_link(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Outcome {
    on_road(map, taken, random, |road, random| {
        let mut all = sections(road);
        let at = random.usize(..all.len());
        let [Some((before, name)), Some((after, _))] = all.get_mut(at..at + 2)? else { return None };
        let lane = before.first("right")?.any("lane", random).filter(|lane| lane.get("type") == "driving")?;
        let (id, link) = (lane.get("id").to_owned(), lane.first("link")?);
        link.first("successor")?;
        link.children.retain(|it| it.name != "successor");
        after.visit(&mut |it| it.children.retain(|it| it.name != "predecessor" || it.get("id") != id));
        Some(Expected::changed(Subject::Lane, &format!("{name}{id}"), &["successors"]))
    })
}

fn add_object(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Outcome {
    on_road(map, taken, random, |road, random| {
        let (id, s) = (road.get("id"), road.number("length") * random.f64());
        let object = format!(r#"<object id="new{id}" type="obstacle" s="{s}" t="9" length="1" width="1" height="1"/>"#);
        if road.first("objects").is_none() {
            road.children.push(Element::parse("<objects/>"));
        }
        road.first("objects")?.children.push(Element::parse(&object));
        Some(Expected::added(Subject::Object))
    })
}

fn remove_object(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Outcome {
    on_road(map, taken, random, |road, _| {
        let object = road.first("objects")?.children.pop_if(|it| it.name == "object")?;
        Some(Expected::removed(Subject::Object, object.get("id")))
    })
}

fn move_signal(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Outcome {
    let mut ids = Vec::new();
    map.visit(&mut |it| ids.extend((it.name == "signal").then(|| it.get("id").to_owned())));
    on_road(map, taken, random, |road, random| {
        let place = |signal: &Element| ["s", "t"].map(|name| signal.number(name));
        let places: Vec<_> = road.first("signals")?.all("signal").map(place).collect();
        // Of two signals that share an id or a place, either could be said to have moved.
        let is_unique = |signal: &&mut Element| {
            ids.iter().filter(|id| *id == signal.get("id")).count() == 1
                && places.iter().filter(|other| **other == place(signal)).count() == 1
        };
        let signal = road.first("signals")?.any("signal", random).filter(is_unique)?;
        // A signal that lies on the road is paint, and would become a sign.
        (signal.number("zOffset") > 1.0).then_some(())?;
        let amount = 0.07 + 0.2 * random.f64();
        signal.increase("zOffset", amount);
        Some(Expected::moved(Subject::Signal, signal.get("id"), amount))
    })
}
