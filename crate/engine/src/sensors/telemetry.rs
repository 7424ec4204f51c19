//! One step of the ego as ROS 2 messages.

use roadlens_ros::{Message, Motion};

use super::{CameraOptions, LidarOptions, Moment, Sensors};

/// What is told of a step, beside where the car is.
#[derive(Clone, Copy)]
pub struct Telemetry<'a> {
    pub speed: f64,
    pub yaw_rate: f64,
    /// With whether a scan is due.
    pub lidar: Option<(&'a LidarOptions, bool)>,
    /// With a JPEG file, where one is due.
    pub camera: Option<(&'a CameraOptions, Option<&'a [u8]>)>,
}

impl Sensors {
    pub fn messages(&mut self, moment: Moment, telemetry: Telemetry) -> Result<Vec<Message>, String> {
        let (Telemetry { speed, yaw_rate, lidar, camera }, time) = (telemetry, moment.time);
        let placement = moment.map.map_to_ros().placement(moment.car).ok_or("the car is outside ROS's map frame")?;
        let motion = Motion { time, placement, speed, yaw_rate };
        let mounts =
            (lidar.map(|(lidar, _)| lidar.mount.placement()), camera.map(|(camera, _)| camera.mount.placement()));
        let mut messages =
            vec![Message::clock(time), Message::transforms(motion, mounts.0, mounts.1), Message::odometry(motion)];
        if let Some((lidar, true)) = lidar {
            messages.push(Message::cloud(time, &self.scan(moment, lidar)?.points));
        }
        if let Some((camera, Some(jpeg))) = camera {
            messages.extend([Message::camera_info(time, &camera.checked()?), Message::image(time, jpeg)]);
        }
        Ok(messages)
    }
}
