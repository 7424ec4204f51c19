//! One step of the ego as ROS 2 messages.

use roadlens_sensor::{CameraOptions, LidarOptions, SensorInput, Sensors};

use crate::{FrameChange, Message, Motion, RosError};

/// The data that is published for a step, other than the car's position.
#[derive(Clone, Copy)]
pub struct Telemetry<'a> {
    pub speed: f64,
    pub yaw_rate: f64,
    /// The lidar's options are paired with whether a scan is due.
    pub lidar: Option<(&'a LidarOptions, bool)>,
    /// The camera's options are paired with a JPEG file, if one is due.
    pub camera: Option<(&'a CameraOptions, Option<&'a [u8]>)>,
}

impl Telemetry<'_> {
    /// `change` leads from the map's frame to ROS's `map` frame.
    pub fn messages(
        self,
        sensors: &mut Sensors,
        input: SensorInput,
        change: &FrameChange,
    ) -> Result<Vec<Message>, RosError> {
        let (Telemetry { speed, yaw_rate, lidar, camera }, time) = (self, input.time);
        let placement = change.placement(input.car).ok_or(RosError::OutsideFrame)?;
        let motion = Motion { time, placement, speed, yaw_rate };
        let mounts =
            (lidar.map(|(lidar, _)| lidar.mount.placement()), camera.map(|(camera, _)| camera.mount.placement()));
        let mut messages =
            vec![Message::clock(time), Message::transforms(motion, mounts.0, mounts.1), Message::odometry(motion)];
        if let Some((lidar, true)) = lidar {
            messages.push(Message::cloud(time, &sensors.scan(input, lidar)?.points));
        }
        if let Some((camera, Some(jpeg))) = camera {
            messages.extend([Message::camera_info(time, &camera.checked()?), Message::image(time, jpeg)]);
        }
        Ok(messages)
    }
}
