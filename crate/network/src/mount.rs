//! How lights and signs are put up.

use glam::{DQuat, DVec2, DVec3};

use crate::{Face, Finish, Model, Paint, Part, Prop, SignCode};

/// A head gets this clearance where its file gives it no height, and so means the foot of its pole.
const USUAL_CLEARANCE: f64 = 2.2;
/// A head that is lower than these is taken to have no height.
const LOWEST_LIGHT: f64 = 1.0;
const LOWEST_SIGN: f64 = 0.15;
/// A higher head hangs over the road, where a pole cannot stand.
const HIGHEST_ON_POLE: f64 = 4.0;
const LAMP_SIZE: f64 = 0.32;
const LIGHT_DEPTH: f64 = 0.3;
/// What is thin has a shallow box, within which its model keeps its own thickness.
const THIN: f64 = 0.1;
const SIGN_SIZE: f64 = 0.7;
const POLE_THICKNESS: f64 = 0.08;
const LONGEST_CODE: usize = 20;

#[derive(Clone, Debug)]
pub enum Head {
    Light(&'static [Paint]),
    Sign(Face),
    /// This is a sign that we have no drawing of.
    Code(String),
}

impl Head {
    pub const THREE_LAMPS: Self = Self::Light(&[Paint::Red, Paint::Yellow, Paint::Green]);

    /// `meaning` is what was made of the code.
    pub fn of_sign(code: &str, meaning: Option<SignCode>) -> Self {
        meaning.and_then(Face::of).map_or_else(|| Self::Code(code.chars().take(LONGEST_CODE).collect()), Self::Sign)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Mount {
    /// This is the middle of the head's lower edge.
    pub position: DVec3,
    /// This is how far that is above the road.
    pub clearance: f64,
    /// The rotation turns +x to where the face looks.
    pub rotation: DQuat,
    /// These are the width and height, where the file gives them.
    pub size: [Option<f64>; 2],
    /// The depth is from face to back, where the file gives it.
    pub depth: Option<f64>,
}

impl Mount {
    fn size_of(&self, head: &Head) -> DVec2 {
        let usual = match head {
            Head::Light(lamps) => DVec2::new(1.0, lamps.len() as f64) * LAMP_SIZE,
            Head::Sign(Face::AmericanSpeed(_)) => DVec2::new(0.85, 1.1) * SIGN_SIZE,
            Head::Sign(_) => DVec2::splat(SIGN_SIZE),
            Head::Code(_) => DVec2::new(1.0, 0.6) * SIGN_SIZE,
        };
        match self.size {
            [Some(width), Some(height)] => DVec2::new(width, height),
            [Some(width), None] => usual * width / usual.x,
            [None, Some(height)] => usual * height / usual.y,
            [None, None] => usual,
        }
    }

    /// Raises a head that has no height to a usual one.
    pub fn raised(self, head: &Head) -> Self {
        let has_height = self.clearance >= if matches!(head, Head::Light(_)) { LOWEST_LIGHT } else { LOWEST_SIGN };
        let rise = if has_height { 0.0 } else { USUAL_CLEARANCE - self.clearance };
        Self { position: self.position + DVec3::Z * rise, clearance: self.clearance + rise, ..self }
    }

    /// Gives a head with its pole, for a format that says nothing of what holds it.
    pub fn head_on_pole(&self, head: &Head) -> Vec<Part> {
        self.head(head).into_iter().chain((self.clearance < HIGHEST_ON_POLE).then(|| self.pole(head))).collect()
    }

    /// The first part is the head itself.
    pub fn head(&self, head: &Head) -> Vec<Part> {
        let size = self.size_of(head);
        let housing = self.depth.filter(|depth| *depth > THIN / 2.0 && !matches!(head, Head::Light(_)));
        let prop = |model: Model, rise: f64, depth: f64, size: DVec2| {
            // A sign's face lies on the front of its housing.
            let front =
                if matches!(model, Model::Sign(_) | Model::Text(_)) { housing.unwrap_or(0.0) / 2.0 } else { 0.0 };
            let position = self.position + self.rotation * DVec3::new(front, 0.0, rise);
            let size = DVec3::new(depth, size.x, size.y);
            Part::Prop(Prop { model, position, rotation: self.rotation, size, clearance: self.clearance + rise })
        };
        let mut parts = match head {
            Head::Light(lamps) => vec![prop(
                Model::Light { lamps, is_horizontal: size.x > size.y },
                0.0,
                self.depth.unwrap_or(LIGHT_DEPTH),
                size,
            )],
            Head::Sign(face) => vec![prop(Model::Sign(face.clone()), 0.0, THIN, size)],
            Head::Code(code) => {
                let aspect = 0.75 * code.chars().count().max(1) as f64;
                let text = DVec2::new(aspect, 1.0) * (0.78 * size.x / aspect).min(0.5 * size.y);
                let text = prop(Model::Text(code.clone()), (size.y - text.y) / 2.0, THIN, text);
                vec![prop(Model::Sign(Face::Board), 0.0, THIN, size), text]
            }
        };
        // The housing fits behind a round or three-cornered face.
        parts.extend(housing.map(|depth| prop(Model::Box(Finish::Steel), 0.35 * size.y, depth, 0.3 * size)));
        parts
    }

    /// Tells where a pole would meet the head from behind.
    pub fn back(&self, head: &Head) -> DVec3 {
        self.position + self.rotation * DVec3::new(-POLE_THICKNESS / 2.0, 0.0, self.size_of(head).y / 2.0)
    }

    pub fn pole(&self, head: &Head) -> Part {
        let (top, ground) = (self.back(head), self.position.z - self.clearance);
        Part::Prop(Prop::pole(top.with_z(ground), (top.z - ground).max(POLE_THICKNESS), POLE_THICKNESS))
    }
}
