use glam::DVec3;
use roadlens_network::End;
use roadlens_source::Span;
use serde::{Deserialize, Serialize};

use super::{Semantics, Validity};

/// A signal, or a reference that applies one to another road.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Signal {
    pub id: String,
    pub s: f64,
    /// The governed traffic comes from this end of the road. `None` means both ends.
    pub governs_from: Option<End>,
    pub validity: Validity,
    /// This is the validity among the temporary lanes.
    pub temporary_validity: Validity,
    /// A reference has no body.
    pub body: Option<Box<SignalBody>>,
    pub span: Span,
}

impl Signal {
    /// Returns whether it is for some lanes only.
    pub fn has_validity(&self) -> bool {
        !(self.validity.is_empty() && self.temporary_validity.is_empty())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SignalBody {
    pub sign: Sign,
    pub t: f64,
    pub z_offset: f64,
    /// The order is heading offset, pitch, roll.
    pub turn: DVec3,
    /// This is where the signal stands, if not where it takes effect.
    pub physical_position: Option<PhysicalPosition>,
    /// Each sign on the board is paired with its v and z.
    pub on_board: Vec<(Sign, [f64; 2])>,
    pub dependencies: Vec<String>,
    /// Each entry says whether it names an object rather than a signal, and gives the id.
    pub references: Vec<(bool, String)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sign {
    pub type_name: String,
    pub subtype: String,
    pub name: String,
    pub value: Option<f64>,
    pub unit: String,
    pub country: String,
    /// This is the year of that country's catalogue.
    pub revision: Option<f64>,
    pub semantics: Option<Semantics>,
    pub is_dynamic: bool,
    pub is_invalidated: bool,
    /// The order is width, height.
    pub size: [Option<f64>; 2],
    /// The length is from face to back, or for paint along the road.
    pub length: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PhysicalPosition {
    /// With a road, `place` is s, t and a height. Without one, it is x, y and z.
    pub road: Option<String>,
    pub place: DVec3,
    pub turn: DVec3,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Controller {
    pub id: String,
    pub name: String,
    pub signals: Vec<String>,
    pub span: Span,
}
