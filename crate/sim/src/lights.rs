//! Traffic lights. The phases of a controller take turns, and a phase lasts as long as cars come.

use std::collections::{BTreeMap, HashMap};

use pathfinding::undirected::connected_components::separate_components;
use roadlens_network::{Control, ControlKind, DirectedLane, LaneId, Network, SignalId};

use crate::{
    lane_cache::Context,
    limits::{BRAKING, CRUISING_SPEED, SPEEDS, STEP},
};

/// A green that no car needs lasts the first of these seconds, and one that others wait for at most the second.
const GREEN: [f64; 2] = [6.0, 16.0];
/// A green ends early once no car has come for this many seconds.
const GAP: f64 = 1.5;
const MIN_AMBER: f64 = 3.0;
const ALL_RED: f64 = 2.0;
/// A light with no other phase stays red for this many seconds.
const LONE_RED: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Red,
    Amber,
    Green,
}

#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub signal: SignalId,
    pub aspect: Aspect,
    pub is_overridden: bool,
}

/// Lights that always change together.
#[derive(Clone)]
struct Group {
    controller: usize,
    /// Groups with the same number are green at once.
    phase: usize,
    /// These are the directed lanes that its cars take through the junction.
    movements: Vec<DirectedLane>,
    last_wanted: f64,
}

#[derive(Clone)]
struct Controller {
    groups: Vec<usize>,
    phase: usize,
    aspect: Aspect,
    since: f64,
    amber: f64,
    /// This says whether groups that do not conflict have been merged into phases. That is done when the first car
    /// comes.
    is_planned: bool,
}

#[derive(Clone)]
pub struct Lights {
    /// This is indexed by control.
    groups_of: Vec<Option<usize>>,
    overrides: Vec<Option<Aspect>>,
    groups: Vec<Group>,
    controllers: Vec<Controller>,
    time: f64,
}

/// Numbers sets in their order, so that sets which share a member have the same number.
fn unite<T: Clone + Eq + std::hash::Hash>(sets: &[Vec<T>]) -> Vec<usize> {
    let (_, components) = separate_components(sets);
    let mut numbers = HashMap::new();
    let number = |(index, set): (usize, &Vec<T>)| {
        let (key, next) = (if set.is_empty() { Err(index) } else { Ok(components[index]) }, numbers.len());
        *numbers.entry(key).or_insert(next)
    };
    sets.iter().enumerate().map(number).collect()
}

impl Lights {
    pub fn new(network: &Network, controls: &[Control]) -> Self {
        let drivable = |control: &Control| -> Vec<_> {
            control.car_lanes().iter().map(|it| it.lane).filter(|lane| network[*lane].is_drivable()).collect()
        };
        let ties = |control: &Control| {
            let lanes = drivable(control).into_iter().map(Ok);
            lanes
                .chain(control.objects.iter().copied().map(Err))
                .filter(|_| control.control_kind == ControlKind::Light)
                .collect()
        };
        let group_keys = unite(&controls.iter().map(ties).collect::<Vec<_>>());
        let mut lanes = BTreeMap::<usize, Vec<LaneId>>::new();
        for (control, group_key) in
            controls.iter().zip(&group_keys).filter(|(control, _)| control.control_kind == ControlKind::Light)
        {
            drivable(control).into_iter().for_each(|lane| lanes.entry(*group_key).or_default().push(lane));
        }
        let numbers: HashMap<_, _> = lanes.keys().zip(0..).collect();
        let group = |(phase, lanes): (usize, &Vec<LaneId>)| {
            let movements = lanes.iter().flat_map(|lane| network.movements(*lane)).collect();
            Group { controller: 0, phase, movements, last_wanted: f64::MIN }
        };
        let mut groups: Vec<_> = lanes.values().enumerate().map(group).collect();
        let junctions =
            |group: &Group| group.movements.iter().map(|directed_lane| network[directed_lane.lane].junction).collect();
        let mut controllers = Vec::new();
        for (index, (number, lanes)) in
            unite(&groups.iter().map(junctions).collect::<Vec<_>>()).into_iter().zip(lanes.values()).enumerate()
        {
            if number == controllers.len() {
                // The start is staggered, so that a town's lights do not all change at once.
                let since = -((number * 7 % 11) as f64) / 11.0 * GREEN[0];
                let (groups, aspect) = (Vec::new(), Aspect::Green);
                controllers.push(Controller {
                    groups,
                    phase: index,
                    aspect,
                    since,
                    amber: MIN_AMBER,
                    is_planned: false,
                });
            }
            let limit = |lane: &LaneId| network[*lane].speed_limit(network[*lane].middle()).unwrap_or(CRUISING_SPEED);
            let to_stop = lanes.iter().map(limit).fold(0.0, f64::max).min(SPEEDS[1]) / (2.0 * BRAKING);
            let own = &mut controllers[number];
            own.amber = own.amber.max(to_stop + 0.5);
            own.groups.push(index);
            groups[index].controller = number;
        }
        let groups_of = group_keys.iter().map(|group_key| numbers.get(group_key).copied()).collect();
        Self { groups_of, overrides: vec![None; controls.len()], groups, controllers, time: 0.0 }
    }

