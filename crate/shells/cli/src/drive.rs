//! The `drive` verb.

mod tables;

use std::{io::Write, path::Path, path::PathBuf};

use anyhow::Result;
use roadlens_check::Severity;
use roadlens_drive::{Drive, DriveOptions, STEP};
use roadlens_engine::Map;

use self::tables::{LightLog, Trace};
use crate::{FAULTY, check, files, print_json, progress, report, stdout::Stdout};

pub const USUAL_SECONDS: f64 = 60.0;
const MAX_SECONDS: f64 = 86_400.0;

/// What `drive`, `lidar` and `record` share.
#[derive(clap::Args)]
pub struct Setup {
    #[arg(help = files::MAP_HELP)]
    pub map: PathBuf,
    /// The same seed gives the same drive
    #[arg(long, default_value_t = 1)]
    pub seed: u32,
    /// How many cars, the first included
    #[arg(long, default_value_t = 1, value_name = "COUNT")]
    vehicles: usize,
    /// How many pedestrians
    #[arg(long, default_value_t = 0, value_name = "COUNT")]
    pedestrians: usize,
    /// The lane on which the ego starts
    #[arg(long, value_name = "LANE", allow_hyphen_values = true)]
    from: Option<String>,
    /// The lane that it drives to
    #[arg(long, value_name = "LANE", allow_hyphen_values = true, requires = "from")]
    to: Option<String>,
}

impl Setup {
    pub fn start(&self, map: &Map) -> Result<Drive> {
        let (seed, vehicles, pedestrians) = (self.seed, self.vehicles, self.pedestrians);
        let (from, to) = (self.from.clone(), self.to.clone());
        let drive = Drive::new(map.network(), &DriveOptions { seed, vehicles, pedestrians, from, to })?;
        let (cars, walking) = (drive.trace(map.network()).count(), drive.pedestrians().count());
        if cars < vehicles {
            report::warn(&format!(
                "only {cars} of {vehicles} cars found room at the start; more join if there is room"
            ));
        }
        if walking < pedestrians {
            report::warn(&format!("only {walking} of {pedestrians} pedestrians found a place to walk"));
        }
        Ok(drive)
    }
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub setup: Setup,
    /// How long the drive lasts [default: 60, or with --to until the car has arrived]
    #[arg(long, value_parser = seconds)]
    seconds: Option<f64>,
    /// Also write CSV rows of time,signal,state for each light, at the start and whenever it changes
    #[arg(long, value_name = "FILE")]
    lights: Option<PathBuf>,
    /// Print the ego's trip report in place of the trace
    #[arg(long)]
    report: bool,
    /// Drive every lane, and list where a car jumps, turns on the spot or is stuck
    #[arg(long, conflicts_with_all = ["seconds", "lights", "report", "from", "vehicles", "pedestrians"])]
    every_lane: bool,
}

pub fn seconds(text: &str) -> Result<f64, String> {
    let seconds = roadlens_source::parse_number(text).filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.ok_or(format!("it is not a number from 0 to {MAX_SECONDS}"))
}

fn every_lane(map: &Map, path: &Path, json: bool, out: &mut impl Write) -> Result<u8> {
    let mut coverage = progress::during("Driving", || map.drive_every_lane());
    let main_file = if path.is_dir() { check::main_file(&files::read(path, None)?) } else { None };
    check::name_files(&mut coverage.findings, path, main_file.as_ref());
    if json {
        print_json(&coverage, out)?;
    } else {
        writeln!(out, "Drove {} lanes, {:.3} km", coverage.lanes, coverage.distance / 1e3)?;
        check::print_text(&coverage.findings, true, out)?;
    }
    Ok(if coverage.findings.iter().any(|finding| finding.severity == Severity::Error) { FAULTY } else { 0 })
}

/// Gives the exit status.
pub fn run(map: &Map, options: &Options, json: bool, out: &mut Stdout) -> Result<u8> {
    if options.every_lane {
        return every_lane(map, &options.setup.map, json, out);
    }
    options.lights.iter().try_for_each(|path| files::ensure_apart(&options.setup.map, path))?;
    let mut drive = options.setup.start(map)?;
    let ends_on_arrival = options.setup.to.is_some() && options.seconds.is_none();
    let steps = options.seconds.unwrap_or(if ends_on_arrival { MAX_SECONDS } else { USUAL_SECONDS }) / STEP;
    let mut trace = (!options.report).then(|| Trace::start(json, out)).transpose()?;
    let mut lights = options.lights.as_ref().map(|path| (path, LightLog::default()));
    let mut stop_reason = None;
    if trace.is_some() {
        progress::make_way_for_rows();
    }
    let steps = steps.round() as u64;
    for step in progress::start("Driving", (!ends_on_arrival).then_some(steps)).wrap_iter(0..=steps) {
        if step > 0 {
            drive.step(map.network());
        }
        lights.iter_mut().for_each(|(_, log)| log.add(&drive));
        trace.iter_mut().try_for_each(|trace| trace.add(&drive, map, out))?;
        // Nobody reads on, and neither a file nor the exit status depends on the rest.
        if out.is_closed() && lights.is_none() && options.setup.to.is_none() {
            break;
        }
        if let Some(car) = drive.ego(map.network()).filter(|_| options.setup.to.is_some()) {
            stop_reason = car.stop_reason;
            if ends_on_arrival && (car.has_arrived || stop_reason.is_some()) {
                break;
            }
        }
    }
    match trace {
        Some(trace) => trace.finish(out)?,
        None if json => print_json(&drive.trip(map.network()), out)?,
        None => report::trip(&drive.trip(map.network()), out)?,
    }
    if let Some((path, log)) = lights {
        log.save(path, &drive.lights(map.network()))?;
    }
    if drive.removed_count() > 0 {
        report::warn(&format!("cars that had stood for 3 minutes were taken off the map: {}", drive.removed_count()));
    }
    stop_reason.iter().for_each(|reason| report::complain(&format!("the car did not arrive. {reason}")));
    Ok(if stop_reason.is_some() { FAULTY } else { 0 })
}
