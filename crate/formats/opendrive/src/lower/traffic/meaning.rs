//! Interprets one sign, by its semantics or else by its code.

use roadlens_network::{
    ControlKind, KILOMETRES_PER_HOUR, MILES_PER_HOUR, Participant, Participants, SignCode, SignKind, SignStyle,
};

use crate::model::{Instruction, Regulations, Semantics, Sign, Supplement};

/// The German catalogue of this year numbers its speed signs by their speed.
const NEW_GERMAN_CATALOGUE: f64 = 2017.0;

/// The speed on a sign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PostedSpeed {
    pub number: f64,
    /// This is the size of the unit in m/s.
    pub unit: f64,
    /// This names what had to be assumed.
    pub assumption: Option<&'static str>,
}

impl Sign {
    /// The standard writes its own codes as 1.000.001, and files as 1000001.
    pub fn code(&self) -> String {
        if self.type_name.starts_with("1.000") || self.type_name.starts_with("1,000") {
            self.type_name.replace(['.', ','], "")
        } else {
            self.type_name.clone()
        }
    }

    pub fn full_code(&self) -> String {
        let stated = [self.code(), self.subtype.clone()]
            .map(|part| Some(part).filter(|part| !["", "-1", "none"].contains(&part.as_str())));
        match stated {
            [Some(code), Some(subtype)] => format!("{code}-{subtype}"),
            [Some(code), None] => code,
            [None, _] => self.name.clone(),
        }
    }

    fn is_from(&self, countries: &[&str]) -> bool {
        countries.iter().any(|country| self.country.eq_ignore_ascii_case(country))
    }

    /// Writers without a catalogue of their own use Germany's.
    fn may_be_german(&self) -> bool {
        self.is_from(&["", "DE", "DEU", "Germany", "OpenDRIVE"])
    }

    /// Where its code is not one that we know, its name may still say that it is a speed limit.
    pub fn known_code(&self) -> Option<SignCode> {
        let is_speed = |code: &SignCode| matches!(code.kind, SignKind::Speed(_) | SignKind::EndOfSpeed(_));
        let by_name =
            SignCode::read(&self.name).filter(|_| self.name.starts_with(char::is_alphabetic)).filter(is_speed);
        let Some(mut code) = SignCode::read(&self.full_code()) else { return by_name };
        let is_used_abroad = match code.kind {
            SignKind::Speed(_) | SignKind::EndOfSpeed(_) => !self.type_name.starts_with('3'),
            SignKind::Prohibition(_) | SignKind::PriorityAtNextJunction | SignKind::PriorityToTheRight => false,
            _ => true,
        };
        if self.subtype == "60" && self.revision.is_some_and(|year| year < NEW_GERMAN_CATALOGUE) {
            code.number = Some(100);
        }
        code.number = code.number.or(by_name.and_then(|named| named.number));
        (code.style != SignStyle::European || is_used_abroad || self.may_be_german()).then_some(code)
    }

    pub fn posted_speed(&self, code: SignCode) -> Option<PostedSpeed> {
        let is_in_miles = code.style == SignStyle::American || self.is_from(&["US", "USA", "GB", "GBR", "UK"]);
        let usual = if is_in_miles { MILES_PER_HOUR } else { KILOMETRES_PER_HOUR };
        let posted = |number, unit, assumption| Some(PostedSpeed { number, unit, assumption });
        let unit = self.unit.to_ascii_lowercase();
        // No sign shows under 5, but some catalogues count tens.
        let is_index = |value: &f64| unit.is_empty() && code.number.is_some_and(|own| f64::from(own) == 10.0 * value);
        let Some(value) = self.value.filter(|value| !is_index(value)) else {
            let is_named_only = self.country.is_empty() && self.full_code() == self.name;
            return posted(code.number?.into(), usual, is_named_only.then_some("it has no unit and no country"));
        };
        let is_whole = |number: f64| (number - number.round()).abs() < 0.02;
        let in_unit = [usual, KILOMETRES_PER_HOUR, MILES_PER_HOUR].into_iter().find(|unit| is_whole(value / unit));
        match (unit.as_str(), in_unit) {
            ("m/s", _) => posted(value / in_unit.unwrap_or(usual), in_unit.unwrap_or(usual), None),
            ("mph", _) => posted(value, MILES_PER_HOUR, None),
            // A sign shows a whole number, so one that is whole only as m/s was written in m/s.
            (stated, Some(unit)) if !is_whole(value) => {
                posted((value / unit).round(), unit, (!stated.is_empty()).then_some("its value is evidently in m/s"))
            }
            ("km/h", _) => posted(value, KILOMETRES_PER_HOUR, None),
            _ => posted(value, usual, None),
        }
    }

