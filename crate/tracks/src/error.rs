use std::io;

use serde::Serialize;

use crate::Quantity;

/// What a table leaves open, and an option can settle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", tag = "about")]
pub enum Question {
    Column { quantities: Vec<Quantity>, columns: Vec<String> },
    TimeUnit,
}

/// Why a recording cannot be read. Each is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum TrackError {
    #[error("{message}")]
    Ambiguous { message: String, question: Question },
    #[error("it is empty")]
    Empty,
    #[error("it is not a table, an OSI trace or an MCAP file")]
    UnknownKind,
    #[error(
        "it is a scenario, which has to be run first. Record it with \
         \"esmini --headless --fixed_timestep 0.05 --osc SCENARIO.xosc --osi_file drive.osi\", and open drive.osi"
    )]
    Scenario,
    #[error("\"{0}\" may start with the day or with the month; save the dates as year-month-day")]
    DayOrMonth(String),
    #[error("it has no column \"{0}\"")]
    NoColumn(String),
    #[error("its positions are latitudes and longitudes, and the map is not georeferenced")]
    NoGeoreference,
    #[error("it holds no pose{}", .0.as_ref().map_or(String::new(), |cause| format!(": {cause}")))]
    NoPoses(Option<String>),
    #[error("it has over 1,000,000 tracks; is the column of ids a row number?")]
    TooManyTracks,
    #[error(transparent)]
    Io(#[from] io::Error),
}
