//! The requests of the engine module, which reads, meshes, checks and edits a map, and answers queries on it.

mod session;
mod values;
mod versions;

use roadlens_check::FindingGroup;
use roadlens_edit::{CutOut, Dragged, Edit, Editable};
use roadlens_export::{ExportFormat, ExportOptions, Exported};
use roadlens_network::write_snapshot;
use roadlens_query::Summary;

use self::values::{Edited, FirstTiles, Loaded, Opened, ReadPiece};
pub use self::{session::MapSession, versions::EngineSession};
use super::{
    files::fingerprint,
    table::requests,
    values::{Bytes, FileContent, RayNumbers},
};

requests! { MapSession, |session, host| [then session.ensure_text_was_readable()] [else session.queries()?]
    /// Gives the indices of a map's files among those of a folder, as the command would choose them.
    /// With sizes, an elevation model that would take the map over the size limit is passed over.
    selectFiles(paths: Vec<String>, sizes: Vec<f64>) [files] -> Vec<usize> = session::select_files(paths, &sizes, host)?;
    selectClouds(paths: Vec<String>, has_map: bool) -> Vec<usize> =
        (0..paths.len()).filter(|index| roadlens_input::is_cloud_of_folder(&paths[*index], has_map)).collect();
    /// Gives the elevation model among a map's files, unpacked, after its sidecar.
    elevationFiles() [files] -> Vec<FileContent> = session::elevation_files(host)?;

    /// Hashes the names and contents of a map's files.
    fingerprint() [files] -> String = fingerprint(host)?;

    /// Takes in a map's files, without parsing them. A helper only reads pieces for another worker.
    load(variants: Vec<String>, is_helper: bool) [files] -> Loaded = session.load(variants, is_helper, host)?;
    /// Gives nothing once a piece cannot be read alone, and `open` has to read the map as a whole.
    readPiece(index: usize, wants_preview: bool) -> Option<ReadPiece> = session.read_piece(index, wants_preview)?;
    /// Hands over a piece that has been read, or word that it could not be.
    sendPiece(index: usize) -> Bytes = Bytes(session.pieces()?.send_piece(index)?);
    receivePiece(index: usize, piece: Bytes) -> () = session.pieces()?.receive_piece(index, &piece.0)?;
    /// Parses what is left of the loaded files. Where they hold an elevation model, the file is what `decodeElevation` made of it.
    open(is_draped: bool) [files] -> Opened = session.open(is_draped, host)?;
    /// Brings the text into memory, unless it is large.
    keepText() -> () = session.keep_text()?;
    firstTiles() -> FirstTiles = session.first_tiles(host)?;
    tile(region: usize, spec: u32) [tile] -> Bytes = session.tile(region, spec)?;
    /// The traffic and tools modules load the blob.
    snapshot() [blob, tile] -> () = write_snapshot(session.map()?.snapshot(), host)?;
    /// Does one more step of checking, and gives the findings after the last.
    checkOn() [background] -> Option<Vec<FindingGroup>> = session.check_on()?;
    /// The review module checks the blob by a profile.
    profileInput() [blob, background] -> () = host.write_all(&session.map()?.profile_input()?)?;
    summary() [background] -> Summary = session.map()?.summary();

    editable(name: String) -> Option<Editable> = session.map()?.editing().editable(&name);
    dragged(from: [f64; 3], ray: RayNumbers, reach: f64) -> Option<Dragged> =
        session.map()?.editing().dragged(from.into(), ray.into(), reach);
    /// Gives the map's files after an edit, unless the edit changes nothing. The map stays as it is.
    edited(edit: Edit) [files] -> Option<Edited> = session.edited(&edit, host)?;
    cutOut(names: Vec<String>) -> CutOut = session.map()?.editing().cut_out(&names)?;
    /// Exports the map if the format is its own. The tools module writes all others.
    rewrite(format: ExportFormat, options: ExportOptions) [blob] -> Option<Exported> =
        session.map()?.rewrite(format, &options, host)?;
}
