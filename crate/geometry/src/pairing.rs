use glam::{DVec2, DVec3};

/// Vertices share a row if they are abreast to within this many metres.
const ABREAST: f64 = 0.1;
/// This is the cosine of a little over a right angle.
const OPPOSED: f64 = -0.1;

/// A place on a polyline.
#[derive(Clone, Copy, Debug)]
pub struct PolylinePoint {
    pub point: DVec3,
    pub is_vertex: bool,
}

/// Walks polylines that run side by side, with a row across them at every vertex of each. None may be empty.
///
/// Rows are square to the lines' mean direction wherever the lines' ends and corners allow.
pub fn pair_up<const N: usize>(lines: [&[DVec3]; N]) -> Vec<[PolylinePoint; N]> {
    let mut rows = vec![lines.map(|line| PolylinePoint { point: line[0], is_vertex: true })];
    let mut ahead = lines.map(|line| &line[1..]);
    while ahead.iter().any(|rest| !rest.is_empty()) {
        let here = rows[rows.len() - 1].map(|stop| stop.point);
        let steps: [_; N] = std::array::from_fn(|line| {
            ahead[line].first().map_or(DVec2::ZERO, |next| (next - here[line]).truncate().normalize_or_zero())
        });
        // Lines that run against each other have no mean direction, so the one that stays nearest goes on alone.
        if steps.iter().any(|a| steps.iter().any(|b| a.dot(*b) < OPPOSED)) {
            let spread = |line: &usize| here.iter().map(|other| other.distance(ahead[*line][0])).fold(0.0, f64::max);
            let open = (0..N).filter(|line| !ahead[*line].is_empty());
            let nearest = open.min_by(|a, b| spread(a).total_cmp(&spread(b))).unwrap_or_default();
            let mut row = here.map(|point| PolylinePoint { point, is_vertex: false });
            row[nearest] = PolylinePoint { point: ahead[nearest][0], is_vertex: true };
            ahead[nearest] = &ahead[nearest][1..];
            rows.push(row);
            continue;
        }
        let direction = steps.iter().sum::<DVec2>().normalize_or_zero();
        let progress = |point: DVec3| (point - here[0]).truncate().dot(direction);
        let reach = ahead.iter().filter_map(|rest| rest.first()).map(|next| progress(*next)).fold(f64::MAX, f64::min);
        rows.push(std::array::from_fn(|line| {
            let Some(&next) = ahead[line].first() else { return PolylinePoint { point: here[line], is_vertex: true } };
            if progress(next) > reach + ABREAST {
                let fraction = (reach - progress(here[line])).max(0.0) / (progress(next) - progress(here[line]));
                return PolylinePoint { point: here[line].lerp(next, fraction.max(0.0)), is_vertex: false };
            }
            ahead[line] = &ahead[line][1..];
            PolylinePoint { point: next, is_vertex: true }
        }));
    }
    rows
}
