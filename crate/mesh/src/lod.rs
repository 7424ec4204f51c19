//! Level of detail: decides what a far tile leaves out.

use std::borrow::Cow;

use glam::DVec3;
use roadlens_geometry::{Tolerance, polyline};
use roadlens_network::{Model, Part, Prop};
use roadlens_scene::{Bounds, Detail};

use crate::Stripe;

/// The viewer draws to this tolerance close up.
pub const FINEST: Tolerance = Tolerance { distance: 0.01, heading: 0.01 };

/// These fractions of the tolerance are for sampling, whose chords use six tenths of theirs, and for thinning out.
const SAMPLING: f64 = 0.6;
const THINNING: f64 = 0.6;
/// The land is kept under rows of this tolerance, so they must be within an embankment's height of the road.
const COARSEST_SAMPLING: f64 = 1.0;
/// Up close, headings are held just enough to keep small bends round. From afar only distances show.
const HEADINGS: [f64; 2] = [0.2, 1.0];
/// A line this many times thinner than the tolerance has been faded out by the shader.
const FADED_LINE: f64 = 5.0;
/// An object is left out if the tolerance is over this fraction of its size. It would be about a pixel.
const SMALLEST_OBJECT: f64 = 0.4;
/// An object that is under this many tolerances wide, or three pixels, shows no shape.
const SHAPELESS: f64 = 6.0;
/// A lamp's pole is this fraction of its box wide.
const LAMP_POLE: f64 = 0.05;

/// The size, in metres, under which nothing needs to be told apart. It is 0 for a near tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LodFilter(pub f64);

/// Returns the tolerance to which a tile's curves are sampled.
pub(crate) fn sampling(detail: Detail) -> Tolerance {
    match detail {
        Detail::FINEST => FINEST,
        _ if detail < Detail::FAR => Tolerance { distance: detail.tolerance(), heading: HEADINGS[0] },
        _ => Tolerance { distance: (SAMPLING * detail.tolerance()).min(COARSEST_SAMPLING), heading: HEADINGS[1] },
    }
}

/// Returns the finest detail that leaves out a line of some width.
pub(crate) fn finest_without_line(width: f64) -> Option<Detail> {
    (0..=u8::MAX).map(Detail::new).find(|detail| !LodFilter::of(*detail).shows_line(width))
}

impl LodFilter {
    pub const NONE: Self = Self(0.0);

    pub fn of(detail: Detail) -> Self {
        if detail < Detail::FAR { Self::NONE } else { Self(detail.tolerance()) }
    }

    pub fn is_far(self) -> bool {
        self.0 > 0.0
    }

    pub fn shows_line(self, width: f64) -> bool {
        width * FADED_LINE >= self.0
    }

    fn shows_box(self, DVec3 { x, y, z }: DVec3) -> bool {
        (x * y).max(x.max(y) * z).sqrt() * SMALLEST_OBJECT >= self.0
    }

    pub fn simplify<Row, Points: AsRef<[DVec3]>>(self, rows: &mut Vec<Row>, points: impl Fn(&Row) -> Points) {
        if self.is_far() {
            polyline::simplify(rows, THINNING * self.0, points);
        }
    }

    /// Simplifies a stripe, and returns whether to keep it.
    pub fn stripe(self, stripe: &mut Stripe) -> bool {
        self.simplify(&mut stripe.knots, |knot| [knot.centre + knot.spread]);
        stripe.knots.iter().any(|knot| self.shows_line(2.0 * knot.spread.length()))
    }

    /// Simplifies a prop, and returns whether to keep it.
    pub fn prop(self, prop: &mut Prop) -> bool {
        let width = prop.size.x.max(prop.size.y);
        match prop.model {
            Model::Lamp => return self.shows_line(LAMP_POLE * width / 2.0),
            _ if width >= SHAPELESS * self.0 => {}
            Model::Tree | Model::Conifer | Model::Bush => prop.model = Model::Crown,
            Model::Cylinder(finish) => prop.model = Model::Box(finish),
            _ => {}
        }
        self.shows_box(prop.size)
    }

    pub fn part(self, part: &Part) -> Option<Cow<'_, Part>> {
        match part {
            _ if !self.is_far() => Some(Cow::Borrowed(part)),
            Part::Prop(prop) => self.shows_box(prop.size).then_some(Cow::Borrowed(part)),
            Part::Run { nodes, barrier } => nodes.iter().any(|node| node.width.max(node.height) >= self.0).then(|| {
                let mut nodes = nodes.clone();
                self.simplify(&mut nodes, |node| [node.position, node.top() + node.width]);
                Cow::Owned(Part::Run { nodes, barrier: *barrier })
            }),
            Part::Tube { nodes, .. } if nodes.iter().all(|node| 2.0 * node.width < self.0) => None,
            _ => Bounds::around(part.hull())
                .filter(|bounds| self.shows_box(bounds.max - bounds.min))
                .map(|_| Cow::Borrowed(part)),
        }
    }
}
