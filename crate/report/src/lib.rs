//! Chosen findings or changes as HTML and CSV, for whoever must mend a map. Internal: not a public interface.

mod entry;
mod html;
mod picture;
mod table;

use roadlens_geo::Georeference;
use roadlens_network::IndexedNetwork;

pub use entry::{Entry, Quote};

/// The HTML and the CSV both have this version.
const VERSION: u32 = 1;

pub struct Report<'a> {
    pub title: String,
    pub entries: Vec<Entry>,
    pub network: &'a IndexedNetwork,
    pub georeference: Option<&'a Georeference>,
}

impl Report<'_> {
    /// Gives an entry's latitude and longitude.
    fn on_earth(&self, entry: &Entry) -> Option<[String; 2]> {
        let place = self.georeference?.geographic_3d(entry.position?.into())?;
        Some([place.y, place.x].map(|degrees| format!("{degrees:.7}")))
    }
}
