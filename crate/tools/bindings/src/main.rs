//! Writes the JavaScript and TypeScript side of a WebAssembly module. Internal: not a public interface.
//!
//! Being in the workspace keeps it at the version of wasm-bindgen that the modules were built with.

use anyhow::{Result, bail};
use roadlens_engine::{
    CameraOptions, CarStatus, ColourBy, Dragged, DriveOptions, Edit, Editable, Excerpt, ExportOptions,
    ExternalObservation, FindingGroup, Fitting, Info, Inspection, Layer, Legend, LidarOptions, LightStatus, Location,
    Route, TripReport,
    inspector::{CrossSection, Label, Matches, OutlinePage, Profile, Spelling, Summary},
};
use ts_rs::TS;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [folder] => {
            let config = ts_rs::Config::new().with_out_dir(folder);
            let exports = [
                CameraOptions::export_all,
                CarStatus::export_all,
                ColourBy::export_all,
                CrossSection::export_all,
                Dragged::export_all,
                DriveOptions::export_all,
                Edit::export_all,
                Editable::export_all,
                Excerpt::export_all,
                ExportOptions::export_all,
                FindingGroup::export_all,
                Fitting::export_all,
                Info::export_all,
                Inspection::export_all,
                Label::export_all,
                Layer::export_all,
                Legend::export_all,
                LidarOptions::export_all,
                LightStatus::export_all,
                Location::export_all,
                Matches::export_all,
                OutlinePage::export_all,
                Profile::export_all,
                Route::export_all,
                ExternalObservation::export_all,
                Spelling::export_all,
                Summary::export_all,
                TripReport::export_all,
            ];
            for export in exports {
                export(&config)?;
            }
            Ok(())
        }
        [folder, name, wasm] => {
            Bindgen::new().input_path(wasm).out_name(name).web(true)?.typescript(true).generate(folder)
        }
        _ => bail!("usage: roadlens-bindings FOLDER [NAME MODULE.wasm]; without a module it writes the engine's types"),
    }
}
