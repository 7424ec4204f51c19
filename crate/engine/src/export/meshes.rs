//! The triangles of an export, with what each is part of.

use roadlens_mesh::{Owner, Patch, Plan};
use roadlens_network::{Barrier, Item, Look};

use super::Export;

/// A kind, such as `lane`, and an id.
pub type Label<'a> = (&'static str, &'a str);

impl<'a> Export<'a> {
    /// With no item for the terrain. Nothing for what is only there for the picture.
    fn label(&self, owner: Owner) -> Option<(Label<'a>, Option<Item>)> {
        let network = self.network;
        let (kind, id, item) = match owner {
            Owner::Lane(lane) => ("lane", &network[lane].name, Item::Lane(lane)),
            Owner::Kerb(lane) => ("kerb", &network[lane].name, Item::Lane(lane)),
            Owner::Junction(junction) => ("junction", &network[junction].id, Item::Junction(junction)),
            Owner::Marking(id) => ("marking", &network[id].owner, Item::Lane(network[id].lane)),
            Owner::Zebra(lane) => ("marking", &network[lane].name, Item::Lane(lane)),
            Owner::Fixture(fixture) => {
                let kind = match network[fixture].look {
                    Look::Paint(_) => "marking",
                    Look::Barrier(Barrier::LowKerb | Barrier::Kerb) => "kerb",
                    Look::Signal(_) => "signal",
                    _ => "object",
                };
                (kind, &network[fixture].id, Item::Fixture(fixture))
            }
            Owner::Terrain => return Some((("object", "terrain"), None)),
            Owner::Extra(..) | Owner::Scenery => return None,
        };
        Some(((kind, id), Some(item)))
    }

    pub fn each_patch<Error>(
        &self,
        mut visit: impl FnMut(Label<'a>, Option<Item>, &Patch) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let is_wanted = |item: Option<Item>| item.map_or(self.scope.is_whole(), |item| self.scope.has(item));
        let plan = Plan::new(self.network);
        for patch in plan.chunks(self.network, self.tolerance, is_wanted).flat_map(|chunk| chunk.into_patches()) {
            if let Some((label, item)) = self.label(patch.owner).filter(|(_, item)| is_wanted(*item)) {
                visit(label, item, &patch)?;
            }
        }
        Ok(())
    }
}
