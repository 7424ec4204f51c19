//! Runs drives.

use roadlens_drive::{Drive, DriveOptions, TraceRow};
use roadlens_engine::Map;

pub fn traffic(vehicles: usize) -> DriveOptions {
    DriveOptions { vehicles, ..DriveOptions::default() }
}

pub fn route(from: &str, to: &str) -> DriveOptions {
    DriveOptions { from: Some(from.into()), to: Some(to.into()), ..DriveOptions::default() }
}

/// What `look` makes of each step.
pub fn watch<T>(map: &Map, drive: &mut Drive, seconds: f64, mut look: impl FnMut(&Drive) -> T) -> Vec<T> {
    let step = |_| {
        drive.step(map.network());
        look(drive)
    };
    (0..(seconds * 20.0) as usize).map(step).collect()
}

/// All cars at each step.
pub fn trace(map: &Map, options: &DriveOptions, seconds: f64) -> Vec<Vec<TraceRow>> {
    watch(map, &mut Drive::new(map.network(), options).unwrap(), seconds, |drive| drive.trace(map.network()).collect())
}
