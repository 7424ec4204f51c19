use std::io;

use futures_lite::future::block_on;
use roadlens_baked::{BakeError, Baking, Manifest};
use roadlens_check::digest;

use crate::{Map, rules};

impl Map {
    /// Calls `save`, from several threads, with the path and the content of each file but the manifest.
    pub fn bake(
        &self,
        file_name: &str,
        save: &(dyn Fn(&str, &[u8]) -> io::Result<()> + Sync),
    ) -> Result<Manifest, BakeError> {
        let findings = digest(block_on(self.check())?, &rules().collect::<Vec<_>>());
        let (ros_georeference, is_frame_arbitrary) =
            (self.shared.ros_georeference.as_ref(), self.shared.is_frame_arbitrary);
        Baking { file_name, map: self, info: self.info(), ros_georeference, is_frame_arbitrary, findings }.write(save)
    }
}
