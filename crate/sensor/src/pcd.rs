use std::io::{self, Write};

use roadlens_scene::Placement;

use crate::Point;

const VERSION: u32 = 1;

/// Writes binary PCD 0.7, with the sensor's pose on the map as the viewpoint.
pub fn write_pcd(points: &[Point], pose: Placement, out: &mut impl Write) -> io::Result<()> {
    let ([x, y, z, i, j, k, w], count) = (pose.to_array(), points.len());
    write!(
        out,
        "# Roadlens lidar scan, version {VERSION}\n\
         VERSION 0.7\n\
         FIELDS x y z range normal_x normal_y normal_z class ring\n\
         SIZE 4 4 4 4 4 4 4 1 2\n\
         TYPE F F F F F F F U U\n\
         COUNT 1 1 1 1 1 1 1 1 1\n\
         WIDTH {count}\n\
         HEIGHT 1\n\
         VIEWPOINT {x:.6} {y:.6} {z:.6} {w:.9} {i:.9} {j:.9} {k:.9}\n\
         POINTS {count}\n\
         DATA binary\n"
    )?;
    for Point { position, range, normal, class, ring } in points {
        let numbers = [position.x, position.y, position.z, *range, normal.x, normal.y, normal.z];
        out.write_all(numbers.map(f32::to_le_bytes).as_flattened())?;
        out.write_all(&[*class as u8])?;
        out.write_all(&ring.to_le_bytes())?;
    }
    Ok(())
}
