//! Builds the visible parts of a signal: a head and its support, or paint on the road.

use std::f64::consts::PI;

use glam::{DQuat, DVec3, EulerRot};
use roadlens_network::{
    ControlKind, End, Face, Fill, Finish, Head, LaneId, LaneKind, Model, Mount, Node, Paint, Part, Prop, SignCode,
    Stroke,
};

use super::{kind::Words, paint::SHORT_DASHES};
use crate::{
    lower::ground::Ground,
    model::{Instruction, Sign, Signal, SignalBody},
};

/// A head that is higher above a lane for cars hangs from an arm.
const HEADROOM: f64 = 3.5;
const MIN_SIZE: f64 = 0.1;
const MAX_SIZE: f64 = 30.0;
/// A pole or gantry of the file's own that stands this close in s holds the heads there.
const OWN_SUPPORT: f64 = 2.0;

impl Sign {
    fn instructions(&self) -> &[Instruction] {
        self.semantics.as_ref().map_or(&[], |semantics| &semantics.instructions)
    }

    pub fn head(&self) -> Head {
        match (self.code().as_str(), self.subtype.as_str()) {
            ("1000009", "10") => Head::Light(&[Paint::Red, Paint::Yellow]),
            ("1000009", "20") | ("1000010", _) => Head::Light(&[Paint::Yellow, Paint::Green]),
            ("1000002" | "1000007" | "1000009" | "1000013", _) => Head::Light(&[Paint::Red, Paint::Green]),
            ("1000008", _) => Head::Light(&[Paint::Yellow]),
            ("1000012", _) => Head::Light(&[Paint::Green]),
            ("1000020", _) => Head::Light(&[Paint::Red]),
            ("staticBoard" | "multiBoard", _) => Head::Sign(Face::Board),
            _ if self.light_users().is_some() => Head::THREE_LAMPS,
            _ if self
                .instructions()
                .iter()
                .any(|instruction| matches!(instruction, Instruction::Control(ControlKind::Light, _))) =>
            {
                Head::THREE_LAMPS
            }
            _ => {
                let shown = |code| self.posted_speed(code).map(|speed| speed.number.round().min(999.0) as u16);
                Head::of_sign(&self.full_code(), self.known_code().map(|code| SignCode { number: shown(code), ..code }))
            }
        }
    }

    /// Returns whether the sign's stop line is dashed, or `None` if the sign is not a stop line.
    fn stop_line(&self) -> Option<bool> {
        let stated = |instruction: &Instruction| {
            if let Instruction::StopLine { is_dashed } = instruction { Some(*is_dashed) } else { None }
        };
        self.instructions()
            .iter()
            .find_map(stated)
            .or(["294", "341"].iter().position(|code| self.type_name == *code).map(|at| at == 1))
    }

    fn mount(&self, position: DVec3, clearance: f64, rotation: DQuat) -> Mount {
        Mount {
            position,
            clearance,
            rotation,
            size: self.size.map(|size| size.map(|size| size.clamp(MIN_SIZE, MAX_SIZE))),
            depth: self.length.map(|length| length.min(MAX_SIZE)),
        }
    }
}

/// The position and orientation of a signal.
pub struct Placement<'a> {
    /// This is its road with its s and t there, or `None` if it is placed by x and y.
    pub road: Option<(Ground<'a>, f64, f64)>,
    pub position: DVec3,
    pub clearance: f64,
    /// The order is heading, pitch, roll. The face looks against that heading.
    pub turn: DVec3,
}

impl<'a> Placement<'a> {
    pub fn on(ground: Ground<'a>, signal: &Signal, DVec3 { x: s, y: t, z }: DVec3, turn: DVec3) -> Self {
        let s = s.clamp(0.0, ground.length);
        let travel = ground.heading(s) + if signal.governs_from == Some(End::End) { PI } else { 0.0 };
        let position = ground.above(DVec3::new(s, t, z));
        Self {
            road: Some((ground, s, t)),
            position,
            clearance: position.z - ground.point(s, t).z,
            turn: turn + DVec3::X * travel,
        }
    }

