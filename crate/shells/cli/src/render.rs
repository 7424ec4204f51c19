//! The `render` verb.

mod raster;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use roadlens_engine::FORMATS;
use roadlens_figure::{Figure, FigureOptions};
use roadlens_mesh::Tiling;
use roadlens_source::{Findings, Source};

use crate::files;

#[derive(clap::Args)]
pub struct Options {
    map: PathBuf,
    /// The file to write. A .png needs a graphics driver; an .svg is seen from above
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[arg(long, value_name = "PIXELS", default_value_t = 1280, value_parser = side())]
    width: u32,
    #[arg(long, value_name = "PIXELS", default_value_t = 720, value_parser = side())]
    height: u32,
    /// Give a .png this many times the pixels on each side, with the same layout
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = scale)]
    scale: f64,
    /// whole, top, the names of items, 'top of NAMES', annotations, or x,y,z,distance,heading,tilt
    #[arg(long, allow_hyphen_values = true)]
    view: Option<String>,
    /// Show an item as selected
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    selection: Option<String>,
    /// Draw the shortest way between two lanes
    #[arg(long, value_name = "FROM to TO", allow_hyphen_values = true)]
    route: Option<String>,
    /// What to draw, such as lanes,junctions,markings,labels
    #[arg(long, value_name = "NAMES")]
    layers: Option<String>,
    /// Colour the lanes, such as by speed-limit or by 'width 2 to 4'
    #[arg(long, value_name = "FACT")]
    colouring: Option<String>,
    /// light or dark
    #[arg(long)]
    theme: Option<String>,
    /// Highlights, notes, dimensions and steps: their JSON, or a file that holds it
    #[arg(long, value_name = "JSON")]
    annotations: Option<String>,
    /// The name or number of the step to show [default: the first]
    #[arg(long)]
    step: Option<String>,
}

fn side() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(16..=32_768)
}

fn scale(text: &str) -> Result<f64, &'static str> {
    roadlens_source::parse_number(text)
        .filter(|it| (0.1..=16.0).contains(it))
        .ok_or("it is not a number from 0.1 to 16")
}

fn annotations_from(given: String) -> Result<String> {
    if given.trim_start().starts_with('{') {
        return Ok(given);
    }
    let mut source = Source::default();
    source.add(&given, fs::read(&given).with_context(|| given.clone())?, &Findings::default());
    Ok(source.text().into())
}

pub fn run(options: Options, elevation: Option<&Path>) -> Result<()> {
    let Options {
        map,
        output,
        width,
        height,
        scale,
        view,
        selection,
        route,
        layers,
        colouring,
        theme,
        annotations,
        step,
    } = options;
    let is_svg = match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => true,
        Some("png") => false,
        _ => bail!("{} must end in .png or .svg", output.display()),
    };
    files::ensure_apart(&map, &output)?;
    let annotations = annotations.map(annotations_from).transpose()?;
    let options = FigureOptions { view, selection, route, layers, colouring, theme, annotations, step };
    let variants = FORMATS.iter().flat_map(|format| format.description().variants).map(|variant| variant.name);
    let variants = variants.filter(|name| options.has_layer(name)).map(Into::into).collect();
    let map = files::open_with_variants(&map, elevation, variants)?;
    let mut tiling = Tiling::new(map.network(), &|_| ());
    let bytes = if is_svg {
        Figure::from_above(&map, &tiling, &options, [width, height])?.svg(&map, &tiling).into_bytes()
    } else {
        raster::png(&Figure::new(&map, &tiling, &options, [width, height])?, &map, &mut tiling, scale)?
    };
    files::save(&output, |out| Ok(out.write_all(&bytes)?))
}
