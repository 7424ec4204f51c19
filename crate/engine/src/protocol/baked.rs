//! The requests of the baked module, which answers queries from the shards of a baked map, and has no reader.

use roadlens_baked::BakedMap;
use roadlens_network::write_snapshot;
use roadlens_scene::TileSpec;

use super::{
    Host, RequestError,
    queries::{QuerySession, QueryState},
    table::requests,
    values::Bytes,
};
use crate::MapSnapshot;

requests! { BakedSession, |session, host| [else session.queries(host)]
    /// Meshes a tile with guides. Those without are baked.
    tile(region: usize, spec: u32) [tile] -> Bytes = session.tile(region, spec, host)?;
    /// Fetches all of the network.
    snapshot() [blob, tile] -> () = write_snapshot(&session.snapshot(host), host)?;
}

#[derive(Default)]
pub struct BakedSession {
    map: Option<BakedMap>,
    queries: QueryState,
}

fn opened<'a>(map: &'a mut Option<BakedMap>, host: &dyn Host) -> &'a mut BakedMap {
    map.get_or_insert_with(|| BakedMap::open(host.baked_folder()))
}

impl BakedSession {
    fn queries(&mut self, host: &dyn Host) -> QuerySession<'_> {
        QuerySession { map: &mut opened(&mut self.map, host).queries, state: &mut self.queries }
    }

    fn tile(&mut self, region: usize, spec: u32, host: &dyn Host) -> Result<Bytes, RequestError> {
        let BakedMap { network, tiling, .. } = opened(&mut self.map, host);
        Ok(tiling.get().tile(network, region, TileSpec::from_bits(spec)).ok_or(RequestError::NoTile)?.into())
    }

    fn snapshot(&mut self, host: &dyn Host) -> MapSnapshot {
        let BakedMap { queries, network, name, ros_georeference, is_frame_arbitrary, .. } = opened(&mut self.map, host);
        let (georeference, ros_georeference) = (queries.georeference().cloned(), ros_georeference.clone());
        MapSnapshot {
            network: network.clone(),
            name: name.clone(),
            georeference,
            ros_georeference,
            is_frame_arbitrary: *is_frame_arbitrary,
        }
    }
}
