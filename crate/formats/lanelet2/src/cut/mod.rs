//! Cuts some lanelets out as a map of their own.

mod write;

use roadlens_format::Cutter;
use roadlens_geo::Georeference;
use roadlens_source::{Source, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Basis, Map,
    model::{Member, RelationKind},
};

pub struct Cut<'a> {
    source: &'a Source,
    map: &'a Map<'a>,
    basis: Basis,
    georeference: Option<&'a Georeference>,
    /// These are the relations that each element is a member of.
    users: FxHashMap<Member, Vec<usize>>,
    /// The polygons are indexed by id, because Autoware's lanelets name their intersection's polygon in a tag.
    polygons: FxHashMap<&'a str, usize>,
    taken: FxHashSet<Member>,
    lanelets: Vec<Span>,
}

impl<'a> Cut<'a> {
    pub fn new(source: &'a Source, map: &'a Map<'a>, basis: Basis, georeference: Option<&'a Georeference>) -> Self {
        let mut users: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, relation) in map.relations.iter().enumerate() {
            relation.members.iter().for_each(|(_, member)| users.entry(*member).or_default().push(index));
        }
        let polygons = map.ways.iter().enumerate().filter(|(_, way)| way.is_polygon());
        let polygons = polygons.map(|(index, way)| (way.id, index)).collect();
        Self { source, map, basis, georeference, users, polygons, taken: FxHashSet::default(), lanelets: Vec::new() }
    }

    fn users(&self, member: Member) -> impl Iterator<Item = usize> {
        self.users.get(&member).into_iter().flatten().copied()
    }

    fn take_members(&mut self, mut wanted: Vec<Member>) {
        let mut rules = Vec::new();
        loop {
            while let Some(member) = wanted.pop() {
                if !self.taken.insert(member) {
                    continue;
                }
                wanted.extend(self.parts(member));
                match member {
                    Member::Relation(index) if self.map.relations[index].kind == RelationKind::Rule => {
                        rules.push(index)
                    }
                    Member::Relation(index) if self.map.relations[index].kind == RelationKind::Lanelet => {
                        self.lanelets.push(self.map.relations[index].span);
                    }
                    _ => {}
                }
            }
            let Some(rule) = rules.pop() else { return };
            wanted = self.required_members(rule);
        }
    }

    /// Returns the elements that must be taken with an element.
    fn parts(&self, member: Member) -> Vec<Member> {
        let relation = match member {
            Member::Node(_) => return Vec::new(),
            Member::Way(way) => return self.map.ways[way].nodes.iter().copied().map(Member::Node).collect(),
            Member::Relation(index) => &self.map.relations[index],
        };
        // The lanelets of an all-way stop are paired with its stop lines by their order.
        let is_whole = relation.kind != RelationKind::Rule || relation.tags.is("subtype", "all_way_stop");
        let members = relation.members.iter().map(|(_, part)| *part);
        let members = members.filter(|part| is_whole || !matches!(part, Member::Relation(_)));
        let rules = self.users(member).filter(|user| self.map.relations[*user].names_its_lanelets());
        let area = relation.tags.text("intersection_area").and_then(|id| self.polygons.get(id));
        members.chain(rules.map(Member::Relation)).chain(area.copied().map(Member::Way)).collect()
    }

    /// Returns one member for each role that a rule would otherwise lose.
    fn required_members(&self, rule: usize) -> Vec<Member> {
        let members = || self.map.relations[rule].members.iter();
        let taken = members().filter(|(_, member)| self.taken.contains(member));
        let mut filled: FxHashSet<_> = taken.map(|(role, _)| *role).collect();
        members().filter(|(role, _)| filled.insert(role)).map(|(_, member)| *member).collect()
    }
}

impl Cutter for Cut<'_> {
    fn select(&mut self, spans: &[Span]) {
        let (mut wanted, mut bounds) = (Vec::new(), FxHashSet::default());
        for member in spans.iter().filter_map(|span| self.map.element_at(*span)) {
            wanted.push(member);
            match member {
                Member::Relation(index) => {
                    bounds.extend(["left", "right"].into_iter().flat_map(|role| self.map.relations[index].ways(role)));
                }
                _ => wanted.extend(self.users(member).map(Member::Relation)),
            }
        }
        let beside = bounds.into_iter().flat_map(|way| self.users(Member::Way(way)));
        wanted.extend(
            beside.filter(|user| self.map.relations[*user].kind == RelationKind::Lanelet).map(Member::Relation),
        );
        self.take_members(wanted);
    }

    fn take(&mut self, spans: &[Span]) {
        self.take_members(spans.iter().filter_map(|span| self.map.element_at(*span)).collect());
    }

    fn roads(&self) -> Vec<Span> {
        self.lanelets.clone()
    }

    fn carries_limits_on(&self) -> bool {
        false
    }

    fn extension(&self) -> &'static str {
        "osm"
    }
}

impl Cut<'_> {
    pub fn write(mut self) -> String {
        self.take_frame_nodes();
        self.text()
    }
}
