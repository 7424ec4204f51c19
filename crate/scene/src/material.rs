#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

/// A dimmed map takes this fraction of the ground's colour.
pub const DIMMING: f32 = 0.62;
/// What an author highlights takes this fraction of the highlight's colour.
pub const HIGHLIGHT_STRENGTH: f32 = 0.6;

/// The colours of everything but the map's materials, as 0xRRGGBB.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub ground: u32,
    pub grid: u32,
    pub shadow: u32,
    pub window: u32,
    pub horizon: u32,
    pub zenith: u32,
    pub accent: u32,
}

impl Theme {
    pub fn palette(self) -> Palette {
        match self {
            Self::Light => Palette {
                ground: Material::Ground.colour(self),
                grid: 0xbfccb6,
                shadow: 0x16242e,
                window: 0xa9bccb,
                horizon: 0xe6eeee,
                zenith: 0xb4d0ec,
                accent: 0x1f9bff,
            },
            Self::Dark => Palette {
                ground: Material::Ground.colour(self),
                grid: 0x1f262d,
                shadow: 0x000000,
                window: 0x2b3440,
                horizon: 0x222b35,
                zenith: 0x0a0f18,
                accent: 0x38a9ff,
            },
        }
    }
}

/// How the shader draws a material. The shader has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Plain,
    Grain,
    Slabs,
    Tufts,
    Joints,
    Windows,
    /// The surface shows the ground's grid.
    Grid,
    SeeThrough,
    /// The line stays a pixel wide from afar, and does not fade.
    Hairline,
    /// The line stays four pixels wide from afar, and does not fade.
    Bold,
    /// Each vertex has its own colour, which is stored in place of its chart.
    VertexColour,
    /// The surface emits light, so it is not shaded.
    Emissive,
}

macro_rules! materials {
    ($($name:ident $light:literal $dark:literal $pattern:ident,)*) => {
        /// Where surfaces lie in one plane, earlier materials are drawn over later ones.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Material { $($name,)* }

        impl Material {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// Returns the colour as 0xRRGGBB.
            pub fn colour(self, theme: Theme) -> u32 {
                let (light, dark) = match self { $(Self::$name => ($light, $dark),)* };
                if theme == Theme::Light { light } else { dark }
            }

            pub fn pattern(self) -> Pattern {
                match self { $(Self::$name => Pattern::$pattern,)* }
            }
        }
    };
}

materials! {
    Asphalt     0x484d55 0x434a54 Grain,
    Transit     0x5f5568 0x554c62 Grain,
    Biking      0x9a6258 0x7d524d Grain,
    Parking     0x566478 0x47566b Grain,
    Restricted  0x756e5e 0x625c4f Grain,
    Shoulder    0x666b72 0x525962 Grain,
    Ballast     0x9b958b 0x5b5852 Tufts,
    Paving      0xe6e3dc 0x868a90 Slabs,
    Kerbstone   0xcfcdc7 0x74787e Joints,
    Grass       0x93b57c 0x46624a Tufts,
    Border      0x8f9390 0x5d6468 Grain,
    Verge       0xaebba3 0x2f3a39 Tufts,
    Concrete    0xd2d0ca 0x6b7076 Plain,
    Roadworks   0x6a6048 0x605843 Grain,
    White       0xf7f7f4 0xeceeef Plain,
    Yellow      0xf5c63d 0xf0c23f Plain,
    Orange      0xf28c28 0xf28c28 Plain,
    Red         0xe5392f 0xe5392f Plain,
    Blue        0x3583e8 0x3583e8 Plain,
    Green       0x2fb862 0x2fb862 Plain,
    Violet      0x9a62d6 0x9a62d6 Plain,
    Black       0x1b1d21 0x15171a Plain,
    Shade       0x2d3036 0x272b31 Plain,
    Steel       0x8b929b 0x8b929b Plain,
    Zinc        0xc3c9d0 0x9ba3ad Plain,
    Board       0x2f5f9e 0x2f5f9e Plain,
    Timber      0x7d6650 0x574a3e Plain,
    Leaves      0x84b56e 0x3f6d50 Plain,
    Needles     0x5c9870 0x30594a Plain,
    Facade      0xf3efe7 0x4c5561 Windows,
    Roof        0xc3bfba 0x39404a Plain,
    Veil        0xa9b4c0 0x7d8996 SeeThrough,
    Glass       0x22303f 0x1c2835 Plain,
    CarPaint    0xff5a2b 0xff6535 Plain,
    Land        0xbccfae 0x222d29 Plain,
    Ground      0xc9d6c0 0x161b20 Grid,
    Slope       0xb5cba4 0x24322c Tufts,
    Route       0x19d3a2 0x19d3a2 Bold,
    Direction   0xffffff 0xffffff Plain,
    Successor   0x56c2ff 0x56c2ff Plain,
    LaneChange  0xffa630 0xffa630 Plain,
    Outline     0xff5fc8 0xff5fc8 Hairline,
    Centre      0x3ee0d0 0x3ee0d0 Hairline,
    Wire        0x9be564 0x9be564 Plain,
    Line        0x56b4e9 0x56b4e9 Hairline,
    Arc         0xe69f00 0xe69f00 Hairline,
    Spiral      0x00c08b 0x00c08b Hairline,
    Cubic       0xe08fc0 0xe08fc0 Hairline,
    Highlight   0x000000 0x000000 Plain,
    Imported    0x000000 0x000000 VertexColour,
    Silver      0xd7dbe0 0xb9bfc7 Plain,
    Navy        0x35588f 0x4169a8 Plain,
    Teal        0x2f8f8b 0x35a09b Plain,
    Wine        0x8e3b52 0xa3455f Plain,
    Sand        0xd9bd8a 0xc2a877 Plain,
    LitRed      0xff2a22 0xff2a22 Emissive,
    LitAmber    0xffb300 0xffb300 Emissive,
    LitGreen    0x14f078 0x14f078 Emissive,
    Step1       0x6a4fd0 0x6a4fd0 Bold,
    Step2       0x2f7fd6 0x2f7fd6 Bold,
    Step3       0x1fa8a0 0x1fa8a0 Bold,
    Step4       0x4ac16d 0x4ac16d Bold,
    Step5       0xa8db34 0xa8db34 Bold,
    Step6       0xfde725 0xfde725 Bold,
}

impl Material {
    /// These are the colours of a rising scale. The shader counts on from the first.
    pub const STEPS: [Self; 6] = [Self::Step1, Self::Step2, Self::Step3, Self::Step4, Self::Step5, Self::Step6];

    /// Where surfaces lie in one plane, the one with the higher rank is seen.
    pub fn rank(self) -> u8 {
        (Self::Concrete as u8).saturating_sub(self as u8)
    }
}
