use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{End, Item, Lane, LaneId, PolylineLane, Rails, RuleSource, Side};
use roadlens_source::unescaped;

use super::{Lowered, chain::Chain, details, traffic::tags};
use crate::{
    model::{Member, Relation, RelationKind},
    rules,
};

/// A lanelet that has become a lane.
pub struct Lanelet<'a> {
    pub lane: LaneId,
    pub relation: &'a Relation<'a>,
    /// The bounds are indexed by [`Side`], and run in the lane's direction.
    pub bounds: [Chain; 2],
}

impl Lanelet<'_> {
    /// Returns the right and left node at an end, looking out of the lanelet.
    pub fn facing_nodes(&self, end: End) -> [usize; 2] {
        let [right, left] = self.bounds.each_ref().map(|bound| bound.ends()[end as usize]);
        if end == End::End { [right, left] } else { [left, right] }
    }
}

impl<'a> Lowered<'a> {
    pub(super) fn add_lanelets(&mut self) -> Vec<Lanelet<'a>> {
        let relations =
            self.map.relations.iter().enumerate().filter(|(_, relation)| relation.kind == RelationKind::Lanelet);
        relations.filter_map(|(index, relation)| self.add_lanelet(index, relation)).collect()
    }

    fn add_lanelet(&mut self, index: usize, relation: &'a Relation) -> Option<Lanelet<'a>> {
        let mut bounds = [self.bound(relation, "right")?, self.bound(relation, "left")?];
        let mut lines = bounds.each_ref().map(|bound| self.points(&bound.nodes));
        // Ways may be stored either way round. The lanelet runs the way that has its left bound on the left.
        // The Lanelet2 library judges that by one point of each, and so must we, even where that is wrong.
        for side in [Side::Left, Side::Right] {
            let opposite = polyline::middle(&lines[side.opposite() as usize]);
            if polyline::signed_distance(&lines[side as usize], opposite) * side.sign() >= 0.0 {
                lines[side as usize].reverse();
                bounds[side as usize].reverse();
            }
        }
        let centre = self.centre(relation, &lines);
        let type_name = unescaped(relation.tags.text("subtype").unwrap_or("road"));
        let (access, kind) = tags::access(relation, self.findings);
        let details = details(&relation.tags, relation.span);
        let mut lane = Lane::new(relation.id.to_owned(), kind, type_name, access.value, details);
        lane.rails = match relation.tags.word("subtype").as_str() {
            "rail" => Some(Rails::Railway),
            "tram" => Some(Rails::Tram),
            _ => None,
        };
        lane.rules.two_way = tags::two_way(&relation.tags, relation.span);
        if access.source != RuleSource::LaneType {
            lane.set_access([(0.0, access)].into_iter().collect());
        }
        let lane = self.network.add_polyline_lane(lane, PolylineLane::new([&lines[0], &lines[1]], centre.as_deref()));
        self.items.insert(Member::Relation(index), Item::Lane(lane));
        Some(Lanelet { lane, relation, bounds })
    }

    fn bound(&self, relation: &Relation, role: &str) -> Option<Chain> {
        let mut chains = Chain::join(self.map, relation.ways(role));
        chains.retain(|chain| chain.nodes.iter().any(|node| self.positions[*node].is_some()));
        let problem = match &chains[..] {
            [] => format!("has no {role} bound"),
            [chain] => {
                if chain.ways.len() > 1 {
                    let message = format!(
                        "lanelet {} has {} {role} ways; expected one. They are joined here, but Lanelet2 cannot load it, so Autoware refuses the map",
                        relation.id,
                        chain.ways.len()
                    );
                    self.findings.error(relation.span, rules::SPLIT_BOUND, message);
                }
                return chains.pop();
            }
            _ => format!("has {role} ways that do not join"),
        };
        self.findings.error(
            relation.span,
            rules::NO_BOUND,
            format!("lanelet {} {problem}, and is left out", relation.id),
        );
        None
    }

    /// Returns the given centre line, turned to run with the bounds.
    fn centre(&self, relation: &Relation, bounds: &[Vec<DVec3>; 2]) -> Option<Vec<DVec3>> {
        let chains = Chain::join(self.map, relation.ways("centerline"));
        let mut line = self.points(&chains.first()?.nodes);
        if chains.len() > 1 || line.len() < 2 {
            let message = format!("the centerline of lanelet {} is not one line; it is computed", relation.id);
            self.findings.warning(relation.span, rules::CENTERLINE, message);
            return None;
        }
        if !bounds.iter().any(|bound| bound.len() > 1 && polyline::run_alike(&line, bound)) {
            let message =
                format!("the centerline of lanelet {} runs against its bounds; it is turned round", relation.id);
            self.findings.note(relation.span, rules::CENTERLINE, message);
            line.reverse();
        }
        Some(line)
    }
}
