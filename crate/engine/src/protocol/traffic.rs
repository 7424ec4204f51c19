//! The requests of the traffic module, which drives cars over a snapshot.

use roadlens_check::{FindingGroup, digest};
use roadlens_drive::{
    BufferedDrive, CarStatus, Drive, DriveError, DriveOptions, LightColour, LightStatus, Pedals, STEP, TripReport,
};
use roadlens_network::IndexedNetwork;
use roadlens_scene::ActorInstance;
use roadlens_source::Source;
use serde::{Deserialize, Serialize};

use super::{Host, RequestError, files::read_sent, table::requests, values::Bytes};
use crate::checking::{Coverage, drive_every_lane};

/// A batch of steps ends after this long, so that a change of the pedals is soon heard.
const LONGEST_BATCH_MS: f64 = 40.0;
/// A drive that is resumed or sought in gets as far as it can in this long.
const LONGEST_CATCH_UP_MS: f64 = 500.0;

requests! { TrafficSession, |session, host|
    loadSnapshot() [files] -> () = *session = TrafficSession { network: Some(read_sent(host)?), drive: None };
    /// Nothing starts on a map without a lane for a car. A drive that is refused leaves the one before.
    startDrive(options: DriveOptions, has_users_car: bool, resumption: Resumption) -> Option<DriveStart> =
        session.start(&options, has_users_car, &resumption, host)?;
    /// Makes at least one step. With pedals, forward and to the left, the user drives the ego. `shown` is the step on screen.
    driveOn(count: usize, shown: u64, pedals: Option<[f64; 2]>) -> Vec<Step> = session.drive_on(count, shown, pedals, host)?;
    /// Forgets the steps after one.
    rewind(tick: u64) -> () = session.running().map(|(running, network)| running.drive.rewind(network, tick))?;
    /// Goes back or on toward a step, and gives the one that it has reached.
    seek(tick: u64) -> Step = session.seek(tick, host)?;
    setLight(name: String, colour: Option<LightColour>) -> Lights = session.set_light(&name, colour)?;
    trip(tick: u64) -> TripReport = session.running().map(|(running, network)| running.drive.trip(network, tick))?;
    /// The findings have spans but no lines, which the engine's `sourcePlaces` gives.
    driveEveryLane() [background] -> DrivenLanes = session.drive_every_lane()?;
}

/// All that moves, after one step.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// The tick counts the steps of this drive.
    pub tick: u64,
    /// The time goes on from that of a drive that was resumed.
    pub time: f64,
    pub car: Option<CarStatus>,
    pub actors: Bytes,
    /// Each light is red, amber or green, from 0.
    pub aspects: Bytes,
}

/// A light that is held, or let go, from a step on.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Hold {
    pub tick: u64,
    pub name: String,
    pub colour: Option<LightColour>,
}

