//! A map as Lanelet2, and the projector file that gives Autoware the same coordinates as its `local_x` and `local_y`.

use std::{fmt, io::Write};

use roadlens_geo::Georeference;
use roadlens_lanelet2::{ExportFrame, Projector, localised};
use roadlens_network::{MapObject, Network};
use roadlens_scene::Bounds;

use super::{Export, ExportError, conversion, placed_at};
use crate::{Heights, InputFile, Map, read::Format, terrain::lane_bounds};

/// In metres. What a conversion adds, such as a light's head, lies no further from the map's own points.
const MARGIN: f64 = 10.0;

/// Autoware's `map_projector_info.yaml`. It is displayed as its projector's name.
pub struct ProjectorFile(Projector);

impl ProjectorFile {
    pub fn text(&self) -> String {
        self.0.to_yaml()
    }

    /// Whether another such file gives the same coordinates.
    pub fn agrees_with(&self, text: &str) -> bool {
        Projector::read(text.trim_start_matches('\u{feff}')).is_ok_and(|other| self.0.has_frame_of(other))
    }
}

impl fmt::Display for ProjectorFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// It is chosen for the whole map, so that all its selections share one.
fn conversion_frame(network: &Network, georeference: Option<&Georeference>) -> ExportFrame {
    let Some(georeference) = georeference else { return ExportFrame::LOCAL };
    let lanes = lane_bounds(network).into_iter().flat_map(|bounds| [bounds.min, bounds.max]);
    let bounds = Bounds::around(lanes.chain(network.objects.iter().flat_map(MapObject::hull)));
    bounds.map(|bounds| bounds.grown(MARGIN)).map_or(ExportFrame::LOCAL, |Bounds { min, max }| {
        ExportFrame::of_conversion(georeference, [min.truncate(), max.truncate()])
    })
}

pub fn projector_file(map: &Map, given: Option<&Georeference>) -> Result<ProjectorFile, ExportError> {
    let own = map.georeference.as_ref();
    let frame = match map.format {
        Format::Lanelet2(basis) => localised(&map.source, basis, own, given).map_err(ExportError::Refused)?.frame,
        _ => conversion_frame(&map.network, given.or(own)),
    };
    Ok(ProjectorFile(frame.projector))
}

/// Gives the warnings.
pub fn write(
    map: &Map,
    export: &Export,
    names: &[&str],
    given: Option<&Georeference>,
    out: &mut impl Write,
) -> Result<Vec<String>, ExportError> {
    let own = map.georeference.as_ref();
    let (georeference, mut warnings) = (given.or(own), Vec::new());
    if georeference.is_none() {
        warnings.push("The map has no place on Earth, so lat and lon are given as if its origin were at 0, 0".into());
    }
    if let Format::Lanelet2(basis) = map.format {
        let localised = localised(&map.source, basis, own, given).map_err(ExportError::Refused)?;
        let ((mut text, stale), projector) = (localised.text(), localised.frame.projector);
        if !names.is_empty() {
            let whole = Map::open(vec![InputFile { name: String::new(), bytes: text.into() }], Heights::Own, &|_| ());
            text = whole
                .map_err(|error| error.to_string())
                .and_then(|whole| whole.cut_out(names))
                .map_err(ExportError::Refused)?
                .text;
        }
        out.write_all(text.as_bytes())?;
        warnings.extend((stale > 0).then(|| {
            format!("{stale} nodes keep a local_x and local_y that the projector, {projector}, does not give them")
        }));
        if map.network.terrain.is_some() {
            warnings.push("A Lanelet2 map keeps its own ele, whatever the elevation model says".into());
        }
        return Ok(warnings);
    }
    let frame = conversion_frame(&map.network, georeference);
    if !frame.is_own {
        warnings.push(format!(
            "No projector of Autoware's gives this map's x and y, so local_x and local_y are those of {}",
            frame.projector
        ));
    } else if frame.projector.is_local() && georeference.is_some() && !map.network.lanes.is_empty() {
        warnings
            .push("The map's projection does not keep lengths, so its projector is Local, which has no GNSS".into());
    }
    let georeference = georeference.cloned().map_or_else(|| placed_at("0,0"), Ok).map_err(ExportError::Refused)?;
    warnings.extend(conversion::write(map, export, &georeference.with_export_frame(frame.other_georeference()), out)?);
    Ok(warnings)
}
