//! Finds what is worth a look in a matched track.

use roadlens_network::{DirectedLane, Participant, Participants};
use serde::Serialize;

use crate::Matcher;

/// A state counts once it has lasted for so many seconds.
const MIN_SECONDS: f64 = 0.5;
/// A speed that comes from positions is noisier than they are.
const MIN_SPEEDING_SECONDS: f64 = 1.5;
/// Noise alone can put a pose this many metres off the lanes.
const OFF_THE_LANES: f64 = 0.5;
const MIN_WRONG_WAY_SPEED: f64 = 1.0;
/// A speed counts as too high from this many m/s over the limit.
const SPEED_MARGIN: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum EventKind {
    LaneChange,
    /// The road user leaves its lane for one that is closed to it or runs the other way, or leaves all lanes.
    Departure,
    WrongWay,
    Speeding,
}

impl EventKind {
    pub const ALL: [Self; 4] = [Self::LaneChange, Self::Departure, Self::WrongWay, Self::Speeding];
}

/// What events need to know of one pose.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub time: f64,
    pub lane: DirectedLane,
    pub s: f32,
    pub distance: f32,
    pub speed: f32,
    /// This is the cosine of the angle between the road user's heading and the lane's direction of travel.
    pub alignment: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub kind: EventKind,
    /// These are the indices of its first and last moment.
    pub moments: [usize; 2],
    /// This is the lane that is left, or else that of the first moment.
    pub lane: DirectedLane,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    On(DirectedLane),
    Against,
    Off,
}

/// Gives each run of moments with one key that lasts for some seconds.
fn lasting<T: PartialEq>(
    moments: &[Moment],
    seconds: f64,
    key: impl Fn(&Moment) -> T,
) -> impl Iterator<Item = (T, [usize; 2])> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (own, first) = (key(moments.get(next)?), next);
        next += moments[first..].iter().take_while(|moment| key(moment) == own).count();
        Some((own, [first, next - 1]))
    })
    .filter(move |(_, [first, last])| moments[(last + 1).min(moments.len() - 1)].time - moments[*first].time >= seconds)
}

/// The moments are in order of time, and so are the events. Those on foot have none.
pub fn events(matcher: &Matcher, moments: &[Moment], kind: Option<Participant>) -> Vec<Event> {
    if kind == Some(Participant::Pedestrian) {
        return Vec::new();
    }
    let (lanes, network) = (&matcher.lanes, matcher.network());
    let users = kind.map_or(Participants::VEHICLES, |kind| Participants::of(&[kind]));
    let is_open = |lane: DirectedLane, s: f32| network[lane.lane].access(s.into()).value.intersects(users);
    let state = |moment: &Moment| match moment {
        _ if f64::from(moment.distance) > OFF_THE_LANES || !is_open(moment.lane, moment.s) => State::Off,
        _ if moment.alignment < -0.5 => State::Against,
        _ => State::On(moment.lane),
    };
    let mut events = Vec::new();
    let mut before: Option<(State, usize)> = None;
    for (now, [first, last]) in lasting(moments, MIN_SECONDS, state) {
        let mut add = |kind, lane| events.push(Event { kind, moments: [first, last], lane });
        // Short lanes may lie between two lasting ones, so the links are followed from pose to pose.
        let is_linked =
            |pair: &[Moment]| pair[0].lane == pair[1].lane || lanes.gap(pair[0].lane.lane, pair[1].lane.lane).is_some();
        match (before, now) {
            (Some((State::On(from), since)), State::On(to))
                if from != to && !moments[since..=first].windows(2).all(is_linked) =>
            {
                add(EventKind::LaneChange, from);
            }
            (Some((State::On(from), _)), State::Off | State::Against) => add(EventKind::Departure, from),
            _ => {}
        }
        if now == State::Against && moments[first..=last].iter().any(|it| f64::from(it.speed) >= MIN_WRONG_WAY_SPEED) {
            add(EventKind::WrongWay, moments[first].lane);
        }
        before = Some((now, last));
    }
    let is_speeding = |moment: &Moment| {
        let lane = &network[moment.lane.lane];
        let rule = lane.speed_rule(kind.unwrap_or(Participant::Car), moment.lane.entry, moment.s.into());
        state(moment) != State::Off
            && rule
                .and_then(|rule| rule.value.speed())
                .is_some_and(|limit| f64::from(moment.speed) > limit + SPEED_MARGIN)
    };
    let speeding = lasting(moments, MIN_SPEEDING_SECONDS, is_speeding).filter(|(is_speeding, _)| *is_speeding);
    events.extend(speeding.map(|(_, run)| Event {
        kind: EventKind::Speeding,
        moments: run,
        lane: moments[run[0]].lane,
    }));
    events.sort_by_key(|event| event.moments[0]);
    events
}