    /// Returns the paint for a German marking code. `lanes` are those that it governs there, from right to left.
    pub fn paint(&self, sign: &Sign, lanes: &[LaneId]) -> Option<Part> {
        let (ground, s, t) = self.road?;
        // Some writers leave a line at t=0, and say by its validity where it lies.
        let span = ground.span(s, lanes);
        let width = sign.size[0].filter(|_| lanes.is_empty() || (span[0] < t && t < span[1]));
        let [right, left] = width.map_or(span, |width| [t - width / 2.0, t + width / 2.0]);
        // The line's ends stop just short, so that they do not climb a kerb.
        let fractions = [1e-4, 0.25, 0.5, 0.75, 1.0 - 1e-4];
        let line =
            |s: f64| fractions.into_iter().map(move |fraction| ground.surface(s, right + (left - right) * fraction));
        let length = sign.length.map(|length| length.min(MAX_SIZE));
        if let Some(is_dashed) = sign.stop_line() {
            let stroke = Stroke::solid(length.unwrap_or(Stroke::STOP_LINE_WIDTH), Paint::White);
            let stroke = Stroke { pattern: SHORT_DASHES.filter(|_| is_dashed), ..stroke };
            return Some(Part::Line { points: line(s).collect(), stroke });
        }
        let words = Words::new(&sign.name);
        Some(match sign.code().as_str() {
            "293" | "1000003" => {
                let half = length.or(sign.value).unwrap_or(4.0).min(MAX_SIZE) / 2.0;
                Part::Area { ring: line(s + half).chain(line(s - half).rev()).collect(), fill: Fill::Zebra }
            }
            "297" if words.have(&["arrow"]) => {
                let (rotation, size) =
                    (ground.lying(DVec3::new(s, t, 0.0), self.turn.x), DVec3::new(length.unwrap_or(4.5), 1.0, 0.1));
                Part::Prop(Prop {
                    model: Model::Arrow(words.turns()),
                    position: ground.surface(s, t),
                    rotation,
                    size,
                    clearance: 0.0,
                })
            }
            _ => return None,
        })
    }

    pub fn parts(&self, body: &SignalBody, supports: &[f64]) -> Vec<Part> {
        let (head, DVec3 { x: heading, y: pitch, z: roll }) = (body.sign.head(), self.turn);
        let rotation = DQuat::from_euler(EulerRot::ZYX, heading, pitch, roll) * DQuat::from_rotation_z(PI);
        let mount = body.sign.mount(self.position, self.clearance, rotation).raised(&head);
        let mut parts = mount.head(&head);
        for (sign, [v, z]) in &body.on_board {
            // v runs to the left for the driver.
            let position = mount.position + rotation * DVec3::new(0.02, -v, *z);
            parts.extend(sign.mount(position, mount.clearance + z, rotation).head(&sign.head()));
        }
        parts.extend(self.support(&mount, &head, supports));
        parts
    }

    /// `supports` has the s of the road's own poles and gantries, in order.
    fn support(&self, mount: &Mount, head: &Head, supports: &[f64]) -> Option<Part> {
        let is_high = mount.clearance > HEADROOM;
        let Some((ground, s, t)) = self.road else { return (!is_high).then(|| mount.pole(head)) };
        let lane =
            ground.lane(s, t).map(|(lane, _)| &ground.network[lane]).filter(|lane| lane.kind == LaneKind::Driving);
        let Some(lane) = lane.filter(|_| is_high) else { return Some(mount.pole(head)) };
        let is_held = supports
            .get(supports.partition_point(|other| *other < s - OWN_SUPPORT))
            .is_some_and(|other| *other <= s + OWN_SUPPORT);
        // The edge of a junction's road is in the middle of the junction.
        if is_held || lane.junction.is_some() {
            return None;
        }
        let roadway: Vec<_> =
            ground.lanes(s).into_iter().filter(|lane| ground.network[*lane].kind <= LaneKind::Shoulder).collect();
        let [right, left] = ground.span(s, &roadway);
        let (foot, top) =
            (ground.point(s, if t - right < left - t { right - 0.6 } else { left + 0.6 }), mount.back(head));
        let behind = top - mount.position.with_z(top.z);
        let node = |position: DVec3, width| Node { position, width, height: 0.0, clearance: position.z - foot.z };
        let elbow = foot.with_z(top.z) + behind * 2.0;
        Some(Part::Tube {
            nodes: vec![node(elbow.with_z(foot.z), 0.2), node(elbow, 0.14), node(top + behind, 0.1)],
            finish: Finish::Steel,
        })
    }
}
