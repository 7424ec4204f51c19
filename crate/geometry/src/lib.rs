//! Curves, sampling to a tolerance and polygons, all in f64. Internal: not a public interface.

mod cubic;
mod cubic_curve;
mod curve;
mod disjoint_sets;
mod generalise;
mod height_field;
mod line_index;
mod numbers;
mod order;
mod pairing;
mod piecewise;
pub mod polyline;
mod pose;
mod quadrature;
mod region;
mod sampling;
mod spiral;
mod terrain;
mod triangle;

pub use cubic::Cubic;
pub use curve::{Curve, CurveKind};
pub use disjoint_sets::DisjointSets;
pub use generalise::generalise;
pub use height_field::HeightField;
pub use line_index::LineIndex;
pub use numbers::{principal, quantile, rounded};
pub use order::{SharedSort, distinct, nth_number, sort_by_number, sort_numbers};
pub use pairing::{PolylinePoint, pair_up};
pub use piecewise::{Piecewise, Station};
pub use pose::Pose;
pub use region::{Grid, MultiPolygon, Polygon, overlap};
pub use sampling::{Row, Tolerance, sample};
pub use terrain::{Terrain, drape};
pub use triangle::Triangle;
