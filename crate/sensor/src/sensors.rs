//! A lidar and a camera on the ego. They see the map at the finest detail, whatever the screen shows.

use std::io::{self, Write};

use glam::DVec3;
use roadlens_scene::{Material, Placement, Tile};

use crate::{Class, LidarOptions, Point, SensorError, SensorInput, scenery::Scenery, write_pcd};

/// Keeps the triangles near the car from one moment to the next.
#[derive(Default)]
pub struct Sensors {
    pub(crate) scenery: Scenery,
}

pub struct Scan {
    pub pose: Placement,
    pub points: Vec<Point>,
}

impl Sensors {
    pub fn scan(&mut self, input: SensorInput, options: &LidarOptions) -> Result<Scan, SensorError> {
        let (lidar, pose) = (options.checked()?, input.car.then(options.mount.checked()?));
        let surroundings = self.scenery.around(input, pose.position, lidar.range);
        let seed = u64::from(options.seed) ^ input.time.to_bits();
        Ok(Scan { pose, points: lidar.scan(&surroundings, pose.rotation, seed) })
    }
}

impl Scan {
    pub fn write_pcd(&self, out: &mut impl Write) -> io::Result<()> {
        write_pcd(&self.points, self.pose, out)
    }

    /// Returns the points as a tile, coloured by class.
    pub fn tile(&self) -> Tile {
        let coloured = |point: &Point| -> (DVec3, Material) {
            let material = match point.class {
                Class::Nothing | Class::Road => Material::Successor,
                Class::Marking => Material::Yellow,
                Class::Pavement | Class::Terrain => Material::Blue,
                Class::Vegetation => Material::Green,
                Class::Building | Class::Furniture | Class::Signal => Material::Violet,
                Class::Vehicle | Class::Pedestrian => Material::LitRed,
            };
            (self.pose.rotation * point.position.as_dvec3(), material)
        };
        roadlens_mesh::cloud_tile(self.pose.position, self.points.iter().map(coloured))
    }
}
