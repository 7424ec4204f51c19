use glam::{DAffine2, DMat2, DVec2, DVec3};

use crate::Projection;

/// Between a map's own frame and geographic points.
#[derive(Clone, Debug)]
pub struct Georeference {
    projection: Projection,
    to_projected: DAffine2,
}

impl Georeference {
    pub fn new(projection: Projection, to_projected: DAffine2) -> Self {
        Self { projection, to_projected }
    }

    /// For a map whose origin lies at a projected point.
    pub fn shifted(projection: Projection, origin: DVec2) -> Self {
        Self::new(projection, DAffine2::from_translation(origin))
    }

    /// The turn, scale and shift that best carry map points onto their geographic twins, and the mean miss in metres.
    pub fn fit(twins: &[[DVec2; 2]]) -> Option<(Self, f64)> {
        let projection = Projection::transverse_mercator(twins.get(twins.len() / 2)?[1], 1.0).ok()?;
        let pairs: Vec<_> = twins.iter().filter_map(|[own, twin]| Some([*own, projection.project(*twin)?])).collect();
        let count = pairs.len() as f64;
        let [own_mean, twin_mean] = [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).sum::<DVec2>() / count);
        let centred = pairs.iter().map(|[own, twin]| (own - own_mean, twin - twin_mean));
        let spread: f64 = centred.clone().map(|(own, _)| own.length_squared()).sum();
        let x_axis = centred.map(|(own, twin)| DVec2::new(own.dot(twin), own.perp_dot(twin))).sum::<DVec2>() / spread;
        let turn = DMat2::from_cols(x_axis, x_axis.perp());
        let to_projected = DAffine2::from_mat2_translation(turn, twin_mean - turn * own_mean);
        let misses = pairs.iter().map(|[own, twin]| to_projected.transform_point2(*own).distance(*twin));
        // Both are in metres, so any other scale means that one of them is a placeholder.
        (0.5..2.0)
            .contains(&x_axis.length())
            .then(|| (Self::new(projection, to_projected), misses.sum::<f64>() / count))
    }

    pub fn geographic(&self, point: DVec2) -> Option<DVec2> {
        self.projection.unproject(self.to_projected.transform_point2(point))
    }

    /// The same, for a file that cannot do without it.
    pub fn place(&self, point: DVec3) -> Result<DVec2, String> {
        let refusal =
            || format!("the point {:.0}, {:.0} has no place on Earth in the map's projection", point.x, point.y);
        self.geographic(point.truncate()).ok_or_else(refusal)
    }

    pub fn map_point(&self, geographic: DVec2) -> Option<DVec2> {
        Some(self.to_projected.inverse().transform_point2(self.projection.project(geographic)?))
    }
}
