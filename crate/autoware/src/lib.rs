//! The rules of tier4/autoware_lanelet2_map_validator, under its codes and with its default thresholds.
//! Internal: not a public interface.

mod areas;
mod borders;
mod codes;
mod crosswalks;
mod graph;
mod intersections;
mod lanes;
mod lights;
mod map;
mod right_of_way;
mod shape;
mod stop_lines;
mod virtual_lights;

use roadlens_format::Profile;
use roadlens_network::{SnapshotError, decode_snapshot};
use roadlens_source::Findings;

use self::map::Map;

pub const AUTOWARE: Profile = Profile { name: "autoware", format: "lanelet2", rules: codes::ALL, check };

fn check(input: &[u8], findings: &Findings) -> Result<(), SnapshotError> {
    let primitives = decode_snapshot(input)?;
    let checks: [fn(&Map); 9] = [
        areas::check,
        borders::check,
        crosswalks::check,
        intersections::check,
        lanes::check,
        lights::check,
        right_of_way::check,
        stop_lines::check,
        virtual_lights::check,
    ];
    let map = Map::new(&primitives, findings);
    checks.into_iter().for_each(|check| check(&map));
    Ok(())
}
