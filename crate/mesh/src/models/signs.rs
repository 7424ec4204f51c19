//! The heads of lights and the faces of signs, each within the unit box.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_8, TAU};

use glam::{DVec2, DVec3, dvec2, dvec3};
use roadlens_network::{Face, Inscription, Paint};
use roadlens_scene::Material;

use super::{
    lettering::{quads, written},
    solids::{cuboid, loft},
};
use crate::{MeshPatch, Owner, materials};

/// Each coat of a face stands this far out from the one under it.
const COAT: f64 = 0.06;

/// Converts a point on a sign's face, as seen from the front and about its middle, into the model's frame.
fn upright(point: DVec2, depth: f64) -> DVec3 {
    dvec3(depth, point.x, point.y + 0.5)
}

fn regular(corners: usize, first: f64, radius: f64) -> Vec<DVec2> {
    (0..corners).map(|corner| DVec2::from_angle(first + TAU * corner as f64 / corners as f64) * radius).collect()
}

fn disc(radius: f64) -> Vec<DVec2> {
    regular(20, 0.0, radius)
}

fn oblong(half: DVec2) -> Vec<DVec2> {
    vec![-half, dvec2(half.x, -half.y), half, dvec2(-half.x, half.y)]
}

/// A plate with coats of paint.
struct Plate(Vec<MeshPatch>);

impl Plate {
    fn new(material: Material, outline: &[DVec2]) -> Self {
        let mut back = MeshPatch::new(Owner::Scenery, Material::Steel);
        back.add_face(&outline.iter().map(|point| upright(*point, COAT)).collect::<Vec<_>>());
        Self(vec![back]).coat(material, outline)
    }

    fn shapes<'a>(mut self, material: Material, shapes: impl IntoIterator<Item = &'a [DVec2]>) -> Self {
        let (mut patch, depth) = (MeshPatch::new(Owner::Scenery, material), COAT * (self.0.len() + 1) as f64);
        for shape in shapes {
            patch.add_face(&shape.iter().map(|point| upright(*point, depth)).collect::<Vec<_>>());
        }
        self.0.push(patch);
        self
    }

    fn coat(self, material: Material, outline: &[DVec2]) -> Self {
        self.shapes(material, [outline])
    }

    /// `rise` is the height of the text's middle.
    fn write(self, material: Material, text: &str, size: DVec2, rise: f64) -> Self {
        let quads: Vec<_> =
            written(text).into_iter().map(|quad| quad.map(|point| point * size + DVec2::Y * rise)).collect();
        self.shapes(material, quads.iter().map(|quad| &quad[..]))
    }

    fn number(self, material: Material, number: u16, rise: f64) -> Self {
        let text = number.to_string();
        self.write(material, &text, dvec2([0.2, 0.48, 0.6][text.len().min(3) - 1], 0.36), rise)
    }
}

pub fn sign(face: &Face) -> Vec<MeshPatch> {
    use Material::{Black, Red, White};
    let plate = match face {
        Face::Stop { is_chinese } => {
            let octagon = |size: f64| regular(8, FRAC_PI_8, size / FRAC_PI_8.cos());
            let plate = Plate::new(White, &octagon(0.5)).coat(Red, &octagon(0.465));
            if *is_chinese {
                plate.write(White, "停", DVec2::splat(0.56), 0.0)
            } else {
                plate.write(White, "STOP", dvec2(0.76, 0.3), 0.0)
            }
        }
        Face::GiveWay(inscription) => {
            let triangle = |size: f64| {
                [dvec2(-0.5, 1.0 / 3.0), dvec2(0.0, -2.0 / 3.0), dvec2(0.5, 1.0 / 3.0)]
                    .map(|corner| corner * size + DVec2::Y / 6.0)
            };
            let plate = Plate::new(Red, &triangle(1.0)).coat(White, &triangle(0.66));
            match inscription {
                Inscription::None => plate,
                Inscription::English => plate.write(Red, "YIELD", dvec2(0.42, 0.12), 0.27),
                Inscription::Chinese => plate.write(Black, "让", DVec2::splat(0.26), 0.21),
            }
        }
        Face::Speed(speed) => Plate::new(Red, &disc(0.5)).coat(White, &disc(0.385)).number(Black, *speed, 0.0),
        Face::EndOfSpeed(speed) => {
            let plate = Plate::new(Black, &disc(0.5)).coat(White, &disc(0.475));
            let plate = if let Some(speed) = speed { plate.number(Material::Steel, *speed, 0.0) } else { plate };
            let slash = |shift: f64| {
                quads(&[dvec2(shift - 0.32, -shift - 0.32), dvec2(shift + 0.32, 0.32 - shift)], DVec2::splat(0.03))
                    .collect::<Vec<_>>()
            };
            plate.shapes(Black, [-0.05, 0.0, 0.05].map(slash).concat().iter().map(|quad| &quad[..]))
        }
        Face::AmericanSpeed(speed) => Plate::new(Black, &oblong(DVec2::splat(0.5)))
            .coat(White, &oblong(dvec2(0.47, 0.475)))
            .write(Black, "SPEED", dvec2(0.74, 0.13), 0.34)
            .write(Black, "LIMIT", dvec2(0.68, 0.13), 0.15)
            .number(Black, *speed, -0.19),
        Face::Priority => {
            Plate::new(White, &regular(4, FRAC_PI_2, 0.5)).coat(Material::Yellow, &regular(4, FRAC_PI_2, 0.33))
        }
        Face::NoEntry => Plate::new(Red, &disc(0.5)).coat(White, &oblong(dvec2(0.38, 0.09))),
        Face::Board => Plate::new(Material::Board, &oblong(DVec2::splat(0.5))),
    };
    plate.0
}

/// Returns text that stands in front of a board.
pub fn text(text: &str) -> MeshPatch {
    let mut patch = MeshPatch::new(Owner::Scenery, Material::White);
    written(text).into_iter().for_each(|quad| patch.add_face(&quad.map(|point| upright(point, 3.0 * COAT))));
    patch
}

pub fn light(lamps: &[Paint], is_horizontal: bool) -> Vec<MeshPatch> {
    let lamp = |(index, paint): (usize, &Paint)| {
        let [centre, size] = lamp_box(index, lamps.len(), is_horizontal);
        let ring = |depth: f64| {
            regular(12, 0.0, 0.5).into_iter().map(|point| centre + dvec3(depth, point.x, point.y) * size).collect()
        };
        loft(materials::of_paint(*paint), &[ring(-0.5), ring(0.5)])
    };
    [cuboid(Material::Black, dvec3(-0.05, 0.0, 0.5), dvec3(0.9, 1.0, 1.0))]
        .into_iter()
        .chain(lamps.iter().enumerate().map(lamp))
        .collect()
}

/// Returns the middle and the size of one of a light's lamps.
pub fn lamp_box(index: usize, count: usize, is_horizontal: bool) -> [DVec3; 2] {
    let (place, fraction) = ((index as f64 + 0.5) / count as f64 - 0.5, 1.0 / count as f64);
    let (centre, size) = if is_horizontal {
        (DVec2::X * place, dvec2(fraction, 1.0))
    } else {
        (DVec2::Y * -place, dvec2(1.0, fraction))
    };
    [upright(centre, 0.425), dvec3(0.15, 0.72 * size.x, 0.72 * size.y)]
}
