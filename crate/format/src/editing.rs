//! The changes that a format can make in its own text, and the parts that it can cut out.

use std::error::Error;

use glam::DVec3;
use roadlens_network::{Item, LaneEnd, LaneId, NameError, Side};
use roadlens_source::{ReadError, Span};

/// Why a map cannot be changed or cut as asked. Each is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error("this map's format has no such thing to edit")]
    Unsupported,
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Read(#[from] ReadError),
    /// This holds an error enum of the format or of the caller.
    #[error(transparent)]
    Refused(Box<dyn Error + Send + Sync>),
}

impl EditError {
    pub fn refused(cause: impl Error + Send + Sync + 'static) -> Self {
        Self::Refused(cause.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineStyle {
    None,
    Solid,
    Dashed,
    Double,
    Kerb,
}

pub trait Editor {
    /// The limit is in km/h, and holds for all of the lane.
    fn set_speed_limit(&mut self, lane: LaneId, limit: Option<f64>) -> Result<(), EditError>;

    fn set_type(&mut self, lane: LaneId, name: &str) -> Result<(), EditError>;

    /// Marks all of an edge, with the lane changes that the style stands for.
    fn set_marking(&mut self, lane: LaneId, edge: Side, style: LineStyle, is_yellow: bool) -> Result<(), EditError>;

    /// Where a format has to move one of the ends, it moves the first.
    fn connect(&mut self, ends: [LaneEnd; 2]) -> Result<(), EditError>;

    fn disconnect(&mut self, ends: [LaneEnd; 2]) -> Result<(), EditError>;

    /// A tag without a value is removed.
    fn set_tag(&mut self, _element: Span, _key: &str, _value: Option<&str>) -> Result<(), EditError> {
        Err(EditError::Unsupported)
    }

    /// Moves an element's point from the first position to the second.
    fn move_point(&mut self, _element: Span, _positions: [DVec3; 2]) -> Result<(), EditError> {
        Err(EditError::Unsupported)
    }

    fn set_light(&mut self, _lane: LaneId, _light: Item, _is_attached: bool) -> Result<(), EditError> {
        Err(EditError::Unsupported)
    }
}

/// Gathers a part of a map, with all that its format needs for the part to stand alone.
pub trait Cutter {
    /// Takes the elements that hold the spans, and their neighbours.
    fn select(&mut self, spans: &[Span]);

    /// Takes the elements that hold the spans, without their neighbours.
    fn take(&mut self, spans: &[Span]);

    /// Gives the spans of the roads or lanelets that have been taken.
    fn roads(&self) -> Vec<Span>;

    /// Where a sign's limit carries on down the road, a part needs the lanes back to the sign.
    fn carries_limits_on(&self) -> bool;

    /// The part's file name ends in a dot and this.
    fn extension(&self) -> &'static str;
}
