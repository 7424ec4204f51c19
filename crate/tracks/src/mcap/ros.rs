//! Turns the ROS 2 messages of a recording into poses and planned paths.

use glam::DVec3;
use roadlens_geometry::generalise;
use roadlens_network::Participant;
use roadlens_ros::{ExternalObservation, FrameTree, Incoming, MessageKind, MessageReader, Obstacle, middle_ahead};
use roadlens_scene::Placement;
use roadlens_source::MAX_COORDINATE;

use super::detections::Detections;
use crate::{Plan, Pose, Track, TrackError, collector::Collector};

const MAP_FRAMES: [&str; 2] = ["map", "world"];
/// Tracked objects are waited for so many seconds from the first message.
const WAIT: f64 = 2.0;
const PLAN_POINTS: usize = 60;
/// These are two hours at 10 Hz. Of more, only some are kept.
const MAX_PLANS: usize = 72_000;
const AUTOWARE_PLANS: [&str; 2] = ["/planning/trajectory", "/planning/scenario_planning/trajectory"];

#[derive(Default)]
pub struct RosTopics {
    frames: FrameTree,
    /// The file's first message was logged at this time.
    start: Option<f64>,
    /// A stack has the same objects, and the same path, in many stages. So one topic of each is read.
    objects: Option<String>,
    path: Option<(String, Vec<DVec3>)>,
    /// These objects have no ids. Each message has its topic and its time.
    waiting: Vec<(String, f64, Vec<Obstacle>)>,
    detections: Detections,
}

fn pose(track: u32, seconds: f64, placement: Placement, speed: Option<f64>) -> Pose {
    let (point, z) = (placement.position.truncate(), Some(placement.position.z));
    Pose { track, time: Some(seconds), point, z, heading: Some(placement.heading()), speed }
}

fn participant(label: u8) -> Option<Participant> {
    use Participant::*;
    [Car, Truck, Bus, Truck, Motorcycle, Bicycle, Pedestrian].get(usize::from(label.checked_sub(1)?)).copied()
}

impl RosTopics {
    fn add_objects(
        &mut self,
        topic: &str,
        seconds: f64,
        objects: Vec<Obstacle>,
        into: &mut Collector,
    ) -> Result<(), TrackError> {
        let first = self.objects.get_or_insert_with(|| topic.into());
        if first != topic {
            into.fault_once(topic, format_args!("the topic {topic} has objects, as {first} does"));
            return Ok(());
        }
        let numbers = self.detections.follow(seconds, &objects);
        for (Obstacle { id, placement, speed, label, size, .. }, number) in objects.into_iter().zip(numbers) {
            let name = id.map_or_else(|| number.to_string(), |id| format!("{:032x}", u128::from_be_bytes(id)));
            let (kind, sides) = (participant(label), size.to_array().map(|side| Some(side).filter(|side| *side > 0.0)));
            let short = id.map(|_| format!("Object {name:.8}"));
            let track = into.track(name.as_bytes(), || Track {
                id: name.clone(),
                name: short,
                kind,
                size: sides,
                middle_ahead: 0.0,
            })?;
            let on_ground = placement.then(Placement::at(DVec3::NEG_Z * size.z / 2.0));
            into.add(pose(track, seconds, on_ground, speed), format_args!("{topic} at {seconds:.3} s"));
        }
        Ok(())
    }

    fn add_waiting(&mut self, into: &mut Collector) -> Result<(), TrackError> {
        std::mem::take(&mut self.waiting)
            .into_iter()
            .try_for_each(|(topic, seconds, objects)| self.add_objects(&topic, seconds, objects, into))
    }

    fn add_path(&mut self, topic: &str, time: f64, points: Vec<DVec3>, into: &mut Collector) {
        match &self.path {
            Some((own, _)) if own == topic => {}
            Some((own, _)) if AUTOWARE_PLANS.contains(&own.as_str()) || !AUTOWARE_PLANS.contains(&topic) => return,
            _ => into.plans.clear(),
        }
        if into.plans.len() == MAX_PLANS {
            into.plans = into.plans.drain(..).step_by(2).collect();
        }
        let aligned = points.iter().filter_map(|at| {
            into.aligned(Pose { point: at.truncate(), ..Pose::default() }).map(|it| it.point.extend(at.z))
        });
        let mut kept: Vec<_> = aligned.filter(|at| at.abs().cmple(DVec3::splat(MAX_COORDINATE)).all()).collect();
        generalise(std::slice::from_mut(&mut kept), PLAN_POINTS, |point| *point);
        into.plans.push(Plan { time, points: kept });
        self.path = Some((topic.into(), points));
    }

