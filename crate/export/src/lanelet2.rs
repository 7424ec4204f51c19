//! A map as Lanelet2, and the projector file that gives Autoware the same coordinates as its `local_x` and `local_y`.

use std::{fmt, io::Write};

use glam::DVec2;
use roadlens_geo::Georeference;
use roadlens_lanelet2::{Conversion, ExportFrame, NOT_GEOREFERENCED, Projector};
use roadlens_network::{MapObject, Network};
use roadlens_scene::Bounds;

use crate::{ExportError, lanelet2_losses, options::placed_at, scope::Export};

/// What a conversion adds, such as a light's head, lies within this many metres of the map's own points.
const MARGIN: f64 = 10.0;

/// Autoware's `map_projector_info.yaml`. It is displayed as its projector's name.
pub struct ProjectorFile(Projector);

impl ProjectorFile {
    pub fn read(text: &str) -> Option<Self> {
        Projector::read(text.trim_start_matches('\u{feff}')).ok().map(Self)
    }

    /// Tells whether both files give the same coordinates.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.0.has_frame_of(other.0)
    }
}

impl fmt::Display for ProjectorFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The frame is chosen for the whole map, so that all its selections share one.
fn conversion_frame(network: &Network, georeference: Option<&Georeference>) -> ExportFrame {
    let Some(georeference) = georeference else { return ExportFrame::LOCAL };
    let lanes = network.edge_points(f64::INFINITY).into_iter();
    let bounds = Bounds::around(lanes.chain(network.objects.iter().flat_map(MapObject::hull)));
    bounds.map(|bounds| bounds.grown(MARGIN)).map_or(ExportFrame::LOCAL, |Bounds { min, max }| {
        ExportFrame::of_conversion(georeference, [min.truncate(), max.truncate()])
    })
}

/// Gives the warnings and the text of the projector file.
pub fn write(
    export: &Export,
    georeference: Option<&Georeference>,
    out: &mut impl Write,
) -> Result<(Vec<String>, String), ExportError> {
    let mut warnings = Vec::from_iter(georeference.is_none().then(|| NOT_GEOREFERENCED.to_owned()));
    let frame = conversion_frame(export.network, georeference);
    if !frame.is_own {
        warnings.push(format!(
            "No projector of Autoware's gives this map's x and y, so local_x and local_y are those of {}",
            frame.projector
        ));
    } else if frame.projector.is_local() && georeference.is_some() && !export.network.lanes.is_empty() {
        warnings
            .push("The map's projection does not keep lengths, so its projector is Local, which has no GNSS".into());
    }
    let georeference = georeference.cloned().map_or_else(|| placed_at(DVec2::ZERO), Ok)?;
    let conversion = Conversion {
        network: export.network,
        stop_positions: &roadlens_sim::stop_lines_of(export.network),
        georeference: &georeference.with_export_frame(frame.other_georeference()),
        tolerance: export.tolerance,
        is_wanted: &|item| export.scope.has(item),
    };
    warnings.extend(lanelet2_losses::describe(export.network, &conversion.write(out)?));
    Ok((warnings, frame.projector.to_yaml()))
}
