use std::fmt;

use geoconvert::{LatLon, Mgrs, UtmUps};
use glam::DVec2;

use crate::{Georeference, Projection};

/// Beyond these latitudes in degrees, MGRS is not based on UTM.
const LATITUDES: std::ops::Range<f64> = -80.0..84.0;

/// One of the 100 km squares of the Military Grid Reference System, such as `54SUE`.
#[derive(Clone, Copy, Debug)]
pub struct MgrsSquare {
    /// This is any point in the square.
    place: UtmUps,
    /// The letters name its latitude band, its column and its row.
    letters: [u8; 3],
}

impl MgrsSquare {
    /// A square's side is this many metres long.
    pub const SIDE: f64 = 1e5;

    /// Returns the square that a code starts with.
    pub fn parse(code: &str) -> Option<Self> {
        let digits = code.bytes().take_while(u8::is_ascii_digit).count();
        let square = code.get(..digits + 3)?;
        let has_form = (1..=2).contains(&digits) && square[digits..].bytes().all(|byte| byte.is_ascii_alphabetic());
        let place = has_form.then(|| Mgrs::parse_str(square).ok())??.to_utmups();
        Some(Self { place, letters: *square.as_bytes().last_chunk()? })
    }

    /// Returns the square around a geographic point, and the point's metres from its south-west corner.
    pub fn around(geographic: DVec2) -> Option<(Self, DVec2)> {
        let point = LatLon::create(geographic.y, geographic.x).ok().filter(|_| LATITUDES.contains(&geographic.y))?;
        let place = point.to_utmups();
        let square = Self { place, letters: letters(place, geographic.y)? };
        Some((square, square.point() - square.corner()))
    }

    pub fn holds(self, geographic: DVec2) -> bool {
        Self::around(geographic).is_some_and(|(square, _)| square == self)
    }

    fn point(self) -> DVec2 {
        DVec2::new(self.place.easting(), self.place.northing())
    }

    fn corner(self) -> DVec2 {
        (self.point() / Self::SIDE).floor() * Self::SIDE
    }

    /// Returns whether the two lie on one grid, so that their coordinates differ by whole sides.
    pub fn shares_zone_with(self, other: Self) -> bool {
        self.place.zone() == other.place.zone()
    }

    /// Returns the georeference for metres from its south-west corner.
    pub fn georeference(self) -> Option<Georeference> {
        Some(Georeference::shifted(Projection::utm(self.place.zone(), self.place.is_north()).ok()?, self.corner()))
    }
}

/// A square that two latitude bands share has two codes.
impl PartialEq for MgrsSquare {
    fn eq(&self, other: &Self) -> bool {
        self.shares_zone_with(*other)
            && self.place.is_north() == other.place.is_north()
            && self.corner() == other.corner()
    }
}

impl fmt::Display for MgrsSquare {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:02}{}", self.place.zone(), self.letters.to_ascii_uppercase().escape_ascii())
    }
}

/// Computes a square's letters. `geoconvert` can do that too, but panics near the equator.
fn letters(place: UtmUps, latitude: f64) -> Option<[u8; 3]> {
    const ALPHABET: &[u8; 24] = b"ABCDEFGHJKLMNPQRSTUVWXYZ";
    let [column, row] = [place.easting(), place.northing()].map(|metres| (metres / MgrsSquare::SIDE) as usize);
    let zone = usize::try_from(place.zone()).ok()?;
    let band = (((latitude / 8.0).floor() + 10.0) as usize).min(19) + 2;
    let column = (zone + 2) % 3 * 8 + column.checked_sub(1)?;
    let row = (row + if zone % 2 == 0 { 5 } else { 0 }) % 20;
    Some([ALPHABET[band], *ALPHABET.get(column)?, ALPHABET[row]])
}
