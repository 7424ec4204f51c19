//! A drive that runs ahead of the screen, and can go back to any of its steps.

use std::collections::VecDeque;

use roadlens_network::IndexedNetwork;
use roadlens_sim::{Pedals, Trip};

use crate::{Drive, DriveError, LightColour, TripReport};

/// The drive is copied after this many steps, so going back a little repeats no more than that.
const CHECKPOINT_STEPS: u64 = 100;
/// The latest few checkpoints are all kept, and the others are thinned out evenly.
const MAX_CHECKPOINTS: usize = 14;
const LATEST_CHECKPOINTS: usize = 3;

pub struct BufferedDrive {
    latest: Drive,
    /// The first is the drive's start. None has the lights that are held from its own step on.
    checkpoints: Vec<Drive>,
    /// Each has the step after which the pedals changed.
    pedals: Vec<(u64, Option<Pedals>)>,
    holds: Vec<(u64, String, Option<LightColour>)>,
    /// These are the trips so far of the last steps, up to the latest.
    trips: VecDeque<Trip>,
}

impl From<Drive> for BufferedDrive {
    fn from(latest: Drive) -> Self {
        let trips = [latest.simulation.trip().clone()].into();
        Self { checkpoints: vec![latest.clone()], pedals: Vec::new(), holds: Vec::new(), trips, latest }
    }
}

impl BufferedDrive {
    pub fn latest(&self) -> &Drive {
        &self.latest
    }

    fn pedals_after(&self, tick: u64) -> Option<Pedals> {
        self.pedals[..self.pedals.partition_point(|(from, _)| *from <= tick)].last()?.1
    }

    fn add_checkpoint(&mut self) {
        self.checkpoints.push(self.latest.clone());
        let gap = |index: &usize| self.checkpoints[index + 1].tick() - self.checkpoints[index - 1].tick();
        let older = (1..self.checkpoints.len().saturating_sub(LATEST_CHECKPOINTS)).min_by_key(gap);
        if let Some(index) = older.filter(|_| self.checkpoints.len() > MAX_CHECKPOINTS) {
            self.checkpoints.remove(index);
        }
    }

    /// `shown` is the earliest step whose trip may still be asked for.
    pub fn step(&mut self, network: &IndexedNetwork, pedals: Option<Pedals>, shown: u64) {
        if pedals != self.pedals_after(self.latest.tick()) {
            self.pedals.push((self.latest.tick(), pedals));
        }
        self.latest.pedals = pedals;
        self.latest.step(network);
        self.trips.push_back(self.latest.simulation.trip().clone());
        self.trips.drain(..self.trips.len().saturating_sub(self.latest.tick().saturating_sub(shown) as usize + 1));
        if self.latest.tick().is_multiple_of(CHECKPOINT_STEPS) {
            self.add_checkpoint();
        }
    }

    fn repeat_holds(&mut self, network: &IndexedNetwork) {
        let now = self.latest.tick();
        for (_, name, colour) in self.holds.iter().filter(|(tick, ..)| *tick == now) {
            self.latest.set_light(network, name, *colour).expect("the light has been held before");
        }
    }

    /// Forgets the steps after one. A light that was held later is held from there on.
    pub fn rewind(&mut self, network: &IndexedNetwork, tick: u64) {
        let tick = tick.max(self.checkpoints[0].tick());
        let Some(forgotten) = self.latest.tick().checked_sub(tick).filter(|steps| *steps > 0) else { return };
        self.checkpoints.retain(|checkpoint| checkpoint.tick() <= tick);
        self.pedals.retain(|(from, _)| *from < tick);
        self.holds.iter_mut().for_each(|(from, ..)| *from = tick.min(*from));
        self.latest = self.checkpoints[self.checkpoints.len() - 1].clone();
        self.repeat_holds(network);
        while self.latest.tick() < tick {
            self.latest.pedals = self.pedals_after(self.latest.tick());
            self.latest.step(network);
            self.repeat_holds(network);
        }
        self.trips.truncate(self.trips.len().saturating_sub(forgotten as usize + 1));
        self.trips.push_back(self.latest.simulation.trip().clone());
    }

    /// Holds a light from the latest step on. See [`Drive::set_light`].
    pub fn set_light(
        &mut self,
        network: &IndexedNetwork,
        name: &str,
        colour: Option<LightColour>,
    ) -> Result<(), DriveError> {
        self.latest.set_light(network, name, colour)?;
        self.holds.push((self.latest.tick(), name.into(), colour));
        Ok(())
    }

    /// Reports the trip as it was at a step, or at the nearest one that is known.
    pub fn trip(&self, network: &IndexedNetwork, tick: u64) -> TripReport {
        let behind = self.latest.tick().saturating_sub(tick) as usize;
        TripReport::new(network, &self.trips[self.trips.len().saturating_sub(behind + 1)])
    }
}
