//! Hands a network to the writer of one format.

use std::io::Write;

use roadlens_geo::Georeference;
use roadlens_network::IndexedNetwork;
use serde::Serialize;

use crate::{
    ExportError, ExportFormat, ExportOptions, geojson, glb, lane_graph, lanelet2, losses, obj, opendrive,
    scope::{Export, Scope},
};

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Exported {
    /// Each sentence tells of something that the format could not take as it is.
    pub warnings: Vec<String>,
    /// Autoware needs a projector file with this text beside a Lanelet2 map.
    pub projector: Option<String>,
}

pub fn export(
    network: &IndexedNetwork,
    name: &str,
    own: Option<&Georeference>,
    format: ExportFormat,
    options: &ExportOptions,
    mut out: &mut dyn Write,
) -> Result<Exported, ExportError> {
    let items = (!options.only.is_empty()).then(|| network.require_items(&options.only)).transpose()?;
    let (tolerance, given) = (options.checked_tolerance()?, options.given_georeference(own)?);
    let export = Export { network, scope: Scope::new(network, items.as_deref()), tolerance };
    let (georeference, out) = (given.as_ref().or(own), &mut out);
    match format {
        ExportFormat::Glb => glb::write(&export, name, out)?,
        ExportFormat::GeoJson => geojson::write(&export, georeference.ok_or(ExportError::NoGeoreference)?, out)?,
        ExportFormat::Lanelet2 => {
            let (warnings, projector) = lanelet2::write(&export, georeference, out)?;
            return Ok(Exported { warnings, projector: Some(projector) });
        }
        ExportFormat::OpenDrive => {
            return Ok(Exported {
                warnings: opendrive::write(&export, name, georeference, options, out)?,
                projector: None,
            });
        }
        ExportFormat::LaneGraph => lane_graph::write(&export, out)?,
        ExportFormat::Obj => obj::write(&export, out)?,
    }
    Ok(Exported { warnings: losses::of(&export, format), projector: None })
}
