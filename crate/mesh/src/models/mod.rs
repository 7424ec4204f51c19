//! The built-in models. Each faces +x and stands on z = 0.

pub mod car;
mod lettering;
pub mod pedestrian;
mod road_paint;
mod roadside;
pub mod signs;
pub mod solids;

use glam::DVec3;
use roadlens_network::{Model, Prop};
use roadlens_scene::{Material, Pass};

use crate::{MeshPatch, materials};

/// This material has no bits set, so it takes the material of its instance.
pub const TINTED: Material = Material::Asphalt;

pub fn is_paint(model: &Model) -> bool {
    matches!(model, Model::Arrow(_) | Model::Lettering(_))
}

/// Returns a model's patches. There is at least one, and all are in one pass.
pub fn patches(model: &Model) -> Vec<MeshPatch> {
    let patches = match model {
        Model::Box(finish) => vec![solids::cuboid(materials::of_finish(*finish), DVec3::Z / 2.0, DVec3::ONE)],
        Model::Cylinder(finish) => vec![solids::cylinder(materials::of_finish(*finish), [DVec3::ZERO, DVec3::Z], 0.5)],
        Model::GuidePost => roadside::guide_post(),
        Model::Cone => roadside::cone(),
        Model::Marker => roadside::marker(),
        Model::Lamp => roadside::lamp(),
        Model::Tree => roadside::tree(),
        Model::Conifer => roadside::conifer(),
        Model::Bush => roadside::bush(),
        Model::Crown => roadside::crown(),
        Model::Gantry => roadside::gantry(),
        Model::Arch => roadside::arch(),
        Model::Light { lamps, is_horizontal } => signs::light(lamps, *is_horizontal),
        Model::Sign(face) => signs::sign(face),
        Model::Text(text) => vec![signs::text(text)],
        Model::Arrow(turns) => vec![road_paint::arrow(*turns)],
        Model::Lettering(text) => vec![road_paint::lettering(text)],
    };
    let pass = match model {
        _ if is_paint(model) => Pass::Decal,
        Model::Text(_) => Pass::Solid,
        _ => Pass::Caster,
    };
    patches.into_iter().map(|patch| patch.in_pass(pass)).collect()
}

/// Returns a model's patches at a prop's position, rotation and size.
pub fn placed(patches: &[MeshPatch], prop: &Prop) -> Vec<MeshPatch> {
    let place = |patch: &MeshPatch| {
        let points = patch.points.iter().map(|point| prop.place(*point)).collect();
        MeshPatch { points, ..patch.clone() }.standing_on(prop.position.z - prop.clearance).in_pass(patch.pass)
    };
    patches.iter().map(place).collect()
}
