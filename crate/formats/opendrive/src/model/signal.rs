use glam::DVec3;
use roadlens_network::End;
use roadlens_source::Span;

use super::{Semantics, Validity};

/// A signal, or a reference that applies one to another road.
#[derive(Debug)]
pub struct Signal {
    pub id: String,
    pub s: f64,
    /// The end of the road from which the traffic that it governs comes; nothing for both.
    pub governs_from: Option<End>,
    pub validity: Validity,
    /// The same for the temporary lanes.
    pub temporary_validity: Validity,
    /// Nothing for a reference.
    pub body: Option<Box<SignalBody>>,
    pub span: Span,
}

impl Signal {
    /// Whether it is for some lanes only.
    pub fn has_validity(&self) -> bool {
        !(self.validity.is_empty() && self.temporary_validity.is_empty())
    }
}

#[derive(Debug)]
pub struct SignalBody {
    pub sign: Sign,
    pub t: f64,
    pub z_offset: f64,
    /// Heading offset, pitch and roll.
    pub turn: DVec3,
    /// Where it stands, if not where it takes effect.
    pub stand: Option<Stand>,
    /// Each with its v and z.
    pub on_board: Vec<(Sign, [f64; 2])>,
    pub dependencies: Vec<String>,
    /// Whether each names an object and not a signal, and its id.
    pub references: Vec<(bool, String)>,
}

#[derive(Debug)]
pub struct Sign {
    pub type_name: String,
    pub subtype: String,
    pub name: String,
    pub value: Option<f64>,
    pub unit: String,
    pub country: String,
    /// The year of that country's catalogue.
    pub revision: Option<f64>,
    pub semantics: Option<Semantics>,
    pub is_dynamic: bool,
    pub is_invalidated: bool,
    /// Width and height.
    pub size: [Option<f64>; 2],
    /// From face to back, or for paint along the road.
    pub length: Option<f64>,
}

#[derive(Debug)]
pub struct Stand {
    /// Nothing where its place is x, y and z, and not s, t and a height.
    pub road: Option<String>,
    pub place: DVec3,
    pub turn: DVec3,
}

#[derive(Debug)]
pub struct Controller {
    pub id: String,
    pub name: String,
    pub signals: Vec<String>,
    pub span: Span,
}
