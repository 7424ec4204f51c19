/// The kind of surface that a ray has hit. The numbers are in saved files, so none may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Nothing,
    Road,
    Marking,
    Pavement,
    Terrain,
    Building,
    Vegetation,
    Furniture,
    Signal,
    Vehicle,
    Pedestrian,
}

impl Class {
    /// Each class, in order, has its name and its colour in a class image.
    pub const LEGEND: [(&str, [u8; 3]); 11] = [
        ("nothing", [180, 208, 236]),
        ("road", [72, 77, 85]),
        ("marking", [255, 255, 255]),
        ("pavement", [204, 121, 167]),
        ("terrain", [190, 205, 150]),
        ("building", [150, 120, 90]),
        ("vegetation", [0, 158, 115]),
        ("furniture", [230, 159, 0]),
        ("signal", [240, 228, 66]),
        ("vehicle", [0, 114, 178]),
        ("pedestrian", [213, 94, 0]),
    ];

    /// Returns a nominal value on a lidar's usual scale, where diffuse surfaces reach 100 and retroreflectors 255.
    pub(crate) fn reflectivity(self) -> u8 {
        match self {
            Self::Nothing => 0,
            Self::Road => 10,
            Self::Marking => 150,
            Self::Signal => 250,
            _ => 40,
        }
    }
}
