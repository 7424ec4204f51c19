//! The `serve` verb.

use std::{
    collections::HashMap,
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use roadlens_engine::FORMATS;
use roadlens_input::no_map;

use crate::{
    files, print_json,
    server::{FRONT_PAGE, Server},
    site,
};

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = files::MAP_HELP)]
    map: PathBuf,
    /// Recordings, point clouds, orthophotos or GeoJSON to lay over the map. A folder stands for its point cloud
    overlays: Vec<PathBuf>,
    /// An earlier version of the map, to compare it with
    #[arg(long, value_name = "OLD")]
    compare: Option<PathBuf>,
    /// The port to listen on; 0 takes any free one [default: 8710, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

/// What the files hold is left to the page, since the user may be in the middle of mending them.
pub fn run(
    Options { map, overlays, compare, port }: Options,
    elevation: Option<&Path>,
    json: bool,
    out: &mut impl Write,
) -> Result<()> {
    let mut paths = files::paths(&map)?;
    ensure!(!paths.is_empty(), "{}: {}", map.display(), no_map(FORMATS));
    // Files are served by their names, so the page would see only one of two maps that share theirs.
    let mut by_name = HashMap::new();
    if let Some((first, second)) = paths.iter().find_map(|path| Some((by_name.insert(path.file_name(), path)?, path))) {
        bail!("{} and {} are of two maps; open one at a time", first.display(), second.display());
    }
    paths.extend(files::elevation_paths(elevation));
    let of_overlay = |path: PathBuf| if path.is_dir() { files::clouds(&path) } else { vec![path] };
    let overlays: Vec<_> = map.is_dir().then_some(map).into_iter().chain(overlays).flat_map(of_overlay).collect();
    let compared = compare.as_deref().map(files::paths).transpose()?.unwrap_or_default();
    for path in paths.iter().chain(&overlays).chain(&compared) {
        let name = || path.display().to_string();
        ensure!(path.metadata().with_context(name)?.is_file(), "{}: it is not a regular file", name());
        File::open(path).with_context(name)?;
    }
    site::require(FRONT_PAGE)?;
    let server = Server::bind(port, site::file, paths).with_context(|| {
        format!("cannot listen on {}", port.map_or("any port".into(), |port| format!("port {port}")))
    })?;
    let server = server.with_overlays(overlays).with_old_version(compared);
    if json {
        print_json(&serde_json::json!({ "address": server.address() }), out)?;
    } else {
        writeln!(out, "Roadlens is at {}", server.address())?;
    }
    out.flush()?;
    Ok(server.run()?)
}
