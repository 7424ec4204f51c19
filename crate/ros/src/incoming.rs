//! Reads the messages of an external vehicle, whether they come live or from a recording.

use mcapdecode_ros2_common::Ros2Error;
use roadlens_scene::Placement;
use serde::{Deserialize, Serialize};

use crate::{
    ExternalObservation, FrameTree, RosError,
    dynamic::{Schema, Value},
    observation::{Obstacle, placement},
    standard::{self, StampedPose},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum MessageKind {
    Pose,
    Path,
    Objects,
    Cloud,
    Transforms,
}

/// These are the types that can be read.
pub const MESSAGE_KINDS: &[(&str, MessageKind)] = &[
    ("nav_msgs/msg/Odometry", MessageKind::Pose),
    ("geometry_msgs/msg/PoseStamped", MessageKind::Pose),
    ("geometry_msgs/msg/PoseWithCovarianceStamped", MessageKind::Pose),
    ("nav_msgs/msg/Path", MessageKind::Path),
    ("autoware_planning_msgs/msg/Trajectory", MessageKind::Path),
    ("autoware_planning_msgs/msg/Path", MessageKind::Path),
    ("autoware_auto_planning_msgs/msg/Trajectory", MessageKind::Path),
    ("autoware_auto_planning_msgs/msg/Path", MessageKind::Path),
    ("autoware_perception_msgs/msg/DetectedObjects", MessageKind::Objects),
    ("autoware_perception_msgs/msg/TrackedObjects", MessageKind::Objects),
    ("autoware_perception_msgs/msg/PredictedObjects", MessageKind::Objects),
    ("autoware_auto_perception_msgs/msg/DetectedObjects", MessageKind::Objects),
    ("autoware_auto_perception_msgs/msg/TrackedObjects", MessageKind::Objects),
    ("autoware_auto_perception_msgs/msg/PredictedObjects", MessageKind::Objects),
    ("sensor_msgs/msg/PointCloud2", MessageKind::Cloud),
    ("tf2_msgs/msg/TFMessage", MessageKind::Transforms),
];

/// Reads the messages of one type.
pub struct MessageReader {
    pub kind: MessageKind,
    type_name: String,
    /// Poses and transforms have one layout in all releases, and need none.
    schema: Result<Schema, Ros2Error>,
}

pub struct Incoming<'a> {
    pub seconds: f64,
    pub frame: String,
    pub observation: ExternalObservation<'a>,
}

fn pose(value: &Value) -> Option<Placement> {
    let ([x, y, z], [qx, qy, qz, qw]) =
        (value["position"].numbers(["x", "y", "z"])?, value["orientation"].numbers(["x", "y", "z", "w"])?);
    Some(placement([x, y, z, qx, qy, qz, qw]))
}

fn obstacle(object: &Value) -> Option<Obstacle> {
    let (kinematics, shape) = (&object["kinematics"], &object["shape"]);
    let now = |name: &str| kinematics.get(name).unwrap_or(&kinematics[&format!("initial_{name}")]);
    let classes = object["classification"].items().iter().filter_map(|class| class.numbers(["label", "probability"]));
    let has_twist = kinematics["has_twist"].number() != Some(0.0);
    Some(Obstacle {
        id: object["object_id"]["uuid"].bytes().try_into().ok().filter(|id| *id != [0; 16]),
        placement: pose(&now("pose_with_covariance")["pose"])?,
        speed: now("twist_with_covariance")["twist"]["linear"]
            .numbers(["x", "y"])
            .filter(|_| has_twist)
            .map(|[x, y]| x.hypot(y)),
        label: classes.rev().max_by(|a, b| a[1].total_cmp(&b[1])).map_or(0, |[label, _]| label as u8),
        shape: shape["type"].number()? as u8,
        size: shape["dimensions"].numbers(["x", "y", "z"])?.into(),
        footprint: shape["footprint"]["points"]
            .items()
            .iter()
            .filter_map(|it| Some(it.numbers(["x", "y"])?.into()))
            .collect(),
    })
}

fn cloud<'a>(message: &Value<'a>) -> Option<ExternalObservation<'a>> {
    let [width, height, point_step, row_step] =
        message.numbers(["width", "height", "point_step", "row_step"])?.map(|it| it as usize);
    let [x, y, z] = [b"x", b"y", b"z"].map(|name| {
        let field = message["fields"].items().iter().find(|field| field["name"].bytes() == name)?;
        field.numbers(["offset", "datatype"]).map(|[offset, kind]| (offset as usize, kind as u8))
    });
    let (is_big_endian, data) = (message["is_bigendian"].number()? != 0.0, message["data"].bytes());
    Some(ExternalObservation::Cloud { width, height, point_step, row_step, axes: [x?, y?, z?], is_big_endian, data })
}

impl MessageReader {
    /// Gives nothing for a type that is not read.
    pub fn new(type_name: &str, schema_encoding: &str, schema: &str) -> Option<Self> {
        let (_, kind) = MESSAGE_KINDS.iter().find(|(name, _)| *name == type_name)?;
        Some(Self {
            kind: *kind,
            type_name: type_name.into(),
            schema: Schema::parse(type_name, schema_encoding, schema),
        })
    }

    /// Adds any frames that the message tells of. Transforms give nothing else.
    pub fn read<'a>(&'a self, bytes: &'a [u8], frames: &mut FrameTree) -> Result<Option<Incoming<'a>>, RosError> {
        if self.kind == MessageKind::Transforms {
            standard::transforms(bytes)?
                .iter()
                .for_each(|it| frames.add(&it.frame, &it.child, it.seconds, it.placement));
            return Ok(None);
        }
        if self.kind == MessageKind::Pose {
            let StampedPose { seconds, frame, child, placement, speed } = standard::pose(&self.type_name, bytes)?;
            if !child.is_empty() {
                frames.suggest(&frame, &child, seconds, placement);
            }
            return Ok(Some(Incoming { seconds, frame, observation: ExternalObservation::Pose { placement, speed } }));
        }
        let schema = self.schema.as_ref().map_err(|error| RosError::UnreadableSchema(error.clone()))?;
        let message = schema.decode(bytes).ok_or(RosError::UnreadableMessage)?;
        let observation = match self.kind {
            MessageKind::Path => {
                let points = message.get("poses").unwrap_or(&message["points"]).items();
                ExternalObservation::Path(
                    points.iter().filter_map(|point| Some(pose(&point["pose"])?.position)).collect(),
                )
            }
            MessageKind::Objects => {
                ExternalObservation::Objects(message["objects"].items().iter().filter_map(obstacle).collect())
            }
            _ => cloud(&message).ok_or(RosError::UnreadableCloud)?,
        };
        let [whole, nanoseconds] =
            message["header"]["stamp"].numbers(["sec", "nanosec"]).ok_or(RosError::UnreadableMessage)?;
        let frame = String::from_utf8_lossy(message["header"]["frame_id"].bytes()).into();
        Ok(Some(Incoming { seconds: (whole * 1e9 + nanoseconds) / 1e9, frame, observation }))
    }
}
