use roadlens_network::{DirectedLane, NameError};
use roadlens_scene::Tile;
use serde::Serialize;

use crate::Queries;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Route {
    /// The lanes include both ends. They are missing where there is no way.
    pub lanes: Option<Vec<String>>,
    pub length: Option<f64>,
    /// This is given only where there is no way.
    pub nearest: Option<Approach>,
}

/// The way to the lane that ends nearest to the goal.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Approach {
    pub lanes: Vec<String>,
    pub length: f64,
    /// The gap is the straight distance from the way's end to the start of the goal.
    pub gap: f64,
}

impl Queries {
    /// Gives the shortest route between two lanes, by their names.
    pub fn route(&self, from: &str, to: &str) -> Result<Route, NameError> {
        Ok(self.shortest(&[self.network.require_lane(from)?], &[self.network.require_lane(to)?]).0)
    }

    /// Gives a [`Self::route`] with what to draw. With `either_way`, two-way lanes at its ends may be taken both ways.
    pub fn drawn_route(&self, ends: [&str; 2], either_way: bool) -> Result<(Route, Tile), NameError> {
        let [from, to] = ends.map(|name| {
            let directed_lane = self.network.require_lane(name)?;
            let is_free = either_way && self.network[directed_lane.lane].is_two_way();
            Ok::<_, NameError>(if is_free {
                vec![directed_lane, directed_lane.reversed()]
            } else {
                vec![directed_lane]
            })
        });
        let (route, directed_lanes) = self.shortest(&from?, &to?);
        Ok((route, roadlens_mesh::route_tile(&self.network, &directed_lanes)))
    }

    fn shortest(&self, starts: &[DirectedLane], goals: &[DirectedLane]) -> (Route, Vec<DirectedLane>) {
        let (network, router) = (&self.network, self.network.router());
        let names = |directed_lanes: &[DirectedLane]| {
            directed_lanes.iter().map(|directed_lane| network.directed_lane_name(*directed_lane)).collect()
        };
        let routes = starts.iter().flat_map(|from| goals.iter().filter_map(|to| router.route(*from, *to)));
        if let Some(found) = routes.min_by(|a, b| a.length.total_cmp(&b.length)) {
            return (
                Route { lanes: Some(names(&found.directed_lanes)), length: Some(found.length), nearest: None },
                found.directed_lanes,
            );
        }
        let approach = |from: &DirectedLane, to: &DirectedLane| {
            let found = router.approach(network, *from, *to);
            let end = network.end_point(found.directed_lanes[found.directed_lanes.len() - 1].exit());
            (end.distance(network.end_point(to.entrance())), found)
        };
        let approaches = starts.iter().flat_map(|from| goals.iter().map(move |to| approach(from, to)));
        let (gap, found) = approaches.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a start and a goal");
        let nearest = Some(Approach { lanes: names(&found.directed_lanes), length: found.length, gap });
        (Route { lanes: None, length: None, nearest }, found.directed_lanes)
    }
}
