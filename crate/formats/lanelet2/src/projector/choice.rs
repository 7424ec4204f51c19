//! Finds the projector that suits a map.

use glam::DVec2;
use roadlens_geo::{Georeference, MgrsSquare, Projection};
use roadlens_geometry::rounded;

use super::{Kind, Projector};

/// A converted map keeps its coordinates if a projector gives them to within this many metres.
const EXACT: f64 = 0.002;
/// A projection whose lengths are further from the ground's contradicts the widths of the map's lanes.
const MAX_DISTORTION: f64 = 0.01;

/// A point of a map, and its longitude and latitude.
pub type TiePoint = [DVec2; 2];

/// The coordinates that Autoware gets from an export.
#[derive(Clone, Copy, Debug)]
pub struct ExportFrame {
    pub projector: Projector,
    /// This says whether the map is shown in the same coordinates.
    pub is_own: bool,
}

/// Rounds an origin to about a hundredth of a millimetre.
fn rounded_origin(origin: DVec2) -> DVec2 {
    origin.map(|degrees| rounded(degrees, 10) + 0.0)
}

impl Projector {
    /// Finds a projector that fits every tie point to within a tolerance. `origin` is roughly where the point 0, 0
    /// lies.
    pub(crate) fn matching(tie_points: &[TiePoint], origin: Option<DVec2>, tolerance: f64) -> Option<Self> {
        let [point, place] =
            *tie_points.iter().max_by(|a, b| a[0].length_squared().total_cmp(&b[0].length_squared()))?;
        let in_utm = || {
            // An origin of 0, 0 lies on the edge of four zones, so noise must not choose among them.
            let zone = Projection::utm_at(origin?.map(|degrees| rounded(degrees, 5) + 0.0)).ok()?;
            Some(Kind::LocalCartesianUtm(rounded_origin(zone.unproject(zone.project(place)? - point)?)))
        };
        let origin = origin.map(rounded_origin);
        let scaled = || {
            let unscaled = Projection::transverse_mercator(origin?, 1.0).ok()?.project(place)?;
            Some(Kind::TransverseMercator(origin?, rounded(point.length() / unscaled.length(), 7) as f32))
        };
        let square = MgrsSquare::around(place).map(|(square, _)| Kind::Mgrs(square));
        let candidates = [square, origin.map(|origin| Kind::TransverseMercator(origin, 1.0)), in_utm(), scaled()];
        [EXACT, tolerance].into_iter().find_map(|tolerance| {
            candidates.into_iter().flatten().map(Self::from).find(|projector| projector.gives(tie_points, tolerance))
        })
    }

    fn gives(self, tie_points: &[TiePoint], tolerance: f64) -> bool {
        let Some(georeference) = self.georeference(0.0) else { return false };
        // Autoware takes each node's own square, whichever one the file names.
        let projected = |place| match self.square() {
            Some(square) => MgrsSquare::around(place).filter(|(own, _)| *own == square).map(|(_, point)| point),
            None => georeference.map_point(place),
        };
        tie_points.iter().all(|[point, place]| projected(*place).is_some_and(|own| own.distance(*point) <= tolerance))
    }

    /// Returns MGRS, which is Autoware's default, unless the map lies in several squares and MGRS would tear it apart.
    pub(crate) fn usual(places: impl Iterator<Item = DVec2> + Clone, middle: DVec2) -> Self {
        let square = |place| MgrsSquare::around(place).map(|(square, _)| square);
        let own = square(middle);
        let holds = |place| square(place) == own;
        // The corners of the bounds settle it for most maps, at no cost for each node.
        let (min, max) = places.clone().fold((middle, middle), |(min, max), place| (min.min(place), max.max(place)));
        let is_inside =
            [min, max, min.with_x(max.x), min.with_y(max.y)].into_iter().all(holds) || { places }.all(holds);
        own.filter(|_| is_inside).map_or(Kind::TransverseMercator(rounded_origin(middle), 1.0), Kind::Mgrs).into()
    }
}

impl ExportFrame {
    pub const LOCAL: Self = Self { projector: Projector::LOCAL, is_own: true };

    /// Chooses the frame for a converted map with the given bounds. It is `Local` where no projector keeps the map's
    /// shape.
    pub fn of_conversion(georeference: &Georeference, [min, max]: [DVec2; 2]) -> Self {
        let fractions = [0.5, 0.0, 1.0].into_iter().flat_map(|x| [0.5, 0.0, 1.0].map(|y| DVec2::new(x, y)));
        let points = fractions.map(|fraction| min + (max - min) * fraction);
        let tie_points: Option<Vec<TiePoint>> =
            points.map(|point| Some([point, georeference.geographic(point)?])).collect();
        let chosen = tie_points.and_then(|tie_points| {
            if let Some(projector) = Projector::matching(&tie_points, georeference.geographic(DVec2::ZERO), EXACT) {
                return Some(Self { projector, is_own: true });
            }
            let projector = Projector::usual(tie_points.iter().map(|[_, place]| *place), tie_points[0][1]);
            keeps_lengths(&projector.georeference(0.0)?, &tie_points).then_some(Self { projector, is_own: false })
        });
        let mut frame = chosen.unwrap_or(Self::LOCAL);
        frame.projector.has_geoid = georeference.has_geoid();
        frame
    }

    /// Returns the projector's georeference, if it is not the map's own.
    pub fn other_georeference(self) -> Option<Georeference> {
        (!self.is_own).then(|| self.projector.georeference(0.0)).flatten()
    }
}

/// Returns whether a frame keeps the distances from the first tie point to each of the others.
fn keeps_lengths(frame: &Georeference, tie_points: &[TiePoint]) -> bool {
    let [middle, middle_place] = tie_points[0];
    tie_points[1..].iter().all(|[point, place]| {
        let length = frame.map_point(*place).zip(frame.map_point(middle_place)).map(|(a, b)| a.distance(b));
        length.is_some_and(|length| (length / point.distance(middle) - 1.0).abs() <= MAX_DISTORTION)
    })
}
