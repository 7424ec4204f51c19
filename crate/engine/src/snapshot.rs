use std::sync::Arc;

use roadlens_geo::Georeference;
use roadlens_network::IndexedNetwork;
use roadlens_ros::FrameChange;
use roadlens_tracks::MapFrames;
use serde::{Deserialize, Serialize};

/// All that traffic, sensors and exports need of a map. It holds none of the map's text.
#[derive(Clone, Serialize, Deserialize)]
pub struct MapSnapshot {
    /// The network comes first, so that it can be read alone from the snapshot's bytes.
    pub network: Arc<IndexedNetwork>,
    pub name: String,
    pub georeference: Option<Georeference>,
    /// Autoware's `map` frame is given where it is not the frame of the network.
    pub ros_georeference: Option<Georeference>,
    /// The file has only latitudes and longitudes, so the origin is our own choice.
    pub is_frame_arbitrary: bool,
}

impl MapSnapshot {
    pub fn map_to_ros(&self) -> FrameChange {
        FrameChange::new(self.georeference.as_ref(), self.ros_georeference.as_ref())
    }

    pub fn frames(&self) -> MapFrames {
        MapFrames { georeference: self.georeference.clone(), from_ros: self.ros_to_map() }
    }

    pub fn ros_to_map(&self) -> FrameChange {
        FrameChange::new(self.ros_georeference.as_ref(), self.georeference.as_ref())
    }
}
