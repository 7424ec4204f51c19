//! Colours for lanes by one of their facts, from the exact model. The scales suit colour blindness.

mod scale;

use std::f64::consts::FRAC_PI_2;

use roadlens_geometry::distinct;
use roadlens_network::{End, Lane, LaneId, LaneKind, Measure, Network, Participant, Participants};
use roadlens_scene::LaneColours;
use serde::Deserialize;

use self::scale::{Scale, Spread};
use crate::{
    Queries,
    legend::{Legend, css, swatches},
};

const FINEST_STEP: f64 = 0.5;
/// A larger map gets longer steps.
const MAX_STEPS: f64 = 150_000.0;
const NONE: u32 = 0x8a8f96;
/// These are Okabe and Ito's colours, and then some of Paul Tol's.
const DISTINCT: [u32; 12] = [
    0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00, 0x56b4e9, 0xf0e442, 0x882255, 0x332288, 0x999933, 0x44aa99,
    0xddcc77,
];
/// This many of them are told apart by all eyes.
const CYCLE: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ColourBy {
    LaneType,
    Curvature,
    Radius,
    Width,
    Slope,
    Height,
    SpeedLimit,
    Direction,
    Junction,
    Road,
}

fn viridis(fraction: f64) -> u32 {
    let (red, green, blue) = colorous::VIRIDIS.eval_continuous(fraction).as_tuple();
    u32::from_be_bytes([0, red, green, blue])
}

/// A lane that is paved for cars but closed to them counts as what it is open to.
fn kind_in_use(lane: &Lane) -> LaneKind {
    match lane.users().first() {
        _ if lane.kind != LaneKind::Driving => lane.kind,
        Some(Participant::Car) => LaneKind::Driving,
        Some(Participant::Pedestrian) => LaneKind::Sidewalk,
        Some(Participant::Bicycle) => LaneKind::Biking,
        Some(_) => LaneKind::Transit,
        None => LaneKind::Restricted,
    }
}

struct Painter<'a> {
    network: &'a Network,
    step: f64,
    range: Option<[f64; 2]>,
}

impl Painter<'_> {
    fn stretches<T>(&self, value: impl Fn(LaneId, f64) -> T) -> Vec<Vec<T>> {
        let of_lane = |lane: LaneId| {
            let [start, end] = self.network[lane].range;
            let starts =
                (0..((end - start) / self.step).ceil().max(1.0) as usize).map(|step| start + step as f64 * self.step);
            starts.map(|from| value(lane, from.midpoint(end.min(from + self.step)))).collect()
        };
        self.network.lane_ids().map(of_lane).collect()
    }

    fn finish<T>(&self, values: Vec<Vec<T>>, colour: impl Fn(T) -> u32, legend: Legend) -> (LaneColours, Legend) {
        let lanes = values.into_iter().map(|lane| lane.into_iter().map(&colour).collect()).collect();
        (LaneColours { step: self.step as f32, lanes }, legend)
    }

    /// The scale goes by the lanes for cars, where there are any.
    fn scale(&self, title: &str, spread: Spread, value: impl Fn(Measure) -> f64) -> (LaneColours, Legend) {
        let network = self.network;
        let has_cars = network.lanes.iter().any(Lane::is_drivable);
        let values =
            self.stretches(|lane, s| (value(network.measure(lane, s, 0.5)), network[lane].is_drivable() || !has_cars));
        let all = values.iter().flatten().copied();
        let counted = all.clone().filter_map(|(value, is_counted)| is_counted.then_some(value));
        let scale = Scale::new(spread, self.range, counted.collect());
        let legend = scale.legend(title, all);
        self.finish(values, |(value, is_counted)| scale.colour(value, is_counted), legend)
    }

    fn speed_limits(&self) -> (LaneColours, Legend) {
        let values =
            self.stretches(|lane, s| self.network[lane].speed_limit(s).map(|speed| (speed * 3.6).round() as u32));
        let speeds = distinct(values.iter().flatten().flatten().copied());
        let colour = |speed: Option<u32>| {
            speed.map_or(NONE, |speed| {
                viridis((speeds.partition_point(|lower| *lower < speed) as f64 + 0.5) / speeds.len() as f64)
            })
        };
        let listed = speeds
            .iter()
            .step_by(speeds.len().div_ceil(DISTINCT.len()).max(1))
            .map(|speed| (format!("{speed} km/h"), colour(Some(*speed))));
        let none = values.iter().flatten().any(Option::is_none).then(|| ("None".into(), NONE));
        let legend = swatches("Speed limit", listed.chain(none));
        self.finish(values, colour, legend)
    }

    /// `class` is an index into `labels`.
    fn classes(
        &self,
        title: &str,
        labels: &[&str],
        class: impl Fn(LaneId, f64) -> Option<usize>,
    ) -> (LaneColours, Legend) {
        let values = self.stretches(class);
        let colour = |class: Option<usize>| class.map_or(NONE, |class| DISTINCT[class]);
        let used = distinct(values.iter().flatten().flatten().copied());
        let legend = swatches(title, used.into_iter().map(|class| (labels[class], DISTINCT[class])));
        self.finish(values, colour, legend)
    }

    fn directions(&self) -> (LaneColours, Legend) {
        let network = self.network;
        // Without reference lines every lane runs with its own s, so the compass says more.
        let has_roads = !network.roads.is_empty();
        let labels: &[&str] =
            if has_roads { &["Both ways", "With s", "Against s"] } else { &["Both ways", "+x", "+y", "-x", "-y"] };
        self.classes("Direction of travel", &[&labels[1..], &labels[..1]].concat(), |id, s| {
            let (lane, against) = (&network[id], usize::from(network[id].entry == End::End));
            let quarter = || {
                ((network.measure(id, s, 0.5).centre_heading / FRAC_PI_2).round().rem_euclid(4.0) as usize
                    + 2 * against)
                    % 4
            };
            lane.users().intersects(Participants::VEHICLES.with(Participant::Rail)).then(|| {
                if lane.is_two_way() {
                    labels.len() - 1
                } else if has_roads {
                    against
                } else {
                    quarter()
                }
            })
        })
    }

    /// `outside` names the lanes that are in no group.
    fn groups(&self, title: &str, outside: &str, group: impl Fn(LaneId) -> Option<usize>) -> (LaneColours, Legend) {
        let values = self.stretches(|lane, _| group(lane));
        let mut legend = swatches(title, values.iter().flatten().any(Option::is_none).then_some((outside, NONE)));
        legend.gradient =
            DISTINCT[..CYCLE].iter().flat_map(|colour| [css(*colour), css(*colour), css(*colour)]).collect();
        legend.ticks = vec![format!("{CYCLE} colours in turn")];
        self.finish(values, |group| group.map_or(NONE, |group| DISTINCT[group % CYCLE]), legend)
    }
}

