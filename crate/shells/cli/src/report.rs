//! Answers as text for people.

use std::io::{self, Write};

use roadlens_drive::TripReport;
use roadlens_engine::Map;
use roadlens_query::Route;
pub use roadlens_source::printable;

use crate::progress;

/// Where standard error is full or closed there is nowhere to say so, and the exit status still tells.
pub fn complain(text: &str) {
    progress::suspend(|| _ = writeln!(io::stderr(), "roadlens: {}", printable(text)));
}

pub fn warn(text: &str) {
    complain(&format!("warning: {text}"));
}

pub fn row(out: &mut impl Write, label: &str, text: &str) -> io::Result<()> {
    writeln!(out, "{label:<19} {}", printable(text.trim()))
}

pub fn info(map: &Map, out: &mut impl Write) -> io::Result<()> {
    let info = map.info();
    row(out, "format", &format!("{} {}", info.format, info.revision.as_deref().unwrap_or_default()))?;
    for (label, text) in
        [("name", Some(&info.name)), ("coordinates", Some(&info.coordinates)), ("terrain", info.terrain.as_ref())]
    {
        text.filter(|text| !text.is_empty()).map_or(Ok(()), |text| row(out, label, text))?;
    }
    for (kind, count) in &info.counts {
        row(out, kind, &count.to_string())?;
    }
    for (kind, count) in &info.undrawn {
        row(out, "not drawn", &format!("{count} {kind}"))?;
    }
    Ok(())
}

pub fn route(route: &Route, out: &mut impl Write) -> io::Result<()> {
    if let Some(nearest) = &route.nearest {
        writeln!(out, "There is no route. This one ends {:.1} m from the goal.", nearest.gap)?;
    }
    let nearest = route.nearest.as_ref().map(|nearest| (&nearest.lanes, nearest.length));
    let Some((lanes, length)) = route.lanes.as_ref().zip(route.length).or(nearest) else { return Ok(()) };
    row(out, "length", &format!("{length:.1} m"))?;
    row(out, "lanes", &lanes.join(" "))
}

pub fn trip(trip: &TripReport, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "Lanes: {}", printable(&trip.lanes.join(", ")))?;
    if !trip.roads.is_empty() {
        writeln!(out, "Roads: {}", printable(&trip.roads.join(", ")))?;
    }
    let flag = if trip.lengths_differ { "; over 1 % apart" } else { "" };
    writeln!(out, "Driven: {:.2} m, against {:.2} m on the map{flag}", trip.distance, trip.map_length)?;
    for (label, extreme) in [("Largest jump", &trip.largest_jump), ("Sharpest curve's radius", &trip.sharpest_curve)] {
        let text =
            extreme.as_ref().map(|at| format!("{:.3} m at {:.2}, {:.2}", at.size, at.position[0], at.position[1]));
        writeln!(out, "{label}: {}", text.as_deref().unwrap_or("none"))?;
    }
    Ok(())
}
