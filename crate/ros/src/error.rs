use roadlens_sensor::SensorError;

/// Each message is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum RosError {
    #[error("the car is outside ROS's map frame")]
    OutsideFrame,
    #[error("its position is not a usable number")]
    UnusablePosition,
    #[error("its data is cut short, or x, y and z are not floats")]
    UnreadableCloud,
    #[error("it is cut short, or not in CDR")]
    UnreadableMessage,
    #[error("its schema cannot be read ({0})")]
    UnreadableSchema(mcapdecode_ros2_common::Ros2Error),
    #[error(transparent)]
    Sensor(#[from] SensorError),
}
