//! The topics, and the schemas of their types.

const SEPARATOR_LENGTH: usize = 80;

/// Fields are separated by commas.
const TYPES: &[(&str, &str)] = &[
    ("builtin_interfaces/Time", "int32 sec,uint32 nanosec"),
    ("std_msgs/Header", "builtin_interfaces/Time stamp,string frame_id"),
    ("geometry_msgs/Point", "float64 x,float64 y,float64 z"),
    ("geometry_msgs/Vector3", "float64 x,float64 y,float64 z"),
    ("geometry_msgs/Quaternion", "float64 x,float64 y,float64 z,float64 w"),
    ("geometry_msgs/Pose", "geometry_msgs/Point position,geometry_msgs/Quaternion orientation"),
    ("geometry_msgs/PoseWithCovariance", "geometry_msgs/Pose pose,float64[36] covariance"),
    ("geometry_msgs/Twist", "geometry_msgs/Vector3 linear,geometry_msgs/Vector3 angular"),
    ("geometry_msgs/TwistWithCovariance", "geometry_msgs/Twist twist,float64[36] covariance"),
    ("geometry_msgs/Transform", "geometry_msgs/Vector3 translation,geometry_msgs/Quaternion rotation"),
    (
        "geometry_msgs/TransformStamped",
        "std_msgs/Header header,string child_frame_id,geometry_msgs/Transform transform",
    ),
    ("rosgraph_msgs/Clock", "builtin_interfaces/Time clock"),
    ("tf2_msgs/TFMessage", "geometry_msgs/TransformStamped[] transforms"),
    (
        "nav_msgs/Odometry",
        "std_msgs/Header header,string child_frame_id,geometry_msgs/PoseWithCovariance pose,\
         geometry_msgs/TwistWithCovariance twist",
    ),
    ("sensor_msgs/PointField", "string name,uint32 offset,uint8 datatype,uint32 count"),
    (
        "sensor_msgs/PointCloud2",
        "std_msgs/Header header,uint32 height,uint32 width,sensor_msgs/PointField[] fields,bool is_bigendian,\
         uint32 point_step,uint32 row_step,uint8[] data,bool is_dense",
    ),
    ("sensor_msgs/CompressedImage", "std_msgs/Header header,string format,uint8[] data"),
    ("sensor_msgs/RegionOfInterest", "uint32 x_offset,uint32 y_offset,uint32 height,uint32 width,bool do_rectify"),
    (
        "sensor_msgs/CameraInfo",
        "std_msgs/Header header,uint32 height,uint32 width,string distortion_model,float64[] d,float64[9] k,\
         float64[9] r,float64[12] p,uint32 binning_x,uint32 binning_y,sensor_msgs/RegionOfInterest roi",
    ),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Clock,
    Transforms,
    Odometry,
    Lidar,
    Image,
    CameraInfo,
}

fn fields(kind: &str) -> impl Iterator<Item = &'static str> {
    TYPES.iter().filter(move |(name, _)| *name == kind).flat_map(|(_, fields)| fields.split(','))
}

impl Topic {
    fn name_and_type(self) -> [&'static str; 2] {
        match self {
            Self::Clock => ["/clock", "rosgraph_msgs/Clock"],
            Self::Transforms => ["/tf", "tf2_msgs/TFMessage"],
            Self::Odometry => ["/roadlens/odometry", "nav_msgs/Odometry"],
            Self::Lidar => ["/roadlens/lidar/points", "sensor_msgs/PointCloud2"],
            Self::Image => ["/roadlens/camera/image/compressed", "sensor_msgs/CompressedImage"],
            Self::CameraInfo => ["/roadlens/camera/camera_info", "sensor_msgs/CameraInfo"],
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let all = [Self::Clock, Self::Transforms, Self::Odometry, Self::Lidar, Self::Image, Self::CameraInfo];
        all.into_iter().find(|topic| topic.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.name_and_type()[0]
    }

    pub fn type_name(self) -> String {
        self.name_and_type()[1].replace('/', "/msg/")
    }

    /// Returns the schema in the `ros2msg` encoding: the type's own fields, and then each type that those need.
    pub fn schema(self) -> String {
        let (mut kinds, mut parts) = (vec![self.name_and_type()[1]], Vec::new());
        while let Some(&kind) = kinds.get(parts.len()) {
            for needed in
                fields(kind).filter_map(|field| field.split([' ', '[']).next()).filter(|kind| kind.contains('/'))
            {
                kinds.extend((!kinds.contains(&needed)).then_some(needed));
            }
            let title = if parts.is_empty() {
                String::new()
            } else {
                format!("{}\nMSG: {kind}\n", "=".repeat(SEPARATOR_LENGTH))
            };
            parts.push(title + &fields(kind).flat_map(|field| [field, "\n"]).collect::<String>());
        }
        parts.concat()
    }
}
