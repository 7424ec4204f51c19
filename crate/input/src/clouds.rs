//! Finds the point cloud that belongs with a map in a folder.

use crate::selection::components;

/// Autoware has one file or a folder of tiles, named `pointcloud_map`. Clouds in other subfolders may be single scans,
/// and count only where there is no map.
pub fn is_cloud_of_folder(path: &str, has_map: bool) -> bool {
    let path = path.to_ascii_lowercase();
    let is_in_place = !has_map || components(&path).count() == 1 || path.contains("pointcloud");
    is_in_place && [".pcd", ".las", ".laz"].iter().any(|extension| path.ends_with(extension))
}