    /// `is_chosen` is there if the user has named a topic. Without a transform, that one's frame is taken for the map's.
    pub fn add(
        &mut self,
        topic: &str,
        reader: &MessageReader,
        data: &[u8],
        logged: f64,
        is_chosen: Option<bool>,
        into: &mut Collector,
    ) -> Result<(), TrackError> {
        let is_early = logged - *self.start.get_or_insert(logged) < WAIT;
        let tells_frames = matches!(reader.kind, MessageKind::Transforms | MessageKind::Pose);
        if reader.kind == MessageKind::Cloud || (is_chosen == Some(false) && !tells_frames) {
            return Ok(());
        }
        let Incoming { seconds, frame, observation } = match reader.read(data, &mut self.frames) {
            Ok(Some(incoming)) if is_chosen != Some(false) => incoming,
            Err(error) if is_chosen != Some(false) => {
                into.fault(format_args!("{topic} at {logged:.3} s: {error}"));
                return Ok(());
            }
            _ => return Ok(()),
        };
        let origin = MAP_FRAMES.iter().find_map(|root| self.frames.placement(root, &frame, seconds));
        let Some(origin) = origin.or(is_chosen.map(|_| Placement::at(DVec3::ZERO))) else {
            into.fault_once(topic, format_args!("the topic {topic} is in the frame \"{frame}\", and no transform leads there from \"map\" at {logged:.3} s"));
            return Ok(());
        };
        let placed = |own: Placement| into.frames.from_ros.placement(origin.then(own));
        match observation {
            ExternalObservation::Pose { placement, speed } => {
                let placement = placed(placement).unwrap_or(Placement::at(DVec3::NAN));
                let (kind, middle_ahead) = (Some(Participant::Car), middle_ahead(topic));
                let track = into.track(topic.as_bytes(), || Track {
                    id: topic.into(),
                    kind,
                    middle_ahead,
                    ..Track::default()
                })?;
                into.add(pose(track, seconds, placement, speed), format_args!("{topic} at {logged:.3} s"));
            }
            ExternalObservation::Path(points) => {
                let points =
                    points.into_iter().filter_map(|point| Some(placed(Placement::at(point))?.position)).collect();
                self.add_path(topic, seconds, points, into);
            }
            ExternalObservation::Objects(objects) if !objects.is_empty() => {
                let is_tracked = objects[0].id.is_some();
                let objects = objects
                    .into_iter()
                    .filter_map(|it| Some(Obstacle { placement: placed(it.placement)?, ..it }))
                    .collect();
                self.waiting.insert(if is_tracked { 0 } else { self.waiting.len() }, (topic.into(), seconds, objects));
                if is_tracked || !is_early {
                    self.add_waiting(into)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// A file with nothing but a path has the last one as a track without times.
    pub fn finish(&mut self, into: &mut Collector) -> Result<(), TrackError> {
        self.add_waiting(into)?;
        let Some((topic, points)) = self.path.take().filter(|_| into.tracks.is_empty()) else { return Ok(()) };
        let track = into.track(topic.as_bytes(), || Track { id: topic.clone(), ..Track::default() })?;
        for point in points {
            into.add(Pose { track, point: point.truncate(), z: Some(point.z), ..Pose::default() }, &topic);
        }
        into.plans.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;
    use roadlens_ros::FrameChange;

    use super::{Collector, RosTopics};
    use crate::MapFrames;

    #[test]
    fn a_long_plan_keeps_its_corner() {
        let frames = MapFrames { georeference: None, from_ros: FrameChange::new(None, None) };
        let mut collector = Collector::new(frames, Default::default(), Default::default());
        let points = (0..2000).map(|metre| DVec3::new(f64::from(metre.min(1003)), f64::from(metre.max(1003)), 0.0));
        RosTopics::default().add_path("/plan", 0.0, points.chain([DVec3::NAN]).collect(), &mut collector);
        let kept = &collector.plans[0].points;
        assert!(kept.len() <= 62 && kept.contains(&DVec3::new(1003.0, 1003.0, 0.0)));
        assert_eq!(kept.last(), Some(&DVec3::new(1003.0, 1999.0, 0.0)));
    }
}
