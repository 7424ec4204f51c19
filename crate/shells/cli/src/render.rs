//! The `render` verb.

mod raster;

use std::{
    fs,
    io::Write,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use roadlens_engine::{FORMATS, Map};
use roadlens_figure::{Figure, FigureOptions};
use roadlens_mesh::Tiling;
use roadlens_source::decoded;

use crate::{files, progress, report};

const SIDES: RangeInclusive<u32> = 16..=32_768;
const SCALES: RangeInclusive<f64> = 0.1..=16.0;

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = files::MAP_HELP)]
    map: PathBuf,
    /// The file to write. A .png needs a graphics driver; an .svg is seen from above
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's width
    #[arg(long, value_name = "PIXELS", default_value_t = 1280)]
    width: u32,
    /// The picture's height
    #[arg(long, value_name = "PIXELS", default_value_t = 720)]
    height: u32,
    /// Give a .png this many times the pixels on each side, with the same layout
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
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

fn annotations_from(given: String) -> Result<String> {
    if given.trim_start().starts_with('{') {
        return Ok(given);
    }
    Ok(decoded(&fs::read(&given).context(given)?))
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
    let options = FigureOptions { view, selection, route, layers, colouring, theme, annotations, step };
    let picture = Picture::new(&[&map], &output, [width, height], scale, options)?;
    let read = files::read(&map, elevation)?;
    picture.save(&files::open_variant(read, &map, elevation.is_some(), picture.variants(), &report::warn)?)
}

/// A picture whose file and size have been checked, before any long work is done.
pub struct Picture<'a> {
    output: &'a Path,
    is_svg: bool,
    size: [u32; 2],
    scale: f64,
    options: FigureOptions,
}

impl<'a> Picture<'a> {
    pub fn new(
        inputs: &[&Path],
        output: &'a Path,
        size: [u32; 2],
        scale: f64,
        mut options: FigureOptions,
    ) -> Result<Self> {
        let is_svg = match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => true,
            Some("png") => false,
            _ => bail!("{} must end in .png or .svg", output.display()),
        };
        let (least, most) = SIDES.into_inner();
        ensure!(
            size.iter().all(|side| SIDES.contains(side)),
            "the width and the height are from {least} to {most} pixels"
        );
        ensure!(SCALES.contains(&scale), "the scale is from {} to {}", SCALES.start(), SCALES.end());
        inputs.iter().try_for_each(|input| files::ensure_apart(input, output))?;
        options.annotations = options.annotations.map(annotations_from).transpose()?;
        Ok(Self { output, is_svg, size, scale, options })
    }

    /// The layers may name variants, with which the map must be read.
    pub fn variants(&self) -> Vec<String> {
        let names = FORMATS.iter().flat_map(|format| format.description().variants).map(|variant| variant.name);
        names.filter(|name| self.options.has_layer(name)).map(Into::into).collect()
    }

    pub fn save(&self, map: &Map) -> Result<()> {
        let _spinner = progress::start("Drawing", None);
        let mut tiling = Tiling::new(map.network(), &|_| ());
        let bytes = if self.is_svg {
            Figure::from_above(map, &tiling, &self.options, self.size)?.with_all_marks()?.svg(map, &tiling).into_bytes()
        } else {
            raster::png(
                &Figure::new(map, &tiling, &self.options, self.size)?.with_all_marks()?,
                map,
                &mut tiling,
                self.scale,
            )?
        };
        files::save(self.output, |out| Ok(out.write_all(&bytes)?))
    }
}
