//! The `bake` verb.

use std::{
    fs,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use anyhow::{Context, Result, bail};
use roadlens_baked::{MANIFEST, Manifest};
use roadlens_engine::Map;
use serde::{Deserialize, Serialize};

use crate::{files, print_json, progress, report::printable};

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = files::MAP_HELP)]
    map: PathBuf,
    /// The folder to write. A map that was baked there before is replaced, and other files stay
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
}

#[derive(Serialize)]
struct Report {
    manifest: PathBuf,
    files: usize,
    bytes: usize,
}

/// Gives the folder of the files of an earlier bake.
fn earlier_files(output: &Path) -> Result<Option<PathBuf>> {
    #[derive(Deserialize)]
    struct Earlier {
        folder: String,
    }
    let path = output.join(MANIFEST);
    let text = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        outcome => outcome.with_context(|| format!("cannot write {}", output.display()))?,
    };
    match serde_json::from_slice(&text) {
        // The folder is removed later, so it must have a name that only a bake gives.
        Ok(Earlier { folder }) if folder.len() == 16 && folder.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
            Ok(Some(output.join(folder)))
        }
        _ => bail!("{} is not that of a baked map; choose another folder", path.display()),
    }
}

/// Writes all but the manifest, by way of a draft folder. Returns the manifest, and the counts of files and bytes.
fn write_files(map: &Map, name: &str, output: &Path) -> Result<(Manifest, [usize; 2])> {
    let _spinner = progress::start("Baking", None);
    fs::create_dir_all(output)?;
    let draft = files::draft_folder(output)?;
    // The draft itself is private, and a folder inside it gets the usual mode.
    let (inner, counts) = (draft.path().join("map"), [0, 0].map(AtomicUsize::new));
    let manifest = map.bake(name, &|path, bytes| {
        let path = inner.join(path);
        counts[0].fetch_add(1, Relaxed);
        counts[1].fetch_add(bytes.len(), Relaxed);
        // A thread that wrote on would bring back the draft that an interruption removes.
        files::uninterrupted(|| path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes)))
    })?;
    let target = output.join(&manifest.folder);
    files::uninterrupted(|| {
        // The same map may have been baked here before, and have lost some of its files since.
        if target.is_dir() {
            fs::rename(&target, draft.path().join("earlier"))?;
        }
        fs::rename(&inner, &target)
    })?;
    Ok((manifest, counts.map(AtomicUsize::into_inner)))
}

pub fn run(
    Options { map, output }: &Options,
    elevation: Option<&Path>,
    json: bool,
    out: &mut impl Write,
) -> Result<()> {
    let earlier = earlier_files(output)?;
    let name = std::path::absolute(map)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (manifest, [files, bytes]) = write_files(&files::open(map, elevation)?, &name, output)
        .with_context(|| format!("cannot write {}", output.display()))?;
    let report = Report { manifest: output.join(MANIFEST), files: files + 1, bytes };
    files::save(&report.manifest, |out| Ok(print_json(&manifest, out)?))?;
    if let Some(earlier) = earlier.filter(|earlier| earlier.is_dir() && *earlier != output.join(&manifest.folder)) {
        fs::remove_dir_all(&earlier).with_context(|| format!("cannot remove {}", earlier.display()))?;
    }
    if json {
        return Ok(print_json(&report, out)?);
    }
    let path = printable(&report.manifest.display().to_string());
    Ok(writeln!(
        out,
        "Wrote {} files, {:.2} MB. Give the viewer the address of {path}",
        report.files,
        bytes as f64 / 1e6
    )?)
}
