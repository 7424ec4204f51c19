//! Brings a dataset's coordinates into the map's frame, and finds their system where the file names none.

use glam::DVec2;
use roadlens_geo::{Georeference, Projection};
use roadlens_geometry::quantile;
use roadlens_tracks::{Alignment, Axes, Pose};

use super::Site;
use crate::{OverlayError, report::MisfitReport};

/// A system is taken only if it puts the data within so many metres of the map.
const MAX_GUESSED_GAP: f64 = 10_000.0;
/// Data misses the map if their bounds lie further apart.
const MAX_GAP: f64 = 20.0;

/// A frame without a system is the map's own.
#[derive(Clone, Default)]
pub struct Frame {
    pub system: Option<Georeference>,
    pub is_in_degrees: bool,
}

impl Frame {
    fn of(system: Projection) -> Self {
        Self { is_in_degrees: system.unit().is_none(), system: Some(Georeference::shifted(system, DVec2::ZERO)) }
    }

    /// A map without a georeference may still have the coordinates of a system in metres.
    pub fn stated(system: Projection, site: &Site) -> Result<Self, OverlayError> {
        match site.georeference {
            Some(_) => Ok(Self::of(system)),
            None if system.unit() == Some(1.0) => Ok(Self::default()),
            None => Err(OverlayError::NoGeoreference),
        }
    }

    /// Takes the system that puts some points nearest to the map, with a clause on it unless it was to be expected.
    pub fn guessed(points: &[DVec2], is_from_ros: bool, site: &Site) -> (Self, Option<String>) {
        let Some(map) = &site.georeference else { return (Self::default(), None) };
        let ros = Self { system: site.ros_georeference.clone(), is_in_degrees: false };
        let utm = map.geographic(site.middle()).and_then(|middle| Projection::utm_at(middle).ok());
        let guesses = [
            is_from_ros.then(|| (ros.clone(), "")),
            Some((Self::default(), "")),
            Some((ros, "Autoware's frame")),
            map.projection().map(|(projection, _)| (Self::of(projection.clone()), "the map's projection")),
            utm.map(|utm| (Self::of(utm), "the UTM zone of the map")),
            Some((Self::of(Projection::web_mercator()), "Web Mercator")),
            Some((Self::of(Projection::degrees()), "degrees")),
        ];
        let gap = |frame: &Self| {
            let gaps: Vec<_> =
                points.iter().map(|point| site.gap_to(frame.to_map(*point, site)).unwrap_or(f64::MAX)).collect();
            // Degrees always lie near a map's origin when they are taken for metres, but never the other way round.
            let gap = quantile(gaps, 0.5).filter(|gap| *gap <= MAX_GUESSED_GAP)?;
            Some(if frame.is_in_degrees { -1 } else { gap as i64 })
        };
        let nearest =
            guesses.into_iter().flatten().filter_map(|guess| Some((gap(&guess.0)?, guess))).min_by_key(|(gap, _)| *gap);
        let (frame, name) = nearest.map(|(_, guess)| guess).unwrap_or_default();
        (
            frame,
            (!name.is_empty()).then(|| format!("it names no known coordinate system, and is taken to be in {name}")),
        )
    }

    pub fn to_map(&self, point: DVec2, site: &Site) -> Option<DVec2> {
        let Some((own, map)) = self.system.as_ref().zip(site.georeference.as_ref()) else { return Some(point) };
        map.map_point(own.geographic(point)?)
    }

    /// The axes apply before the system, and the turn and the shift after it.
    pub fn aligned(&self, point: DVec2, alignment: Alignment, site: &Site) -> Option<DVec2> {
        let apply = |alignment: Alignment, point| {
            Some(alignment.apply(Pose { point, ..Pose::default() }, site.georeference.as_ref())?.point)
        };
        let point = apply(Alignment { axes: alignment.axes, ..Alignment::default() }, point)?;
        let point = if alignment.is_geographic() { point } else { self.to_map(point, site)? };
        apply(Alignment { axes: Axes::Map, ..alignment }, point)
    }

    /// `points` are spread over the dataset.
    pub fn misfit(&self, points: &[DVec2], applied: Alignment, site: &Site) -> Option<MisfitReport> {
        let placed = |alignment| points.iter().filter_map(move |point| self.aligned(*point, alignment, site));
        let gap = site.gap_to(placed(applied));
        gap.is_none_or(|gap| gap > MAX_GAP).then_some(())?;
        let guesses = [
            (Axes::Swapped, "it fits with x and y swapped"),
            (Axes::LeftHanded, "it fits with y mirrored, as CARLA has it"),
        ];
        let mut guesses = guesses.map(|(axes, cause)| (Alignment { axes, ..applied }, cause)).into_iter();
        let fitting = guesses.find(|(alignment, _)| site.gap_to(placed(*alignment)) == Some(0.0));
        let middle = placed(applied).sum::<DVec2>() / placed(applied).count().max(1) as f64;
        let shift = (DVec2::from(applied.shift) + site.middle() - middle).round().into();
        let (remedy, cause) = fitting.unwrap_or((
            Alignment { shift, ..applied },
            match (&self.system, &site.georeference) {
                (Some(_), _) => "the map's georeference may be wrong, or it may show another place",
                (None, None) => "it may be in degrees or in another frame, and the map is not georeferenced",
                (None, _) => "it may be in a frame with another origin, or show another place",
            },
        ));
        let place = match gap {
            Some(gap) if gap < 10_000.0 => format!("{gap:.0} m from the map"),
            Some(gap) => format!("{:.0} km from the map", gap / 1000.0),
            None => "outside the map's projection".into(),
        };
        Some(MisfitReport { message: format!("it lies {place}; {cause}"), remedy, is_fitting: fitting.is_some() })
    }
}
