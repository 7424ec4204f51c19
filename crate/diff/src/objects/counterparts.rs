use std::collections::{BTreeMap, HashMap};

use roadlens_network::Item;
use roadlens_source::parse_number;

use crate::{NEW, OLD, change::Differences, comparison::Comparison, pairing::Pairing};

/// What each item has become, or was.
pub struct Counterparts<'a> {
    pub pairing: &'a Pairing,
    others: [BTreeMap<Item, Item>; 2],
    /// A tag can name an object by its id.
    by_id: [HashMap<String, Item>; 2],
}

impl<'a> Counterparts<'a> {
    pub fn new(comparison: &Comparison, pairing: &'a Pairing) -> Self {
        let by_id =
            comparison.networks.map(|it| it.object_ids().map(|id| (it[id].id.clone(), Item::Object(id))).collect());
        Self { pairing, others: Default::default(), by_id }
    }

    pub fn add(&mut self, [old, new]: [Item; 2]) {
        self.others[OLD].insert(old, new);
        self.others[NEW].insert(new, old);
    }

    fn of(&self, side: usize, item: Item) -> Vec<Item> {
        match item {
            Item::Lane(lane) if self.pairing.primary(side, lane).is_some() => {
                self.pairing.of_lane(side, lane).map(|pair| Item::Lane(pair.lanes[1 - side])).collect()
            }
            _ => Vec::from_iter(self.others[side].get(&item).copied()),
        }
    }

    /// Items that are added or removed do not count, since they are changes of their own.
    pub fn are_alike(&self, sets: &[Vec<Item>; 2]) -> bool {
        [OLD, NEW].into_iter().all(|side| {
            let others = roadlens_geometry::distinct(&sets[1 - side]);
            let mut counterparts = sets[side].iter().map(|item| self.of(side, *item)).filter(|all| !all.is_empty());
            counterparts.all(|all| all.iter().any(|item| others.binary_search(&item).is_ok()))
        })
    }

    fn mean_the_same(&self, values @ [old, new]: [&str; 2]) -> bool {
        let flag = |value: &str| {
            ["no", "yes", "false", "true"].iter().position(|it| value.eq_ignore_ascii_case(it)).map(|it| it % 2)
        };
        let named = self.by_id[OLD].get(old).and_then(|item| self.others[OLD].get(item));
        old.trim().eq_ignore_ascii_case(new.trim())
            || matches!(values.map(parse_number), [Some(a), Some(b)] if (a - b).abs() <= 1e-4 * a.abs().min(10.0))
            || matches!(values.map(flag), [Some(a), Some(b)] if a == b)
            || (named.is_some() && named == self.by_id[NEW].get(new))
    }

    /// The tags that make up an item's type are left to the caller.
    pub fn compare_tags(&self, comparison: &Comparison, items: [Item; 2], found: &mut Differences) {
        let details = [OLD, NEW].map(|side| comparison.networks[side].details(items[side]));
        if !comparison.has_one_format || details[OLD].tags == details[NEW].tags {
            return;
        }
        let tags =
            details.each_ref().map(|it| BTreeMap::from_iter(it.tags.iter().map(|(key, value)| (key, value.as_str()))));
        for key in tags.iter().flat_map(BTreeMap::keys).filter(|key| !matches!(key.as_str(), "type" | "subtype")) {
            let values = tags.each_ref().map(|tags| tags.get(key).copied().unwrap_or_default());
            if !self.mean_the_same(values) {
                found.add(key, values.map(str::to_owned));
            }
        }
    }
}