    /// Returns `None` for a control that is not a light, or that governs no car.
    pub fn aspect(&self, control: usize) -> Option<Aspect> {
        let group = &self.groups[self.groups_of[control]?];
        let controller = &self.controllers[group.controller];
        self.overrides[control].or(Some(if group.phase == controller.phase { controller.aspect } else { Aspect::Red }))
    }

    pub fn controller_of(&self, control: usize) -> Option<usize> {
        Some(self.groups[self.groups_of[control]?].controller)
    }

    /// Returns each light with its control's index.
    pub fn all<'a>(&'a self, controls: &'a [Control]) -> impl Iterator<Item = (usize, Light)> + 'a {
        controls.iter().enumerate().filter_map(|(index, Control { signal, .. })| {
            let is_overridden = self.overrides[index].is_some();
            Some((index, Light { signal: *signal, aspect: self.aspect(index)?, is_overridden }))
        })
    }

    /// Holds a light, and those that change with it, at an aspect. `None` returns them to their cycle.
    pub fn hold(&mut self, control: usize, aspect: Option<Aspect>) {
        let together = self.groups_of.iter().zip(&mut self.overrides);
        together.filter(|(group, _)| **group == self.groups_of[control]).for_each(|(_, held)| *held = aspect);
    }

    /// Records that a car is near a light, or waits at it.
    pub fn want(&mut self, context: Context, control: usize) {
        let Some(group) = self.groups_of[control] else { return };
        self.groups[group].last_wanted = self.time;
        let controller = self.groups[group].controller;
        if context.lane_cache.has_traffic && !std::mem::replace(&mut self.controllers[controller].is_planned, true) {
            self.plan(context, controller);
        }
    }

    /// Merges groups into phases. The present phase comes first, so that no green is cut short.
    fn plan(&mut self, context: Context, controller: usize) {
        let Controller { groups, phase, .. } = &self.controllers[controller];
        let mut order = groups.clone();
        order.sort_by_key(|group| group != phase);
        for (placed, &group) in order.iter().enumerate() {
            let conflicts =
                self.groups[group].movements.iter().flat_map(|directed_lane| context.conflicts(*directed_lane));
            let crossed: Vec<_> = conflicts.filter(|conflict| !conflict.is_fork).map(|each| each.other).collect();
            let earlier = || order[..placed].iter().map(|other| &self.groups[*other]);
            let is_free = |phase: &usize| {
                let mut sharing = earlier().filter(|other| other.phase == *phase);
                sharing.all(|other| !other.movements.iter().any(|directed_lane| crossed.contains(directed_lane)))
            };
            self.groups[group].phase = earlier().map(|other| other.phase).find(is_free).unwrap_or(group);
        }
    }

    pub fn step(&mut self) {
        self.time += STEP;
        for controller in &mut self.controllers {
            let (age, now) = (self.time - controller.since, controller.phase);
            let groups = || controller.groups.iter().map(|group| &self.groups[*group]);
            let wanted = || groups().filter(|group| self.time - group.last_wanted < GAP);
            let next = match controller.aspect {
                Aspect::Green if age >= GREEN[1] || (age >= GREEN[0] && wanted().all(|group| group.phase != now)) => {
                    Aspect::Amber
                }
                Aspect::Amber if age >= controller.amber => Aspect::Red,
                Aspect::Red if age >= if groups().all(|group| group.phase == now) { LONE_RED } else { ALL_RED } => {
                    let turn = |phase: &usize| phase.wrapping_sub(now + 1);
                    let waiting = wanted().map(|group| group.phase).filter(|phase| *phase != now).min_by_key(turn);
                    controller.phase = waiting.or(groups().map(|group| group.phase).min_by_key(turn)).unwrap_or(now);
                    Aspect::Green
                }
                _ => continue,
            };
            (controller.aspect, controller.since) = (next, self.time);
        }
    }
}
