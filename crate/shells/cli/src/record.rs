//! The `record` verb.

use std::path::PathBuf;

use anyhow::Result;
use roadlens_drive::STEP;
use roadlens_engine::Map;
use roadlens_mesh::Tiling;
use roadlens_ros::{Message, Recording, Telemetry};
use roadlens_scene::Placement;
use roadlens_sensor::{SensorInput, Sensors};

use crate::{drive, files, lidar, progress};

#[derive(clap::Args)]
#[command(mut_group("Device", |group| group.requires("lidar")))]
pub struct Options {
    #[command(flatten)]
    pub setup: drive::Setup,
    /// The file to write
    #[arg(short, long, value_name = "FILE.mcap")]
    output: PathBuf,
    /// How long the drive lasts
    #[arg(long, default_value_t = drive::USUAL_SECONDS, value_parser = drive::seconds)]
    seconds: f64,
    /// Also record a lidar, which the options below set
    #[arg(long)]
    lidar: bool,
    #[command(flatten)]
    device: lidar::Device,
}

pub fn run(map: &Map, options: &Options) -> Result<()> {
    files::ensure_extension(&options.output, "mcap")?;
    files::ensure_apart(&options.setup.map, &options.output)?;
    let lidar = options.lidar.then(|| options.device.lidar(options.setup.seed)).transpose()?;
    let (mut drive, mut sensors, mut scans) = (options.setup.start(map)?, Sensors::default(), None);
    let tiling = &Tiling::new(map.network(), &|_| ()).without_first_tiles();
    let to_ros = map.snapshot().map_to_ros();
    files::save(&options.output, |file| {
        let mut recording = Recording::new(file)?;
        let steps = (options.seconds / STEP).round() as u64;
        for _ in progress::start("Recording", Some(steps)).wrap_iter(0..=steps) {
            let time = drive.time();
            let messages = drive.ego(map.network()).map(|car| {
                let due = lidar.map(|lidar| (time * lidar.rate + 1e-6).floor());
                let lidar = lidar.as_ref().map(|lidar| (lidar, std::mem::replace(&mut scans, due) != due));
                let telemetry = Telemetry { speed: car.speed, yaw_rate: car.yaw_rate, lidar, camera: None };
                let (car, actors) = (Placement::from_array(car.placement), &drive.actors(map.network(), false));
                telemetry.messages(
                    &mut sensors,
                    SensorInput { network: map.network(), tiling, time, car, actors },
                    &to_ros,
                )
            });
            messages
                .transpose()?
                .unwrap_or(vec![Message::clock(time)])
                .iter()
                .try_for_each(|message| recording.add(message))?;
            drive.step(map.network());
        }
        Ok(recording.finish().map(drop)?)
    })
}
