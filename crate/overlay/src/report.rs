//! What the panels show of a recording as a whole, and of one track.

use roadlens_matching::{Event, EventKind, events};
use roadlens_tracks::Alignment;
use serde::Serialize;

use crate::{Replay, track::Sample};

const MAX_TRACKS_LISTED: usize = 2000;
/// So many events of each kind are listed, which are the earliest.
const MAX_EVENTS_LISTED: usize = 2000;
/// A plot has the least and the greatest value of each of so many runs of poses.
const PLOTTED_RUNS: usize = 400;
const STEPS_SAMPLED: usize = 1000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TrackEvent {
    pub kind: EventKind,
    pub track: usize,
    pub label: String,
    pub time: f64,
    /// The state that the event begins lasts until this time.
    pub end: f64,
    pub position: [f64; 3],
    /// The first lane is the one that is left, and the second is the one at the event's time.
    pub lanes: [String; 2],
    pub top_speed: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MisfitReport {
    pub message: String,
    pub remedy: Alignment,
    pub is_fitting: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ReplaySummary {
    /// There is none for poses without times.
    pub span: Option<[f64; 2]>,
    /// This is the usual time between two poses of a track.
    pub step: f64,
    pub pose_count: usize,
    pub track_count: usize,
    /// These are the labels of the first tracks.
    pub labels: Vec<String>,
    /// These are in order of time.
    pub events: Vec<TrackEvent>,
    pub event_counts: Vec<(EventKind, usize)>,
    /// The first pose lies here.
    pub start: [f64; 3],
    pub warnings: Vec<String>,
    pub misfit: Option<MisfitReport>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TrackPlot {
    pub label: String,
    pub kind: Option<&'static str>,
    pub span: [f64; 2],
    pub start: [f64; 3],
    /// Each point has a time and a value.
    pub speeds: Vec<[f64; 2]>,
    pub offsets: Vec<[f64; 2]>,
}

fn plotted(samples: &[Sample], value: fn(&Sample) -> f32) -> Vec<[f64; 2]> {
    let extremes = samples.chunks(samples.len().div_ceil(PLOTTED_RUNS)).flat_map(|run| {
        let by_value = |a: &&Sample, b: &&Sample| value(a).total_cmp(&value(b));
        [run.iter().min_by(by_value), run.iter().max_by(by_value)].into_iter().flatten()
    });
    let mut points: Vec<_> = extremes.map(|sample| [sample.moment.time, value(sample).into()]).collect();
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    points.dedup();
    points
}

impl Replay {
    fn describe(&self, track: usize, Event { kind, moments: [first, last], lane }: Event) -> TrackEvent {
        let (own, network) = (&self.tracks[track], self.matcher.network());
        let Sample { moment, position, .. } = own.samples[first];
        TrackEvent {
            kind,
            track,
            label: own.label().into(),
            time: moment.time,
            end: own.samples[last].moment.time,
            position: position.into(),
            lanes: [lane, moment.lane].map(|lane| network.directed_lane_name(lane)),
            top_speed: own.samples[first..=last].iter().map(|it| it.moment.speed).fold(0.0, f32::max).into(),
        }
    }

    /// The events of a recording that misses the map would mean nothing. Each comes with its track, in order of time.
    fn found_events(&self) -> Vec<(usize, Event)> {
        let mut all = Vec::new();
        for (index, track) in self.tracks.iter().enumerate().filter(|_| self.has_times && self.misfit.is_none()) {
            let moments: Vec<_> = track.samples.iter().map(|sample| sample.moment).collect();
            all.extend(events(&self.matcher, &moments, track.track.kind).into_iter().map(|event| (index, event)));
        }
        let time = |(track, event): &(usize, Event)| self.tracks[*track].samples[event.moments[0]].moment.time;
        all.sort_by(|a, b| time(a).total_cmp(&time(b)));
        all
    }

    /// Gives each event with its track's id, in order of time.
    pub fn events(&self) -> impl Iterator<Item = (&str, TrackEvent)> {
        self.found_events()
            .into_iter()
            .map(|(track, event)| (&*self.tracks[track].track.id, self.describe(track, event)))
    }

    fn listed_events(&self) -> (Vec<TrackEvent>, Vec<(EventKind, usize)>) {
        let (mut all, mut counts) = (self.found_events(), EventKind::ALL.map(|kind| (kind, 0)));
        all.retain(|(_, event)| {
            counts[event.kind as usize].1 += 1;
            counts[event.kind as usize].1 <= MAX_EVENTS_LISTED
        });
        (all.into_iter().map(|(track, event)| self.describe(track, event)).collect(), counts.into())
    }

    pub fn summary(&self) -> ReplaySummary {
        let pairs = self.tracks.iter().flat_map(|track| track.samples.windows(2)).take(STEPS_SAMPLED);
        let mut steps: Vec<_> =
            pairs.map(|pair| pair[1].moment.time - pair[0].moment.time).filter(|step| *step > 0.0).collect();
        steps.sort_by(f64::total_cmp);
        let (events, event_counts) = self.listed_events();
        ReplaySummary {
            span: self.has_times.then(|| self.span()),
            step: steps.get(steps.len() / 2).copied().unwrap_or(1.0),
            pose_count: self.pose_count(),
            track_count: self.tracks.len(),
            labels: self.tracks.iter().take(MAX_TRACKS_LISTED).map(|track| track.label().into()).collect(),
            events,
            event_counts,
            start: self.tracks[0].samples[0].position.into(),
            warnings: self.warnings.clone(),
            misfit: self.misfit.as_ref().map(|it| MisfitReport {
                message: it.to_string(),
                remedy: it.remedy,
                is_fitting: it.is_fitting,
            }),
        }
    }

    pub fn plot(&self, track: usize) -> Option<TrackPlot> {
        let own = self.tracks.get(track)?;
        Some(TrackPlot {
            label: own.label().into(),
            kind: own.track.kind.map(|kind| kind.name()),
            span: own.span(),
            start: own.samples[0].position.into(),
            speeds: plotted(&own.samples, |sample| sample.moment.speed),
            offsets: plotted(&own.samples, |sample| sample.offset),
        })
    }
}
