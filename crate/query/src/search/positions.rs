//! Positions in the map's frame and on Earth.

use glam::{DVec2, DVec3};
use roadlens_geometry::SharedSort;

use super::{
    Candidate, Key, Matches, Miss, Outcome, Record, Word,
    keys::{announces_other_thing, announces_position},
    words::number,
};
use crate::{Queries, numbers::listed, queries::Extent};

/// A position this far beyond the map, or as far as the map is wide, is still flown to.
const OUTSKIRTS: f64 = 200.0;

impl Queries {
    fn point_candidate(&self, title: String, point: DVec2, height: Option<f64>) -> Result<Candidate, Miss> {
        let reading = title.to_lowercase();
        if let Some(found) = self.inspect_point(point.x, point.y, height) {
            let note = format!("on lane {}", found.id);
            return Ok(Candidate { title, note, reading, point: Some(found.position), item: Some(found) });
        }
        let Extent { bounds, base_height } = self.extent().ok_or(Miss::NoLanes)?;
        let distance = bounds.distance_to(point.extend(bounds.min.z));
        if distance > OUTSKIRTS.max(bounds.min.distance(bounds.max)) {
            return Err(Miss::FarAway { place: title, metres: distance, middle: bounds.centre().truncate().into() });
        }
        let earth = self.geographic(point).map(|at| format!(", at {}", listed([at.y, at.x], 7))).unwrap_or_default();
        let height = height.filter(|z| bounds.distance_to(bounds.min.with_z(*z)) < OUTSKIRTS);
        let point: DVec3 = point.extend(height.unwrap_or(base_height));
        Ok(Candidate {
            title,
            note: format!("No lane is there{earth}."),
            reading,
            item: None,
            point: Some(point.into()),
        })
    }

    pub(super) fn frame_candidate(&self, x: f64, y: f64, z: Option<f64>) -> Result<Candidate, Miss> {
        let title = z.map_or(format!("x {x:.3}, y {y:.3}"), |z| format!("x {x:.3}, y {y:.3}, z {z:.3}"));
        self.point_candidate(title, DVec2::new(x, y), z)
    }

    fn earth_candidate(&self, [lat, lon]: [f64; 2], height: Option<f64>) -> Result<Candidate, Miss> {
        let georeference = self.georeference.as_ref().ok_or(Miss::NoGeoreference)?;
        let title = format!("Lat {lat}, lon {lon}");
        let point = (lat.abs() <= 90.0 && lon.abs() <= 180.0).then(|| georeference.map_point(DVec2::new(lon, lat)));
        let point = point.flatten().ok_or_else(|| Miss::OutsideProjection(title.clone()))?;
        self.point_candidate(title, point, height)
    }

    pub(super) fn search_point(&self, record: &Record) -> Outcome {
        let [x, y] = [Key::X, Key::Y].map(|key| record.number(key).map(Option::unwrap_or_default));
        Ok(Matches::of(vec![self.frame_candidate(x?, y?, record.number(Key::Z)?)?]))
    }

    pub(super) fn search_angles(&self, record: &Record) -> Outcome {
        let [lat, lon] = [Key::Latitude, Key::Longitude].map(|key| record.number(key).map(Option::unwrap_or_default));
        self.search_geographic([lat?, lon?])
    }

    pub(super) fn search_geographic(&self, angles: [f64; 2]) -> Outcome {
        Ok(Matches::of(vec![self.earth_candidate(angles, None)?]))
    }

    /// Reads two or three numbers in every way that lands in the map.
    fn search_run(&self, [a, b]: [f64; 2], z: Option<f64>) -> Outcome {
        let own = self.frame_candidate(a, b, z);
        let on_earth = self.earth_candidate([a, b], z).or_else(|_| self.earth_candidate([b, a], z));
        let mut candidates: Vec<_> = [on_earth, own.clone()].into_iter().flatten().collect();
        candidates.order_by_key(|candidate| candidate.item.is_none());
        let on_lanes = candidates.iter().filter(|candidate| candidate.item.is_some()).count();
        let is_certain = candidates.len() == 1 || on_lanes == 1;
        match own {
            Err(miss) if candidates.is_empty() => Err(miss),
            _ => Ok(Matches { is_certain, ..Matches::of(candidates) }),
        }
    }

    /// Reads bare numbers that stand together. Among other words they are in doubt, unless a word such as `at` leads up
    /// to them.
    pub(super) fn search_numbers(&self, words: &[Word], is_loose: &[bool]) -> Option<Outcome> {
        let value = |index: usize| number(&words[index].text).filter(|_| is_loose[index]);
        let indices: Vec<_> = (0..words.len()).collect();
        let runs = indices.chunk_by(|a, b| value(*a).is_some() && value(*b).is_some() && words[*b].is_joined());
        let outcomes = runs.filter(|run| (2..=3).contains(&run.len())).filter_map(|run| {
            let before = run[0].checked_sub(1).map(|before| words[before].text.as_str());
            if before.is_some_and(announces_other_thing) {
                return None;
            }
            let is_sure = run.len() == words.len() || before.is_some_and(announces_position);
            let outcome = self.search_run([value(run[0])?, value(run[1])?], run.get(2).and_then(|z| value(*z)));
            let place = self.search_road_lane_s(&words[run[0]..run[0] + run.len()]).map(Ok);
            let outcome = Matches::of_all(place.into_iter().chain([outcome]).collect())?;
            Some(if is_sure { outcome } else { outcome.map(Matches::doubtful) })
        });
        Matches::of_all(outcomes.collect())
    }
}
