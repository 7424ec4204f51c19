//! A drive that runs ahead of the screen, and can go back to the step that is shown.

use std::collections::VecDeque;

use roadlens_network::IndexedNetwork;
use roadlens_sim::{Pedals, Trip};

use crate::{Drive, DriveError, LightColour, TripReport};

/// The drive is copied after this many steps, so going back repeats no more than that.
const CHECKPOINT_STEPS: u64 = 100;

pub struct BufferedDrive {
    latest: Drive,
    /// There is at least one checkpoint, and the oldest comes first.
    checkpoints: VecDeque<Drive>,
    /// Each step from the oldest checkpoint on has the pedals that led to it, and the trip so far.
    history: VecDeque<(Option<Pedals>, Trip)>,
}

impl From<Drive> for BufferedDrive {
    fn from(latest: Drive) -> Self {
        let history = [(None, latest.simulation.trip().clone())].into();
        Self { checkpoints: [latest.clone()].into(), history, latest }
    }
}

impl BufferedDrive {
    pub fn latest(&self) -> &Drive {
        &self.latest
    }

    /// Gives the index of the nearest step that the history has.
    fn index_of(&self, tick: u64) -> usize {
        (tick.saturating_sub(self.checkpoints[0].tick()) as usize).min(self.history.len() - 1)
    }

    /// `shown` is the earliest step that may still be asked for.
    pub fn step(&mut self, network: &IndexedNetwork, pedals: Option<Pedals>, shown: u64) {
        self.latest.pedals = pedals;
        self.latest.step(network);
        self.history.push_back((pedals, self.latest.simulation.trip().clone()));
        while let Some(next) = self.checkpoints.get(1).map(Drive::tick).filter(|next| *next <= shown) {
            self.history.drain(..self.index_of(next));
            self.checkpoints.pop_front();
        }
        if self.latest.tick().is_multiple_of(CHECKPOINT_STEPS) {
            self.checkpoints.push_back(self.latest.clone());
        }
    }

    /// Forgets the steps after one.
    pub fn rewind(&mut self, network: &IndexedNetwork, tick: u64) {
        let index = self.index_of(tick);
        if index + 1 == self.history.len() {
            return;
        }
        let tick = self.checkpoints[0].tick() + index as u64;
        self.checkpoints.retain(|checkpoint| checkpoint.tick() <= tick);
        self.history.truncate(index + 1);
        self.latest = self.checkpoints[self.checkpoints.len() - 1].clone();
        for (pedals, _) in self.history.range(self.index_of(self.latest.tick()) + 1..) {
            self.latest.pedals = *pedals;
            self.latest.step(network);
        }
    }

    /// Holds a light from the latest step on. See [`Drive::set_light`].
    pub fn set_light(
        &mut self,
        network: &IndexedNetwork,
        name: &str,
        colour: Option<LightColour>,
    ) -> Result<(), DriveError> {
        self.latest.set_light(network, name, colour)?;
        // Going back to this step or a later one must find the light held.
        let tick = self.latest.tick();
        self.checkpoints.retain(|checkpoint| checkpoint.tick() < tick);
        self.checkpoints.push_back(self.latest.clone());
        Ok(())
    }

    /// Reports the trip as it was at a step.
    pub fn trip(&self, network: &IndexedNetwork, tick: u64) -> TripReport {
        TripReport::new(network, &self.history[self.index_of(tick)].1)
    }
}