/// Where a drive is to start: at a step, with a time on its clock, after some lights have been held.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Resumption {
    pub tick: u64,
    pub time: f64,
    pub holds: Vec<Hold>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DriveStart {
    pub step_seconds: f64,
    pub actor_meshes: Bytes,
    pub lamps: Bytes,
    pub lights: Vec<LightStatus>,
    pub step: Step,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Lights {
    pub lights: Vec<LightStatus>,
    pub aspects: Bytes,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DrivenLanes {
    pub lanes: usize,
    pub metres: f64,
    pub groups: Vec<FindingGroup>,
}

struct Running {
    drive: BufferedDrive,
    has_users_car: bool,
    clock_offset: f64,
}

impl Running {
    fn step(&self, network: &IndexedNetwork) -> Step {
        let drive = self.drive.latest();
        Step {
            tick: drive.tick(),
            time: drive.time() + self.clock_offset,
            car: drive.ego(network),
            actors: Bytes(ActorInstance::to_bytes(&drive.actors(network, self.has_users_car)).into()),
            aspects: Bytes(drive.aspects()),
        }
    }
}

fn drive_to(drive: &mut BufferedDrive, network: &IndexedNetwork, tick: u64, deadline: f64, host: &dyn Host) {
    while drive.latest().tick() < tick && host.milliseconds() < deadline {
        drive.step(network, None, drive.latest().tick());
    }
}

fn catch_up(drive: &mut BufferedDrive, network: &IndexedNetwork, resumption: &Resumption, host: &dyn Host) {
    let deadline = host.milliseconds() + LONGEST_CATCH_UP_MS;
    for hold in &resumption.holds {
        drive_to(drive, network, hold.tick.min(resumption.tick), deadline, host);
        // An edit may have removed the light.
        _ = drive.set_light(network, &hold.name, hold.colour);
    }
    drive_to(drive, network, resumption.tick, deadline, host);
}

#[derive(Default)]
pub struct TrafficSession {
    network: Option<IndexedNetwork>,
    drive: Option<Running>,
}

impl TrafficSession {
    fn running(&mut self) -> Result<(&mut Running, &IndexedNetwork), RequestError> {
        self.drive.as_mut().zip(self.network.as_ref()).ok_or(RequestError::NoDrive)
    }

    fn start(
        &mut self,
        options: &DriveOptions,
        has_users_car: bool,
        resumption: &Resumption,
        host: &dyn Host,
    ) -> Result<Option<DriveStart>, RequestError> {
        let network = self.network.as_ref().ok_or(RequestError::NoMap)?;
        let mut drive = match Drive::new(network, options) {
            Err(DriveError::NoLane) => return Ok(None),
            outcome => BufferedDrive::from(outcome?),
        };
        self.drive = None;
        catch_up(&mut drive, network, resumption, host);
        let clock_offset = resumption.time - drive.latest().time();
        let running = self.drive.insert(Running { drive, has_users_car, clock_offset });
        Ok(Some(DriveStart {
            step_seconds: STEP,
            actor_meshes: roadlens_mesh::actor_meshes_tile(None).into(),
            lamps: Bytes(ActorInstance::to_bytes(&running.drive.latest().lamps(network)).into()),
            lights: running.drive.latest().lights(network),
            step: running.step(network),
        }))
    }

    fn drive_on(
        &mut self,
        count: usize,
        shown: u64,
        pedals: Option<[f64; 2]>,
        host: &dyn Host,
    ) -> Result<Vec<Step>, RequestError> {
        let ((running, network), mut steps) = (self.running()?, Vec::new());
        let deadline = host.milliseconds() + LONGEST_BATCH_MS;
        while steps.is_empty() || (steps.len() < count && host.milliseconds() < deadline) {
            running.drive.step(network, pedals.map(|[forward, left]| Pedals { forward, left }), shown);
            steps.push(running.step(network));
        }
        Ok(steps)
    }

    fn seek(&mut self, tick: u64, host: &dyn Host) -> Result<Step, RequestError> {
        let ((running, network), deadline) = (self.running()?, host.milliseconds() + LONGEST_CATCH_UP_MS);
        running.drive.rewind(network, tick);
        drive_to(&mut running.drive, network, tick, deadline, host);
        Ok(running.step(network))
    }

    fn set_light(&mut self, name: &str, colour: Option<LightColour>) -> Result<Lights, RequestError> {
        let (Running { drive, .. }, network) = self.running()?;
        drive.set_light(network, name, colour)?;
        Ok(Lights { lights: drive.latest().lights(network), aspects: Bytes(drive.latest().aspects()) })
    }

    fn drive_every_lane(&self) -> Result<DrivenLanes, RequestError> {
        let network = self.network.as_ref().ok_or(RequestError::NoMap)?;
        let Coverage { lanes, distance, findings } = drive_every_lane(network, &Source::default());
        Ok(DrivenLanes { lanes, metres: distance, groups: digest(findings, roadlens_sim::rules::ALL) })
    }
}
