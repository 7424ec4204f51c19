//! ASAM OSI: the moving objects of a message, and traces, in which each message follows its length.

pub mod messages;

use std::{
    fmt::Display,
    io::{self, BufRead, BufReader, ErrorKind, Read},
};

use glam::DVec2;
use prost::{DecodeError, Message};
use roadlens_network::Participant;

use self::messages::{GroundTruth, SensorData, SensorView, TrafficUpdate, Triple};
use crate::{
    Pose, Track, TrackError,
    collector::{Collector, PoseSource},
    file_kind::Input,
};

#[derive(Clone, Copy, PartialEq)]
pub enum OsiType {
    SensorView,
    GroundTruth,
    SensorData,
    TrafficUpdate,
}

impl OsiType {
    const ALL: [(Self, &str); 4] = [
        (Self::SensorView, "osi3.SensorView"),
        (Self::GroundTruth, "osi3.GroundTruth"),
        (Self::SensorData, "osi3.SensorData"),
        (Self::TrafficUpdate, "osi3.TrafficUpdate"),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(_, own)| *own == name).map(|(kind, _)| kind)
    }

    pub fn decode(self, bytes: &[u8]) -> Result<GroundTruth, DecodeError> {
        let of_view = |SensorView { timestamp, ground_truth }| {
            let truth: GroundTruth = ground_truth.unwrap_or_default();
            GroundTruth { timestamp: truth.timestamp.or(timestamp), ..truth }
        };
        Ok(match self {
            Self::GroundTruth => GroundTruth::decode(bytes)?,
            Self::SensorView => of_view(SensorView::decode(bytes)?),
            Self::SensorData => SensorData::decode(bytes)?.views.into_iter().next().map(of_view).unwrap_or_default(),
            Self::TrafficUpdate => {
                let TrafficUpdate { timestamp, objects } = TrafficUpdate::decode(bytes)?;
                GroundTruth { timestamp, objects }
            }
        })
    }
}

/// Takes the numbers of a moving object's type, and of a vehicle's.
pub fn participant(kind: u64, vehicle_kind: u64) -> Option<Participant> {
    match (kind, vehicle_kind) {
        (3 | 4, _) | (2, 15) => Some(Participant::Pedestrian),
        (2, 7..=9 | 16 | 19) => Some(Participant::Truck),
        (2, 10) => Some(Participant::Motorcycle),
        (2, 11 | 17 | 18) => Some(Participant::Bicycle),
        (2, 12) => Some(Participant::Bus),
        (2, 13 | 14) => Some(Participant::Rail),
        (2, _) => Some(Participant::Car),
        _ => None,
    }
}

/// A message without a time of its own takes `logged`.
pub fn add_objects(
    truth: GroundTruth,
    logged: Option<f64>,
    place: impl Display,
    into: &mut Collector,
) -> Result<(), TrackError> {
    let time = truth.timestamp.map(|time| (time.seconds as f64 * 1e9 + f64::from(time.nanos)) / 1e9).or(logged);
    for object in truth.objects {
        let Some((position, base)) = object.base.and_then(|base| Some((base.position?, base))) else { continue };
        let id = object.id.unwrap_or_default().value;
        let track = into.track(&id.to_le_bytes(), || {
            let Triple { first, second, third } = base.size.unwrap_or_default();
            Track {
                id: id.to_string(),
                kind: participant(object.kind, object.vehicle_kind.unwrap_or_default().value),
                size: [first, second, third].map(|side| Some(side).filter(|side| *side > 0.0)),
                ..Track::default()
            }
        })?;
        let (point, z) = (DVec2::new(position.first, position.second), Some(position.third));
        let (heading, speed) = (base.orientation.map(|it| it.third), base.velocity.map(|it| it.first.hypot(it.second)));
        into.add(Pose { track, time, point, z, heading, speed }, &place);
    }
    Ok(())
}

pub struct OsiTrace {
    input: BufReader<Input>,
    message: Vec<u8>,
    count: usize,
    /// A trace does not name its type, which is known from the first message with a moving object.
    kind: Option<OsiType>,
}

impl OsiTrace {
    pub fn new(input: Input) -> Self {
        Self { input: BufReader::new(input), message: Vec::new(), count: 0, kind: None }
    }

    fn read_message(&mut self) -> io::Result<bool> {
        if self.input.fill_buf()?.is_empty() {
            return Ok(false);
        }
        let mut length = [0; 4];
        self.input.read_exact(&mut length)?;
        let length = u64::from(u32::from_le_bytes(length));
        self.message.clear();
        self.count += 1;
        if (&mut self.input).take(length).read_to_end(&mut self.message)? < length as usize {
            return Err(io::Error::new(ErrorKind::UnexpectedEof, format!("message {} has no end", self.count)));
        }
        Ok(true)
    }
}

impl PoseSource for OsiTrace {
    fn read_on(&mut self, into: &mut Collector) -> Result<bool, TrackError> {
        if !self.read_message()? {
            return Ok(false);
        }
        let has_objects = |kind: &OsiType| {
            let objects = kind.decode(&self.message).unwrap_or_default().objects;
            objects.into_iter().any(|object| object.base.is_some_and(|base| base.position.is_some()))
        };
        self.kind = self.kind.or_else(|| OsiType::ALL.map(|(kind, _)| kind).into_iter().find(has_objects));
        match self.kind.map(|kind| kind.decode(&self.message)) {
            Some(Ok(truth)) => add_objects(truth, None, format_args!("message {}", self.count), into)?,
            Some(Err(_)) => into.fault(format_args!("message {} is damaged", self.count)),
            None => {}
        }
        Ok(true)
    }
}
