//! Converts a network into OpenDRIVE 1.7. Internal: not a public interface.
//!
//! `layout` decides which lanes make up each road and junction, `shape` fits the roads' curves, and `write` adds the
//! rules, signals and objects.

mod layout;
mod lines;
mod losses;
mod shape;
mod source_lanes;
mod write;

use std::io::{self, Write};

use roadlens_geo::Georeference;
use roadlens_network::{Item, Network, StopPosition};

pub use self::losses::Losses;
use self::{layout::Layout, source_lanes::SourceLanes};

pub struct Conversion<'a> {
    pub network: &'a Network,
    pub name: &'a str,
    pub stop_positions: &'a [StopPosition],
    pub georeference: Option<&'a Georeference>,
    /// The tolerance is in metres.
    pub tolerance: f64,
    /// Every road gets the rule of right-hand traffic, whichever side the map keeps to.
    pub is_right_hand: bool,
    pub is_wanted: &'a dyn Fn(Item) -> bool,
}

impl Conversion<'_> {
    /// Writes nothing and gives nothing if there is no lane to export, since a file must have a road.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<Option<Losses>> {
        let mut losses = Losses::default();
        let lanes = SourceLanes::new(self, &mut losses);
        let layout = Layout::new(&lanes, self.is_right_hand);
        if layout.roads.is_empty() {
            return Ok(None);
        }
        layout.add_losses(&mut losses);
        let shapes = shape::fit(&layout, &mut losses);
        write::document(self, &layout, &shapes, &mut losses, out)?;
        Ok(Some(losses))
    }
}
