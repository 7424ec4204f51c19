//! Edits of Lanelet2 whose changes are known from the edit alone.

use std::collections::BTreeSet;

use fastrand::Rng;
use roadlens_diff::Subject;

use crate::{
    element::Element,
    random_edits::{Expected, Format},
};

pub const FORMAT: Format = Format {
    edits: &[limit, remove_lanelet, raise_bound, repaint, add_fence, raise_way],
    ids,
    numbers: &["lat", "lon"],
};

type Outcome = Option<Vec<Expected>>;

/// These tags hold the id of a way.
const NAMING_TAGS: [&str; 3] = ["traffic_light_id", "intersection_area", "crosswalk_polygon"];

fn ids(element: &Element) -> Vec<(&'static str, String)> {
    match element.name.as_str() {
        "node" | "way" | "relation" => vec![("id", element.name.clone())],
        "nd" => vec![("ref", "node".into())],
        "member" => vec![("ref", element.get("type").into())],
        "tag" if NAMING_TAGS.contains(&element.get("k")) => vec![("v", "way".into())],
        _ => Vec::new(),
    }
}

fn tag<'a>(element: &'a Element, key: &str) -> &'a str {
    element.all("tag").find(|tag| tag.get("k") == key).map_or("", |tag| tag.get("v"))
}

fn set_tag(element: &mut Element, key: &str, value: impl std::fmt::Display) {
    element.children.retain(|child| child.get("k") != key);
    element.children.push(Element::parse(&format!(r#"<tag k="{key}" v="{value}"/>"#)));
}

fn find<'a>(map: &'a mut Element, name: &str, id: &str) -> Option<&'a mut Element> {
    map.all_mut(name).find(|it| it.get("id") == id)
}

/// Gives the ways or relations that hold a node, way or relation.
fn users<'a>(map: &'a Element, name: &str, id: &str) -> Vec<&'a Element> {
    let names = |it: &Element| it.get("ref") == id && name == if it.name == "nd" { "node" } else { it.get("type") };
    map.children.iter().filter(|user| user.children.iter().any(names)).collect()
}

fn nodes(way: &Element) -> Vec<String> {
    way.all("nd").map(|node| node.get("ref").into()).collect()
}

/// Gives a road whose bounds no earlier edit has touched, and those bounds.
fn any_road(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Option<(String, [String; 2])> {
    let road = map.any("relation", random).filter(|it| tag(it, "subtype") == "road" && it.get("action") != "delete")?;
    let bound = |role| Some(road.all("member").find(|it| it.get("role") == role)?.get("ref").to_owned());
    let (id, bounds) = (road.get("id").to_owned(), [bound("left")?, bound("right")?]);
    let are_free = bounds.each_ref().map(|bound| taken.insert(bound.clone()));
    (are_free == [true; 2]).then_some((id, bounds))
}

fn raise(node: &mut Element, amount: f64) {
    set_tag(node, "ele", tag(node, "ele").parse().unwrap_or(0.0) + amount);
}

fn limit(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Outcome {
    let (id, _) = any_road(map, taken, random)?;
    set_tag(find(map, "relation", &id)?, "speed_limit", 7);
    Some(vec![Expected::changed(Subject::Lane, &id, &["speed_limit"])])
}

/// The bounds stay in the file, as they do when an editor deletes a relation.
fn remove_lanelet(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Outcome {
    let (id, _) = any_road(map, taken, random).filter(|(id, _)| users(map, "relation", id).is_empty())?;
    find(map, "relation", &id).filter(|road| road.all("member").count() == 2)?;
    map.children.retain(|it| it.name != "relation" || it.get("id") != id);
    Some(vec![Expected::removed(Subject::Lane, &id)])
}

fn raise_bound(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Outcome {
    let ((_, [bound, _]), amount) = (any_road(map, taken, random)?, 0.07 + 0.2 * random.f64());
    let all = nodes(find(map, "way", &bound)?);
    let node = random.choice(all.get(1..all.len() - 1)?).filter(|node| users(map, "node", node).len() == 1)?;
    let lanelets = users(map, "way", &bound);
    lanelets.iter().all(|it| tag(it, "type") == "lanelet").then_some(())?;
    let expected = lanelets.iter().map(|it| Expected::moved(Subject::Lane, it.get("id"), amount)).collect();
    raise(find(map, "node", node)?, amount);
    Some(expected)
}

fn repaint(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Outcome {
    let (_, [bound, _]) = any_road(map, taken, random)?;
    set_tag(find(map, "way", &bound).filter(|way| tag(way, "type") == "line_thin")?, "color", "blue");
    Some(vec![Expected::changed(Subject::Marking, &bound, &["color", "marking"])])
}

/// The fence runs from a bound's start to the other bound's end.
fn add_fence(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Outcome {
    let ((_, [left, right]), id) = (any_road(map, taken, random)?, 900_000_000 + taken.len());
    let [from, to] = [nodes(find(map, "way", &left)?).remove(0), nodes(find(map, "way", &right)?).pop()?];
    let fence = format!(r#"<way id="{id}"><nd ref="{from}"/><nd ref="{to}"/><tag k="type" v="fence"/></way>"#);
    map.children.push(Element::parse(&fence));
    Some(vec![Expected::added(Subject::Object)])
}

/// Raises all of a line that is no bound, and that shares no node.
fn raise_way(map: &mut Element, taken: &mut BTreeSet<String>, random: &mut Rng) -> Outcome {
    let is_wanted = |way: &&Element| matches!(tag(way, "type"), "stop_line" | "traffic_sign" | "traffic_light");
    let way = random.choice(Vec::from_iter(map.all("way").filter(is_wanted)))?;
    let (id, all, amount) = (way.get("id").to_owned(), nodes(way), 0.07 + 0.2 * random.f64());
    let is_apart = all.iter().all(|node| users(map, "node", node).len() == 1)
        && users(map, "way", &id).iter().all(|user| tag(user, "type") != "lanelet");
    // The reader chooses the height of a node that states none.
    find(map, "node", &all[0]).filter(|node| !tag(node, "ele").is_empty())?;
    (is_apart && taken.insert(id.clone())).then_some(())?;
    map.all_mut("node").filter(|node| all.iter().any(|id| id == node.get("id"))).for_each(|node| raise(node, amount));
    Some(vec![Expected::moved(Subject::Object, &id, amount)])
}
