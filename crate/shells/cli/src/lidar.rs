//! The `lidar` verb.

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result};
use roadlens_drive::STEP;
use roadlens_engine::Map;
use roadlens_mesh::Tiling;
use roadlens_scene::Placement;
use roadlens_sensor::{LidarOptions, Pose, SensorInput, Sensors};
use roadlens_source::{parse_number, rounded};
use serde_json::json;

use crate::{drive, files, print_json, progress, report};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub setup: drive::Setup,
    /// The file to write. With several scans, each gets a number before the extension
    #[arg(short, long, value_name = "FILE.pcd")]
    output: PathBuf,
    /// Seconds into the drive
    #[arg(long, default_value_t = 0.0, value_parser = drive::seconds)]
    time: f64,
    /// How many scans
    #[arg(long, default_value_t = 1, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    scans: u32,
    /// Stand the lidar itself here on the map, with no cars
    #[arg(long, value_name = POSE, value_parser = pose, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["mount", "from", "vehicles", "pedestrians", "time"])]
    at: Option<Pose>,
    #[command(flatten)]
    device: Device,
}

/// What `lidar` and `record` share.
#[derive(clap::Args)]
pub struct Device {
    /// The lidar's place on the car, ahead, to the left and up from the road under the car's middle [default: 0,0,1.8]
    #[arg(long, value_name = POSE, value_parser = pose, allow_hyphen_values = true)]
    mount: Option<Pose>,
    /// The lidar, by its channels, that the options below change
    #[arg(long, default_value = "32", value_parser = ["16", "32", "64"])]
    preset: String,
    /// How many beams lie one above another
    #[arg(long, value_name = "COUNT")]
    channels: Option<u32>,
    /// How many times each beam fires in one scan
    #[arg(long, value_name = "COUNT")]
    columns: Option<u32>,
    /// The lowest channel's angle
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true)]
    lowest: Option<f64>,
    /// The highest channel's angle
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true)]
    highest: Option<f64>,
    /// The angle that the columns cover, about straight ahead
    #[arg(long, value_name = "DEGREES")]
    sweep: Option<f64>,
    /// How far it sees
    #[arg(long, value_name = "METRES")]
    range: Option<f64>,
    /// Scans in a second
    #[arg(long, value_name = "HERTZ")]
    rate: Option<f64>,
    /// The standard deviation of a range
    #[arg(long, value_name = "METRES")]
    noise: Option<f64>,
}

const POSE: &str = "X,Y,Z[,ROLL,PITCH,YAW]";

fn pose(text: &str) -> Result<Pose, &'static str> {
    let numbers = text.split(',').map(|number| parse_number(number.trim()).filter(|number| number.abs() < 1e9));
    match numbers.collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y, z]) => Ok(Pose([x, y, z, 0.0, 0.0, 0.0])),
        Some(&[x, y, z, roll, pitch, yaw]) => Ok(Pose([x, y, z, roll, pitch, yaw])),
        _ => Err("it is not three numbers in metres, with or without three in degrees"),
    }
}

impl Device {
    pub fn lidar(&self, seed: u32) -> Result<LidarOptions> {
        let is_meant = |preset: &LidarOptions| preset.channels.to_string() == self.preset;
        let preset = LidarOptions::PRESETS.into_iter().find(is_meant).context("there is no such preset")?;
        let lidar = LidarOptions {
            channels: self.channels.unwrap_or(preset.channels),
            columns: self.columns.unwrap_or(preset.columns),
            lowest: self.lowest.unwrap_or(preset.lowest),
            highest: self.highest.unwrap_or(preset.highest),
            sweep: self.sweep.unwrap_or(preset.sweep),
            range: self.range.unwrap_or(preset.range),
            rate: self.rate.unwrap_or(preset.rate),
            noise: self.noise.unwrap_or(preset.noise),
            seed,
            mount: self.mount.unwrap_or(preset.mount),
        };
        Ok(lidar.checked().map(|_| lidar)?)
    }
}

impl Options {
    fn file(&self, scan: u32) -> PathBuf {
        let stem = self.output.file_stem().unwrap_or_default().to_string_lossy();
        if self.scans == 1 { self.output.clone() } else { self.output.with_file_name(format!("{stem}-{scan:04}.pcd")) }
    }
}

pub fn run(map: &Map, options: &Options, json: bool, out: &mut impl Write) -> Result<()> {
    files::ensure_extension(&options.output, "pcd")?;
    files::ensure_apart(&options.setup.map, &options.output)?;
    let lidar = options.device.lidar(options.setup.seed)?;
    let lidar = LidarOptions { mount: options.at.map_or(lidar.mount, |_| Pose([0.0; 6])), ..lidar };
    let mut drive = options.at.is_none().then(|| options.setup.start(map)).transpose()?;
    let tiling = &Tiling::new(map.network(), &|_| ()).without_first_tiles();
    let (mut sensors, mut saved) = (Sensors::default(), Vec::new());
    for number in progress::start("Scanning", Some(options.scans.into())).wrap_iter(0..options.scans) {
        let wanted = options.time + f64::from(number) / lidar.rate;
        let (time, car, actors) = match &mut drive {
            None => (wanted, options.at.map(Pose::placement), Vec::new()),
            Some(drive) => {
                while drive.time() < wanted - STEP / 2.0 {
                    drive.step(map.network());
                }
                let car = drive.ego(map.network()).map(|car| Placement::from_array(car.placement));
                (drive.time(), car, drive.actors(map.network(), false))
            }
        };
        let Some(car) = car else {
            report::warn(&format!("at {time:.2} s the car waits off the map; scan {number} is left out"));
            continue;
        };
        let scan = sensors.scan(SensorInput { network: map.network(), tiling, time, car, actors: &actors }, &lidar)?;
        let (path, points) = (options.file(number), scan.points.len());
        files::save(&path, |file| Ok(scan.write_pcd(file)?))?;
        if !json {
            let name = report::printable(&path.display().to_string());
            progress::suspend(|| writeln!(out, "{name}: {points} points at {time:.2} s").and_then(|()| out.flush()))?;
        }
        saved.push(json!({ "file": path.display().to_string(), "time": rounded(time, 3), "points": points }));
    }
    if json {
        print_json(&json!({ "scans": saved }), out)?;
    }
    Ok(())
}
