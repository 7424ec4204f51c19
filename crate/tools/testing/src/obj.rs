use glam::{DVec2, DVec3};
use roadlens_engine::Map;
use roadlens_export::ExportFormat;
use roadlens_scene::Bounds;

/// An exported mesh, read back.
pub struct Obj(Vec<(String, [DVec3; 3])>);

impl Obj {
    pub fn of(map: &Map) -> Self {
        let (mut vertices, mut triangles, mut group) = (Vec::new(), Vec::new(), "");
        let text = super::exported(map, ExportFormat::Obj);
        for line in text.lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["g", name] => group = name,
                ["v", x, y, z] => vertices.push(DVec3::from([x, y, z].map(|word| word.parse().unwrap()))),
                ["f", a, b, c] => {
                    let corners = [a, b, c].map(|word| vertices[word.parse::<usize>().unwrap() - 1]);
                    triangles.push((group.to_owned(), corners));
                }
                _ => assert!(line.starts_with('#'), "unexpected line {line}"),
            }
        }
        Self(triangles)
    }

    pub fn triangles(&self, prefix: &str) -> impl Iterator<Item = [DVec3; 3]> {
        self.0.iter().filter(move |(group, _)| group.starts_with(prefix)).map(|(_, corners)| *corners)
    }

    /// Asserts the least and the greatest corner of the groups with a prefix.
    #[track_caller]
    pub fn assert_spans(&self, prefix: &str, expected: [[f64; 3]; 2], tolerance: f64) {
        let bounds = Bounds::around(self.triangles(prefix).flatten()).expect("there are triangles");
        let is_near = |actual: DVec3, expected: [f64; 3]| actual.abs_diff_eq(expected.into(), tolerance);
        assert!(is_near(bounds.min, expected[0]) && is_near(bounds.max, expected[1]), "{bounds:?} is not {expected:?}");
    }

    pub fn plan_area(&self, prefix: &str) -> f64 {
        self.triangles(prefix).map(|[a, b, c]| (b - a).cross(c - a).z.abs() / 2.0).sum()
    }

    /// Of the triangles over or under a point, from the lowest up.
    pub fn heights(&self, prefix: &str, x: f64, y: f64) -> Vec<f64> {
        // Off the edges that two triangles share.
        let point = DVec2::new(x + 1.7e-7, y + 0.9e-7);
        let height = |corners: [DVec3; 3]| {
            let [a, b, c] = corners.map(|corner| corner.truncate() - point);
            let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let weights = areas / areas.element_sum();
            weights.cmpge(DVec3::ZERO).all().then(|| weights.dot(corners.map(|corner| corner.z).into()))
        };
        let mut heights: Vec<_> = self.triangles(prefix).filter_map(height).collect();
        heights.sort_by(f64::total_cmp);
        heights
    }
}
