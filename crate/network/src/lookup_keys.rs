//! Lists a network's rows under the keys of a [`Lookup`].

use crate::{
    Item, Network,
    lookup::{Key, Lookup, Named},
};

impl Network {
    pub(crate) fn new_lookup(&self) -> Lookup {
        let names = Named::ALL.into_iter().flat_map(|table| {
            (0..self.row_count(table)).map(move |row| (Key::Name(table, self.row_name(table, row).into()), row as u32))
        });
        let lanes = self.lane_ids().filter_map(|id| Some((Key::LanesIn(self[id].junction?), id.0)));
        let signals = self.signal_ids().flat_map(|id| {
            let members = self[id].details.members.iter().map(|(_, member)| *member);
            let lanes = self[id].lanes.iter().copied().map(Item::Lane);
            lanes.chain(members).chain([Item::Signal(id)]).map(move |item| (Key::SignalsOf(item), id.0))
        });
        let markings = self.marking_ids().map(|id| (Key::MarkingsOn(self[self[id].lane].road), id.0));
        let bounded = self.junction_ids().filter(|id| self[*id].is_bounded).map(|id| (Key::BoundedJunctions, id.0));
        Lookup::new(names.chain(lanes).chain(signals).chain(markings).chain(bounded).collect())
    }

    pub(crate) fn row_count(&self, table: Named) -> usize {
        let Self { lanes, aliases, roads, junctions, signals, objects, markings, .. } = self;
        [lanes.len(), aliases.len(), roads.len(), junctions.len(), signals.len(), objects.len(), markings.len()]
            [table as usize]
    }

    pub(crate) fn row_name(&self, table: Named, row: usize) -> &str {
        match table {
            Named::Lanes => &self.lanes[row].name,
            Named::Aliases => &self.aliases[row].0,
            Named::Roads => &self.roads[row].id,
            Named::Junctions => &self.junctions[row].id,
            Named::Signals => &self.signals[row].name,
            Named::Objects => &self.objects[row].id,
            Named::Markings => &self.markings[row].owner,
        }
    }

    /// Gives the rows that a baked map lists under a key, or else all `count` rows of the key's table.
    pub(crate) fn candidates(&self, key: &Key, count: usize) -> impl Iterator<Item = u32> + use<'_> {
        let listed = self.lookup.as_ref().map(|lookup| lookup.rows(key));
        listed.unwrap_or_default().iter().copied().chain(0..if listed.is_some() { 0 } else { count as u32 })
    }
}
