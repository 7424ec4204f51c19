//! The triangles of an export, with what each is part of.

use roadlens_mesh::{MeshPatch, Owner, Plan};
use roadlens_network::{Barrier, Item, Look};

use crate::scope::Export;

/// A kind, such as `lane`, and an id.
pub type Label<'a> = (&'static str, &'a str);

impl<'a> Export<'a> {
    /// The terrain has a label but no item. What is only there for the picture has neither.
    fn label(&self, owner: Owner) -> Option<(Label<'a>, Option<Item>)> {
        let network = self.network;
        let (kind, id, item) = match owner {
            Owner::Lane(lane) => ("lane", &network[lane].name, Item::Lane(lane)),
            Owner::Kerb(lane) => ("kerb", &network[lane].name, Item::Lane(lane)),
            Owner::Junction(junction) => ("junction", &network[junction].id, Item::Junction(junction)),
            Owner::Marking(id) => ("marking", &network[id].owner, Item::Lane(network[id].lane)),
            Owner::Zebra(lane) => ("marking", &network[lane].name, Item::Lane(lane)),
            Owner::Object(object) => {
                let kind = match network[object].look {
                    Look::Paint(_) => "marking",
                    Look::Barrier(Barrier::LowKerb | Barrier::Kerb) => "kerb",
                    Look::Signal(_) => "signal",
                    _ => "object",
                };
                (kind, &network[object].id, Item::Object(object))
            }
            Owner::Terrain => return Some((("object", "terrain"), None)),
            Owner::Extra(..) | Owner::Scenery => return None,
        };
        Some(((kind, id), Some(item)))
    }

    /// Gives the label of a map object, or with no item that of the terrain. Lanes and junctions have none.
    pub fn label_of_thing(&self, item: Option<Item>) -> Option<Label<'a>> {
        let owner = match item {
            Some(Item::Object(id)) => Owner::Object(id),
            Some(_) => return None,
            None => Owner::Terrain,
        };
        self.label(owner).map(|(label, _)| label)
    }

    fn is_wanted(&self, item: Option<Item>) -> bool {
        item.map_or(self.scope.is_whole(), |item| self.scope.has(item))
    }

    /// See [`Plan::wanted_jobs`].
    pub fn jobs(&self, plan: &Plan) -> impl Iterator<Item = (usize, Option<Item>)> {
        plan.wanted_jobs(self.network, |item| self.is_wanted(item))
    }

    pub fn patches(&self, plan: &Plan, job: usize) -> impl Iterator<Item = (Label<'a>, Option<Item>, MeshPatch)> {
        plan.chunk(self.network, self.tolerance, job).into_patches().filter_map(|patch| {
            let (label, item) = self.label(patch.owner)?;
            let is_on_edge = matches!(patch.owner, Owner::Marking(id) if self.scope.has(Item::Marking(id)));
            (is_on_edge || self.is_wanted(item)).then_some((label, item, patch))
        })
    }
}
