use glam::{DVec2, DVec3};

/// A triangle seen as heights over the plan.
#[derive(Clone, Copy, Debug)]
pub struct Triangle(pub [DVec3; 3]);

impl Triangle {
    fn plan(&self) -> [DVec2; 3] {
        self.0.map(DVec3::truncate)
    }

    /// The area is positive if the corners run anticlockwise.
    pub fn plan_area(&self) -> f64 {
        let [a, b, c] = self.plan();
        (b - a).perp_dot(c - a) / 2.0
    }

    pub fn bounds(&self) -> [DVec3; 2] {
        let [a, b, c] = self.0;
        [a.min(b).min(c), a.max(b).max(c)]
    }

    /// Returns the weights of the corners at a point that is inside, or within about `reach` of it.
    pub fn weights(&self, point: DVec2, reach: f64) -> Option<DVec3> {
        let [a, b, c] = self.plan().map(|corner| corner - point);
        let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let areas = areas * areas.element_sum().signum();
        let sides = DVec3::from([c - b, a - c, b - a].map(|side| side.abs().max_element()));
        let inside = areas.max(DVec3::ZERO);
        (areas.cmpge(-reach * sides).all() && inside != DVec3::ZERO).then(|| inside / inside.element_sum())
    }

    pub fn height(&self, weights: DVec3) -> f64 {
        weights.dot(self.0.map(|corner| corner.z).into())
    }

    /// Returns the point of the triangle that is nearest in plan.
    pub fn nearest(&self, point: DVec2) -> DVec3 {
        if let Some(weights) = self.weights(point, 0.0) {
            return point.extend(self.height(weights));
        }
        let on_edges = [0, 1, 2].map(|edge| {
            let (from, along) = (self.0[edge], self.0[(edge + 1) % 3] - self.0[edge]);
            let fraction = (point - from.truncate()).dot(along.truncate()) / along.truncate().length_squared();
            from + along * if fraction > 0.0 { fraction.min(1.0) } else { 0.0 }
        });
        let distance = |candidate: DVec3| candidate.truncate().distance_squared(point);
        on_edges.into_iter().fold(on_edges[0], |best, next| if distance(next) < distance(best) { next } else { best })
    }

    /// Returns the distance at which a ray hits the triangle, from either side.
    pub fn hit(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        let [a, b, c] = self.0.map(|corner| corner - origin);
        let volumes = DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|side| side.dot(direction)));
        let weights = volumes / volumes.element_sum();
        let distance = (a * weights.x + b * weights.y + c * weights.z).dot(direction);
        (weights.cmpge(DVec3::ZERO).all() && distance >= 0.0).then_some(distance)
    }

    /// Returns the largest difference in height where two triangles come within `margin` of each other in plan.
    pub fn height_gap(&self, other: &Self, margin: f64) -> f64 {
        let (ours, theirs) = (self.plan(), other.plan());
        let crossings = (0..9).filter_map(|pair| {
            let (from, start) = (ours[pair / 3], theirs[pair % 3]);
            let (along, across) = (ours[(pair / 3 + 1) % 3] - from, theirs[(pair + 1) % 3] - start);
            let fraction = (start - from).perp_dot(across) / along.perp_dot(across);
            (0.0..=1.0).contains(&fraction).then(|| from + along * fraction)
        });
        (ours.into_iter().chain(theirs).chain(crossings))
            .map(|point| self.nearest(point) - other.nearest(point))
            .filter(|apart| apart.truncate().length() <= margin)
            .fold(0.0, |gap, apart| gap.max(apart.z.abs()))
    }
}

#[cfg(test)]
mod tests {
    use glam::{dvec2, dvec3};

    use super::*;

    #[test]
    fn nearest_interpolates_inside_and_clamps_outside() {
        let ramp = Triangle([dvec3(0.0, 0.0, 0.0), dvec3(4.0, 0.0, 2.0), dvec3(0.0, 4.0, 0.0)]);
        assert_eq!(ramp.nearest(dvec2(1.0, 1.0)), dvec3(1.0, 1.0, 0.5));
        assert_eq!(ramp.nearest(dvec2(2.0, -3.0)), dvec3(2.0, 0.0, 1.0));
    }

    #[test]
    fn slender_triangles_that_cross_have_a_gap_though_no_corner_is_shared() {
        let low = Triangle([dvec3(-9.0, 0.0, 0.0), dvec3(9.0, 0.0, 0.0), dvec3(9.0, 1.0, 0.0)]);
        let high = Triangle([dvec3(0.0, -9.0, 5.0), dvec3(1.0, 9.0, 5.0), dvec3(0.0, 9.0, 5.0)]);
        assert!((low.height_gap(&high, 0.01) - 5.0).abs() < 1e-12);
        let aside = Triangle(high.0.map(|corner| corner + DVec3::X * 20.0));
        assert_eq!(low.height_gap(&aside, 0.01), 0.0);
    }
}
