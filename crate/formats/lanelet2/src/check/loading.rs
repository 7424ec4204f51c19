//! Reports what the Lanelet2 library, with Autoware's extension, refuses to load. Autoware then refuses the whole map.

use std::ops::RangeInclusive;

use roadlens_source::{Findings, Span};

use crate::{
    Lowered,
    model::{Member, Relation, RelationKind},
    rules,
};

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Line,
    Polygon,
    LineOrPolygon,
    Lanelet,
}

/// A role, the shape that its members must have, and how many of them there may be.
type MemberRule = (&'static str, Shape, RangeInclusive<usize>);

const ANY: usize = usize::MAX;

/// These are all the subtypes of regulatory element that can be loaded.
const SUBTYPES: &[(&str, &[MemberRule])] = {
    use Shape::*;
    &[
        ("traffic_light", &[("refers", LineOrPolygon, 1..=ANY), ("ref_line", Line, 0..=1)]),
        ("right_of_way", &[("right_of_way", Lanelet, 1..=ANY), ("yield", Lanelet, 1..=ANY)]),
        ("all_way_stop", &[("right_of_way", Lanelet, 0..=0)]),
        ("traffic_sign", &[]),
        ("speed_limit", &[]),
        ("regulatory_element", &[]),
        ("crosswalk", &[]),
        ("roundabout", &[]),
        ("bus_stop_area", &[("refers", Polygon, 1..=ANY)]),
        ("no_parking_area", &[("refers", Polygon, 1..=ANY)]),
        ("detection_area", &[("refers", Polygon, 1..=ANY), ("ref_line", Line, 1..=1)]),
        ("no_stopping_area", &[("refers", Polygon, 1..=ANY), ("ref_line", Line, 0..=1)]),
        ("road_marking", &[("refers", Line, 1..=1)]),
        ("speed_bump", &[("refers", Polygon, 1..=1)]),
        ("virtual_traffic_light", &[("start_line", Line, 1..=1), ("end_line", Line, 1..=ANY)]),
    ]
};

fn refuse(findings: &Findings, span: Span, cause: String) {
    findings.error(span, rules::REFUSED, format!("{cause}. Lanelet2 cannot load it, so Autoware refuses the map"));
}

impl Lowered<'_> {
    fn is_shaped(&self, member: Member, shape: Shape) -> bool {
        match (member, shape) {
            (Member::Way(way), Shape::Line | Shape::Polygon) => {
                self.map.ways[way].is_polygon() == (shape == Shape::Polygon)
            }
            (Member::Way(_), Shape::LineOrPolygon) => true,
            (Member::Relation(index), Shape::Lanelet) => self.map.relations[index].kind == RelationKind::Lanelet,
            _ => false,
        }
    }

    fn kind_of(&self, member: Member) -> Option<RelationKind> {
        if let Member::Relation(index) = member { Some(self.map.relations[index].kind) } else { None }
    }

    fn check_rule(&self, rule: &Relation, findings: &Findings) {
        let refuse = |cause: String| refuse(findings, rule.span, format!("regulatory element {} {cause}", rule.id));
        let Some(subtype) = rule.tags.text("subtype") else {
            // An empty subtype makes a generic element.
            return if !rule.tags.has_key_starting("subtype") {
                refuse("has no subtype".into())
            };
        };
        let Some((_, needs)) = SUBTYPES.iter().find(|(known, _)| *known == subtype) else {
            return refuse(format!("has the subtype \"{subtype}\", which neither Lanelet2 nor Autoware knows"));
        };
        for (role, shape, allowed) in *needs {
            let count = rule.in_role(role).filter(|member| self.is_shaped(*member, *shape)).count();
            let noun = ["line", "polygon", "way", "lanelet"][*shape as usize];
            if count < *allowed.start() {
                let message = format!(
                    "{subtype} {} has no {noun} with the role {role}; expected one. Lanelet2 cannot load it, so Autoware refuses the map",
                    rule.id
                );
                findings.error(rule.span, rules::INCOMPLETE_RULE, message);
            } else if count > *allowed.end() {
                refuse(format!("has {count} {noun}s with the role {role}; expected at most {}", allowed.end()));
            }
        }
        let [lines, yielding] = ["ref_line", "yield"].map(|role| rule.in_role(role).count());
        if subtype == "all_way_stop" && lines != 0 && lines != yielding {
            refuse(format!("has {lines} stop lines for {yielding} lanelets; expected one for each, or none"));
        } else if subtype == "all_way_stop" && yielding == 0 {
            let message = format!("all_way_stop {} has no member with the role yield; expected at least one", rule.id);
            findings.warning(rule.span, rules::INCOMPLETE_RULE, message);
        }
        if ["traffic_sign", "speed_limit"].contains(&subtype) && self.map.sign_type(rule).is_none() {
            refuse(
                "does not say which sign it is; expected a subtype on the way that it refers to, or else a sign_type"
                    .into(),
            );
        }
        let is_unsupported = |member| matches!(self.kind_of(member), Some(RelationKind::Rule | RelationKind::Other));
        if rule.members.iter().any(|(_, member)| is_unsupported(*member)) {
            refuse("has a relation as a member that is neither a lanelet nor an area".into());
        }
    }

    /// Checks a lanelet or an area. The reader has already reported missing or split bounds, and open rings.
    fn check_primitive(&self, relation: &Relation, findings: &Findings) {
        let is_lanelet = relation.kind == RelationKind::Lanelet;
        let (noun, roles) = if is_lanelet {
            ("lanelet", &["left", "right", "centerline"][..])
        } else {
            ("area", &["outer", "inner"][..])
        };
        let refuse = |cause: String| refuse(findings, relation.span, format!("{noun} {} {cause}", relation.id));
        for role in roles {
            let misspelt = relation.members.iter().find(|(own, _)| own != role && own.eq_ignore_ascii_case(role));
            if let Some((own, _)) = misspelt.filter(|_| !["centerline", "inner"].contains(role)) {
                refuse(format!("has the role \"{own}\"; expected \"{role}\""));
            } else if relation.in_role(role).any(|member| !self.is_shaped(member, Shape::Line)) {
                refuse(format!("has a {role} member that is no line"));
            } else if is_lanelet && relation.in_role(role).count() > 1 && !self.has_split_bound(relation, role) {
                refuse(format!("has several {role} members; expected one"));
            }
        }
        if relation.in_role("regulatory_element").any(|member| self.kind_of(member) != Some(RelationKind::Rule)) {
            refuse("has a member with the role regulatory_element that is none".into());
        }
    }

    fn has_split_bound(&self, lanelet: &Relation, role: &str) -> bool {
        role != "centerline" && lanelet.ways(role).any(|way| Some(way) != lanelet.ways(role).next())
    }

    pub(super) fn check_loading(&self, findings: &Findings) {
        for way in self.map.ways.iter().filter(|way| way.nodes.is_empty()) {
            refuse(findings, way.span, format!("way {} has no nodes", way.id));
        }
        let nodes = self.map.nodes.iter().map(|node| (node.id, node.span));
        let ways = self.map.ways.iter().map(|way| (way.id, way.span));
        for (id, span) in nodes.chain(ways).chain(self.map.relations.iter().map(|it| (it.id, it.span))) {
            if id.parse::<i64>().is_err() {
                let message =
                    format!("the id \"{id}\" is no whole number of 64 bits, so Lanelet2 mixes it up with others");
                findings.warning(span, rules::READ_OTHERWISE, message);
            }
        }
        for relation in &self.map.relations {
            match relation.kind {
                RelationKind::Rule => self.check_rule(relation, findings),
                RelationKind::Lanelet | RelationKind::Area => self.check_primitive(relation, findings),
                RelationKind::Other => {}
            }
        }
    }
}
