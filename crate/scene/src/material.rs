#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

/// The colours of what is not the map, as 0xRRGGBB.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub ground: u32,
    pub grid: u32,
    pub shadow: u32,
    pub horizon: u32,
    pub zenith: u32,
    pub accent: u32,
}

impl Theme {
    pub fn palette(self) -> Palette {
        match self {
            Self::Light => Palette {
                ground: 0xc9d6c0,
                grid: 0xbfccb6,
                shadow: 0xaebca7,
                horizon: 0xe6eeee,
                zenith: 0xb4d0ec,
                accent: 0x1f9bff,
            },
            Self::Dark => Palette {
                ground: 0x161b20,
                grid: 0x1f262d,
                shadow: 0x0f1317,
                horizon: 0x222b35,
                zenith: 0x0a0f18,
                accent: 0x38a9ff,
            },
        }
    }
}

macro_rules! materials {
    ($($name:ident $light:literal $dark:literal,)*) => {
        /// Where surfaces lie in one plane, earlier materials are drawn over later ones.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Material { $($name,)* }

        impl Material {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// As 0xRRGGBB.
            pub fn colour(self, theme: Theme) -> u32 {
                let (light, dark) = match self { $(Self::$name => ($light, $dark),)* };
                if theme == Theme::Light { light } else { dark }
            }
        }
    };
}

materials! {
    Asphalt     0x484d55 0x434a54,
    Transit     0x5f5568 0x554c62,
    Biking      0x9a6258 0x7d524d,
    Parking     0x566478 0x47566b,
    Restricted  0x756e5e 0x625c4f,
    Shoulder    0x666b72 0x525962,
    Paving      0xe6e3dc 0x868a90,
    Kerbstone   0xcfcdc7 0x74787e,
    Grass       0x93b57c 0x46624a,
    Border      0x8f9390 0x5d6468,
    Verge       0xaebba3 0x2f3a39,
    Concrete    0xd2d0ca 0x6b7076,
    White       0xf7f7f4 0xeceeef,
    Yellow      0xf5c63d 0xf0c23f,
    Orange      0xf28c28 0xf28c28,
    Red         0xe5392f 0xe5392f,
    Blue        0x3583e8 0x3583e8,
    Green       0x2fb862 0x2fb862,
    Violet      0x9a62d6 0x9a62d6,
    Black       0x1b1d21 0x15171a,
    Shade       0x2d3036 0x272b31,
    Steel       0x8b929b 0x8b929b,
    Glass       0x22303f 0x1c2835,
    CarPaint    0xff5a2b 0xff6535,
    Land        0xbccfae 0x222d29,
    Route       0x19d3a2 0x19d3a2,
    Direction   0xffffff 0xffffff,
    Successor   0x56c2ff 0x56c2ff,
    LaneChange  0xffa630 0xffa630,
    Highlight   0x000000 0x000000,
}

impl Material {
    /// From 0 to 11 for surfaces; the higher wins in one plane. Lines of rank 15 stay bold from afar.
    pub fn rank(self) -> u8 {
        if self == Self::Route { 15 } else { (Self::Concrete as u8).saturating_sub(self as u8) }
    }
}
