//! Attaches a lanelet to a traffic light. It adds a stop line, because Autoware ignores a light without one.

use roadlens_format::EditError;
use roadlens_geometry::polyline;
use roadlens_network::{End, Item, LaneEnd, LaneId, LaneKind};
use roadlens_source::{Span, read_record};

use super::{LaneletEditor, Refusal};
use crate::{
    model::{Member, Relation},
    tags::tag,
};

/// A stop line that passes this near to a lanelet's end is where its traffic stops.
const LINE_REACH: f64 = 25.0;

fn member(kind: &str, role: &str, id: impl std::fmt::Display) -> String {
    format!("<member type=\"{kind}\" role=\"{role}\" ref=\"{id}\"/>")
}

impl<'a> LaneletEditor<'a, '_> {
    fn add_member(&mut self, relation: Span, member: String) {
        let members = [member];
        read_record(self.source, relation, |record| {
            self.patch.insert(relation, record.children("member").last().map(|last| last.span()), &members);
        });
    }

    /// Traffic stops before it enters a junction, and elsewhere at the end of its lanelet.
    fn stopping_end(&self, lane: LaneId) -> LaneEnd {
        let is_turn = self.lanelet(lane).relation.tags.text("turn_direction").is_some();
        let is_in_junction = is_turn || self.lowered.network[lane].junction.is_some();
        LaneEnd { lane, end: if is_in_junction { End::Start } else { End::End } }
    }

    /// Returns whether a rule's stop line lies across the way of the traffic at an end.
    fn is_stopped_by(&self, rule: &Relation, end: LaneEnd) -> bool {
        let [right, left] = self.lowered.network.facing_edges(end);
        let along = ((right - left).truncate().perp().normalize_or_zero() * LINE_REACH).extend(0.0);
        let way = [-1.0, 1.0].map(|sign| right.midpoint(left) + along * sign);
        let mut lines = rule.ways("ref_line").map(|line| self.lowered.points(&self.lowered.map.ways[line].nodes));
        lines.any(|line| polyline::crossing(&line, &way).is_some())
    }

    /// Adds a stop line between the two nodes of an end. Returns the `<member>` that refers to it.
    fn add_stop_line(&mut self, LaneEnd { lane, end }: LaneEnd, id: i128) -> String {
        let (map, lanelet) = (self.lowered.map, self.lanelet(lane));
        let [right, left] = lanelet.bounds.each_ref().map(|bound| map.nodes[bound.ends()[end as usize]].id);
        let nodes = format!("<nd ref=\"{left}\"/><nd ref=\"{right}\"/>");
        let way = format!("<way id=\"{id}\" version=\"1\">{nodes}{}</way>", tag("type", "stop_line"));
        self.patch.insert_after(map.ways[lanelet.bounds[0].ways[0].0].span, &way);
        member("way", "ref_line", id)
    }

    /// Returns a light's regulatory elements, and the members for a new one. The light is a regulatory element or a
    /// way.
    fn elements_of(&self, light: Item) -> Option<(Vec<&'a Relation<'a>>, String)> {
        let map = self.lowered.map;
        let lights = map.relations.iter().filter(|relation| relation.tags.is("subtype", "traffic_light"));
        let (own, heads): (_, Vec<_>) = match map.element_at(self.lowered.network.details(light).span)? {
            Member::Relation(index) if map.relations[index].tags.is("subtype", "traffic_light") => {
                (Some(&map.relations[index]), map.relations[index].ways("refers").collect())
            }
            Member::Way(way) if map.ways[way].tags.is("type", "traffic_light") => (None, vec![way]),
            _ => return None,
        };
        let sharing = lights.filter(|rule| rule.ways("refers").any(|way| heads.contains(&way)));
        let rules: Vec<_> = own.into_iter().chain(sharing).collect();
        let members = match rules.first() {
            Some(rule) => (["refers", "light_bulbs"].into_iter())
                .flat_map(|role| rule.ways(role).map(move |way| member("way", role, map.ways[way].id)))
                .collect(),
            None => member("way", "refers", map.ways[heads[0]].id),
        };
        Some((rules, members))
    }

    /// An element has one stop line. So a light gets a new element where it has none, or only such for other lanes.
    pub(super) fn attach_light(&mut self, lane: LaneId, light: Item, is_attached: bool) -> Result<(), EditError> {
        let (lanelet, end) = (self.lanelet(lane).relation, self.stopping_end(lane));
        let refusal = || Refusal::NotALight(self.lowered.network.item_name(light));
        let (rules, heads) = self.elements_of(light).ok_or_else(refusal)?;
        let references = |rule: &&Relation| self.references(lanelet.span, "member", Some("relation"), rule.id);
        if !is_attached {
            let is_named = |rule: &&Relation| !matches!(light, Item::Signal(_)) || rule.id == rules[0].id;
            let mut members: Vec<_> = rules.iter().copied().filter(is_named).flat_map(|it| references(&it)).collect();
            members.dedup();
            members.into_iter().for_each(|member| self.patch.remove(member));
            return Ok(());
        }
        if rules.iter().any(|rule| !references(rule).is_empty()) {
            return Err(Refusal::UnderLight(lanelet.id.into()).into());
        }
        let (free, is_crosswalk) = (self.free_id(), self.lowered.network[lane].kind == LaneKind::Crosswalk);
        // Pedestrians have no stop line.
        let id = if let Some(rule) = rules.iter().find(|rule| is_crosswalk || self.is_stopped_by(rule, end)) {
            rule.id.to_owned()
        } else if let Some(rule) = rules.iter().find(|rule| rule.ways("ref_line").next().is_none()) {
            let line = self.add_stop_line(end, free);
            self.add_member(rule.span, line);
            rule.id.to_owned()
        } else {
            let line = if is_crosswalk { String::new() } else { self.add_stop_line(end, free + 1) };
            let tags = tag("type", "regulatory_element") + &tag("subtype", "traffic_light");
            let element = format!("<relation id=\"{free}\" version=\"1\">{heads}{line}{tags}</relation>");
            self.patch.insert_after(lanelet.span, &element);
            free.to_string()
        };
        self.add_member(lanelet.span, member("relation", "regulatory_element", id));
        Ok(())
    }
}
