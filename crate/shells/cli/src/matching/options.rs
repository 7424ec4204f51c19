//! The options of `match`, and the advice that names them.

use std::path::PathBuf;

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use roadlens_matching::Misfit;
use roadlens_tracks::{Alignment, Axes, HeadingUnit, Quantity, Question, TimeUnit, TrackOptions};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Syntax, files, finite_number};

#[derive(Args)]
pub struct Options {
    #[arg(help = files::MAP_HELP)]
    pub map: PathBuf,
    /// A table of poses, an OSI trace or an MCAP file, perhaps gzipped; - is standard input
    pub tracks: PathBuf,
    /// List lane changes, departures, wrong-way driving and speeding, in place of the poses
    #[arg(long)]
    pub events: bool,
    /// Name the column of time, track, x, y, z, lat, lon, heading or speed. An empty name leaves it out
    #[arg(long, value_name = "WHAT=NAME", value_parser = column)]
    column: Vec<(Quantity, String)>,
    /// The unit of a table's times, where the column's name has none
    #[arg(long, value_name = "UNIT", value_parser = one_of::<TimeUnit>(&["s", "ms", "us", "ns"]))]
    time_unit: Option<TimeUnit>,
    /// The unit of a table's headings. compass is degrees clockwise from north
    #[arg(long, value_name = "UNIT", value_parser = one_of::<HeadingUnit>(&["rad", "deg", "compass"]))]
    heading_unit: Option<HeadingUnit>,
    /// The rate of a table that counts frames and has no times
    #[arg(long, value_name = "HERTZ", value_parser = rate)]
    frame_rate: Option<f64>,
    /// Read only this topic of an MCAP file
    #[arg(long)]
    topic: Option<String>,
    /// What the recording's x and y are
    #[arg(long, default_value = "map", value_parser = one_of::<Axes>(&["map", "swapped", "left-handed", "lon-lat", "lat-lon"]))]
    axes: Axes,
    /// Turn the recording anticlockwise about the map's origin
    #[arg(long, value_name = "RADIANS", default_value = "0", value_parser = finite_number, allow_hyphen_values = true)]
    turn: f64,
    /// Move the recording, after any turn
    #[arg(long, value_name = "X,Y", default_value = "0,0", value_parser = pair, allow_hyphen_values = true)]
    shift: [f64; 2],
}

fn from_word<T: DeserializeOwned>(word: &str) -> serde_json::Result<T> {
    serde_json::from_value(word.to_lowercase().into())
}

fn word(value: impl Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default().trim_matches('"').to_owned()
}

fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    words: &[&'static str],
) -> impl TypedValueParser<Value = T> + use<T> {
    PossibleValuesParser::new(words).try_map(|word| from_word(&word))
}

fn column(text: &str) -> Result<(Quantity, String), &'static str> {
    let parsed = text.split_once('=').and_then(|(what, name)| Some((from_word(what).ok()?, name.to_owned())));
    parsed.ok_or("write WHAT=NAME, where WHAT is time, track, x, y, z, lat, lon, heading or speed")
}

fn rate(text: &str) -> Result<f64, &'static str> {
    finite_number(text).ok().filter(|rate| *rate > 0.0).ok_or("it is not a number above 0")
}

fn pair(text: &str) -> Result<[f64; 2], &'static str> {
    let (x, y) = text.split_once(',').filter(|(_, y)| !y.contains(',')).ok_or("write two numbers, as in 12.5,-3")?;
    Ok([finite_number(x)?, finite_number(y)?])
}

impl Options {
    pub fn track_options(&self) -> TrackOptions {
        let Self { time_unit, heading_unit, frame_rate, axes, turn, shift, .. } = *self;
        let (columns, topic, alignment) = (self.column.clone(), self.topic.clone(), Alignment { axes, turn, shift });
        TrackOptions { columns, time_unit, heading_unit, frame_rate, topic, alignment, meta_files: Vec::new() }
    }
}

/// Gives the options that answer a question.
pub fn answering(question: &Question, syntax: Syntax) -> String {
    match question {
        Question::TimeUnit => format!("{} s, ms, us or ns", syntax.name("time-unit")),
        Question::Column { quantities, .. } => syntax.mapping("column", quantities.iter().map(word)),
    }
}

/// Says how a recording misses the map, and which options align it.
pub fn misfit_warning(misfit: &Misfit, syntax: Syntax) -> String {
    let Alignment { axes, turn, shift: [x, y] } = misfit.remedy;
    let options = [
        (axes != Axes::Map).then(|| syntax.given("axes", &word(axes))),
        (turn != 0.0).then(|| syntax.given("turn", &turn.to_string())),
        ([x, y] != [0.0; 2]).then(|| syntax.given("shift", &format!("{},{}", x + 0.0, y + 0.0))),
    ];
    let aim = if misfit.is_fitting { "does that" } else { "brings them to the middle of the map" };
    format!("{misfit}. {} {aim}", syntax.list(options.into_iter().flatten()))
}