    /// Returns whom a light is for, if it has one of the standard's own codes.
    pub fn light_users(&self) -> Option<Participants> {
        use Participant::*;
        match self.code().as_str() {
            "1000001" | "1000009" | "1000010" | "1000011" => Some(Participants::VEHICLES),
            "1000002" => Some(Pedestrian.into()),
            "1000007" => Some(Participants::of(&[Pedestrian, Bicycle])),
            "1000013" => Some(Bicycle.into()),
            // A single lamp only warns, or adds an arrow to another light.
            "1000008" | "1000012" | "1000020" => None,
            code => {
                let words = format!("{code} {}", self.name).to_ascii_lowercase();
                let has = |any: [&str; 2]| any.iter().any(|word| words.contains(word));
                let who = if has(["pedestrian", "walk"]) { Pedestrian.into() } else { Participants::VEHICLES };
                (self.is_dynamic && has(["light", "signal_3"])).then_some(who)
            }
        }
    }

    /// Interprets a supplementary plate by the German catalogue.
    fn plate(&self) -> Option<Supplement> {
        use Participant::*;
        let code = self.full_code();
        let (group, number) = code.split_once('-').unwrap_or((&code, ""));
        Some(match (group, number) {
            _ if !self.may_be_german() => return None,
            ("1048", "12" | "13" | "14" | "15") | ("1010", "51" | "60") | ("1053", "33" | "37") => {
                Supplement::Only(Truck.into())
            }
            ("1049", "13") => Supplement::Only(Participants::of(&[Truck, Bus])),
            ("1048", "16") | ("1010", "57") => Supplement::Only(Bus.into()),
            ("1048", "10") | ("1010", "58") => Supplement::Only(Participants::CARS.with(Taxi)),
            ("1046", "12") | ("1010", "62") => Supplement::Only(Motorcycle.into()),
            ("1022", "10") => Supplement::Except(Bicycle.into()),
            ("1024", "10") => Supplement::Except(Participants::CARS.with(Taxi)),
            ("1024", "14") | ("1026", "32") => Supplement::Except(Bus.into()),
            ("1026", "30") => Supplement::Except(Taxi.into()),
            ("1001", _) => Supplement::For(self.value? * if self.unit == "km" { 1000.0 } else { 1.0 }),
            ("1004" | "1005", _) => Supplement::After(None),
            // Residents and their visitors are let in, so the lane is not closed to cars.
            ("1020", _) => Supplement::Except(Participants::ALL),
            ("1040" | "1042" | "1048" | "1049", _) | ("1052", "36") | ("1053", "35") => Supplement::Conditional,
            _ => return None,
        })
    }

    fn instruction_by_code(&self) -> Option<Instruction> {
        let control = |control_kind| Instruction::Control(control_kind, Participants::VEHICLES);
        if let Some(who) = self.light_users() {
            return Some(Instruction::Control(ControlKind::Light, who));
        }
        let code = self.known_code()?;
        Some(match code.kind {
            SignKind::Stop => control(ControlKind::Stop),
            SignKind::GiveWay => control(ControlKind::GiveWay),
            SignKind::Speed(scope) => {
                self.posted_speed(code).map(|it| Instruction::Speed(scope, it.number * it.unit))?
            }
            SignKind::EndOfSpeed(scope) => Instruction::EndOfSpeed(scope),
            SignKind::Prohibition(who) => Instruction::Prohibition(who),
            SignKind::PriorityRoad | SignKind::PriorityAtNextJunction => Instruction::Priority,
            SignKind::PriorityToTheRight => Instruction::PriorityToTheRight,
            // "No entry" faces the traffic that a lane's direction bars already.
            SignKind::NoEntry => return None,
        })
    }

    pub fn meaning(&self, regulations: &Regulations) -> Semantics {
        if let Some(own) = &self.semantics {
            let is_light =
                |instruction: &Instruction| matches!(instruction, Instruction::Control(ControlKind::Light, _));
            // A light that only says where one may turn on red is still a light.
            let light = self
                .instruction_by_code()
                .filter(|instruction| is_light(instruction) && !own.instructions.iter().any(is_light));
            return Semantics { instructions: own.instructions.iter().copied().chain(light).collect(), ..own.clone() };
        }
        let is_own = |[kind, subtype]: &[String; 2]| {
            *kind == self.type_name && (*subtype == self.subtype || ["", "-1", "none"].contains(&subtype.as_str()))
        };
        let by_header = regulations.signals.iter().find(|(code, semantics)| is_own(code) && !semantics.is_empty());
        by_header.map_or_else(
            || Semantics {
                instructions: Vec::from_iter(self.instruction_by_code()),
                supplements: Vec::from_iter(self.plate()),
            },
            |(_, semantics)| semantics.clone(),
        )
    }
}