/// Gives some lanes the colour of their class, and all others a quiet one. Each class has a label.
pub fn marked_lanes(
    network: &Network,
    title: &str,
    classes: &[(&str, u32)],
    lanes: impl IntoIterator<Item = (LaneId, usize)>,
) -> (LaneColours, Legend) {
    const ROAD: u32 = 0x565b63;
    let quiet = |lane: &Lane| vec![if lane.kind.is_carriageway() { ROAD } else { NONE }];
    let mut colours: Vec<_> = network.lanes.iter().map(quiet).collect();
    lanes.into_iter().for_each(|(lane, class)| colours[lane.index()][0] = classes[class].1);
    (LaneColours { step: f32::MAX, lanes: colours }, swatches(title, classes.iter().copied()))
}

impl Queries {
    /// `range` has the ends of a continuous scale, where the user has chosen them.
    pub fn colouring(&self, by: ColourBy, range: Option<[f64; 2]>) -> (LaneColours, Legend) {
        const KINDS: [&str; 12] = [
            "Driving",
            "Bus or rail",
            "Biking",
            "Parking",
            "Restricted",
            "Shoulder",
            "Crosswalk",
            "Sidewalk",
            "Kerb",
            "Median",
            "Border",
            "Other",
        ];
        let network = &self.network;
        let length: f64 = network.lanes.iter().map(Lane::length).sum();
        let along = Painter { network, step: FINEST_STEP.max(length / MAX_STEPS), range };
        let whole = Painter { network, step: f32::MAX.into(), range };
        match by {
            ColourBy::LaneType => {
                whole.classes("Lane type", &KINDS, |lane, _| Some(kind_in_use(&network[lane]) as usize))
            }
            ColourBy::Curvature => along
                .scale("Curvature of the lane centre, 1/m", Spread::FromZero(0.002), |at| at.centre_curvature.abs()),
            ColourBy::Radius => {
                along.scale("Radius of the lane centre, m", Spread::Radius, |at| at.centre_curvature.abs().recip())
            }
            ColourBy::Width => along.scale("Width, m", Spread::Even(1.0), |at| at.width),
            ColourBy::Slope => along.scale("Slope, %", Spread::FromZero(2.0), |at| 100.0 * at.slope.abs()),
            ColourBy::Height => along.scale("Height, m", Spread::Even(2.0), |at| at.position.z),
            ColourBy::SpeedLimit => along.speed_limits(),
            ColourBy::Direction => along.directions(),
            ColourBy::Junction => {
                whole.groups("Junction", "In no junction", |lane| network[lane].junction.map(|id| id.index()))
            }
            ColourBy::Road if network.roads.is_empty() => whole.groups("Lane", "", |lane| Some(lane.index())),
            ColourBy::Road => whole.groups("Road", "", |lane| network[lane].road.map(|id| id.index())),
        }
    }
}
