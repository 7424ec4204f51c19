//! The fields of ASAM OSI's messages that describe moving objects, under the numbers that the standard gives them.

use prost::Message;

#[derive(Clone, Message)]
pub struct Timestamp {
    #[prost(int64, tag = "1")]
    pub seconds: i64,
    #[prost(uint32, tag = "2")]
    pub nanos: u32,
}

/// A vector, a size and an orientation each have three numbers.
#[derive(Clone, Copy, Message)]
pub struct Triple {
    #[prost(double, tag = "1")]
    pub first: f64,
    #[prost(double, tag = "2")]
    pub second: f64,
    #[prost(double, tag = "3")]
    pub third: f64,
}

/// An identifier has its value in the first field, and a vehicle's classification its type.
#[derive(Clone, Copy, Message)]
pub struct Number {
    #[prost(uint64, tag = "1")]
    pub value: u64,
}

#[derive(Clone, Message)]
pub struct Base {
    #[prost(message, optional, tag = "1")]
    pub size: Option<Triple>,
    #[prost(message, optional, tag = "2")]
    pub position: Option<Triple>,
    /// The angles are roll, pitch and yaw.
    #[prost(message, optional, tag = "3")]
    pub orientation: Option<Triple>,
    #[prost(message, optional, tag = "4")]
    pub velocity: Option<Triple>,
}

#[derive(Clone, Message)]
pub struct MovingObject {
    #[prost(message, optional, tag = "1")]
    pub id: Option<Number>,
    #[prost(message, optional, tag = "2")]
    pub base: Option<Base>,
    #[prost(uint64, tag = "3")]
    pub kind: u64,
    #[prost(message, optional, tag = "6")]
    pub vehicle_kind: Option<Number>,
}

#[derive(Clone, Message)]
pub struct GroundTruth {
    #[prost(message, optional, tag = "2")]
    pub timestamp: Option<Timestamp>,
    #[prost(message, repeated, tag = "5")]
    pub objects: Vec<MovingObject>,
}

#[derive(Clone, Message)]
pub struct SensorView {
    #[prost(message, optional, tag = "2")]
    pub timestamp: Option<Timestamp>,
    #[prost(message, optional, tag = "7")]
    pub ground_truth: Option<GroundTruth>,
}

#[derive(Clone, Message)]
pub struct SensorData {
    #[prost(message, repeated, tag = "8")]
    pub views: Vec<SensorView>,
}

#[derive(Clone, Message)]
pub struct TrafficUpdate {
    #[prost(message, optional, tag = "2")]
    pub timestamp: Option<Timestamp>,
    #[prost(message, repeated, tag = "3")]
    pub objects: Vec<MovingObject>,
}

/// omega-prime stores a recording's map in this message.
#[derive(Clone, Message)]
pub struct OpenDriveMap {
    #[prost(bytes = "vec", tag = "2")]
    pub text: Vec<u8>,
}
