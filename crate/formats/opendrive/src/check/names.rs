//! Finds elements and attributes that no revision of the standard has.

use std::collections::{BTreeMap, HashMap};

use roadlens_source::{Element, Findings, Span, meant};

use crate::rules;

/// Each row has elements, and after a colon the attributes that they have in any revision from 1.1 to 1.9.
/// The reader reports `curvatureStart`, `heightInner` and their like itself, so they are here too.
const VOCABULARY: &[&str] = &[
    "header: revMajor revMinor name version date north south east west vendor maxRoad maxJunc maxPrg",
    "offset: x y z hdg",
    "license: name resource spdxid text",
    "roadRegulations signalRegulations: type subtype",
    "road: id name length junction rule",
    "predecessor successor: id layer elementType elementId contactPoint elementS elementDir",
    "neighbor: side elementId direction",
    "type: s type country name width",
    "speed: sOffset max unit type value",
    "geometry: s x y hdg length",
    "arc: curvature",
    "spiral: curvStart curvEnd curvatureStart curvatureEnd",
    "paramPoly3: aU bU cU dU aV bV cV dV pRange",
    "poly3: a b c d",
    "superelevation laneOffset coefficients: s a b c d",
    "elevation: s a b c d left center right",
    "crossfall: side s a b c d",
    "shape: s t a b c d",
    "strip: id mode",
    "lanes: layer",
    "laneSection: s singleSide length",
    "lane: id type level direction advisory dynamicLaneDirection dynamicLaneType roadWorks",
    "width: sOffset a b c d",
    "border: sOffset a b c d width type outlineId useCompleteOutline",
    "height: sOffset inner outer heightInner heightOuter",
    "roadMark: sOffset type weight color material width laneChange height",
    "line: length space tOffset sOffset rule width color",
    "sway: ds a b c d",
    "material: sOffset surface friction roughness materialCode roadMarkColor",
    "visibility: sOffset forward back left right",
    "access: sOffset rule restriction",
    "rule: sOffset value",
    "object: id name type subtype s t zOffset validLength orientation length width radius height hdg pitch roll dynamic \
     perpToRoad temporary invalidated",
    "repeat: s length distance tStart tEnd bT cT dT heightStart heightEnd zOffsetStart zOffsetEnd widthStart widthEnd \
     lengthStart lengthEnd radiusStart radiusEnd detachFromReferenceLine",
    "outline: id fillType outer closed laneType",
    "cornerRoad vertexRoad: id s t dz height radius intersectionPoint",
    "cornerLocal cornerRelative vertexLocal curveLocal: id u v z height radius intersectionPoint hdg length",
    "cornerInertial: x y z height",
    "cornerReference polyline vmsGroup: id",
    "parkingSpace: access restrictions",
    "marking: side type weight width color zOffset spaceLength lineLength startOffset stopOffset",
    "objectReference: id s t zOffset validLength orientation length",
    "tunnel bridge: id name type s length lighting daylight",
    "validity laneValidity: fromLane toLane layer",
    "signal sign: id name type subtype s t v z zOffset dynamic orientation country countryRevision value unit height width \
     length text hOffset pitch roll temporary invalidated",
    "signalReference: id s t orientation",
    "dependency: id type",
    "reference: elementType elementId type",
    "positionRoad: roadId s t zOffset hOffset pitch roll",
    "positionInertial: x y z hdg pitch roll",
    "vmsBoard: displayType displayHeight displayWidth v z",
    "displayArea: index v z width height",
    "vmsBoardReference: signalId vmsIndex groupIndex",
    "restriction supplementaryDistance supplementaryTime supplementaryEnvironment: type value unit",
    "controller: id name sequence type",
    "control: signalId type",
    "junction: id name type mainRoad sStart sEnd orientation",
    "connection: id type incomingRoad connectingRoad linkedRoad contactPoint connectionMaster",
    "laneLink: from to overlapZone fromLayer toLayer",
    "priority: high low type",
    "crossPath: id crossingRoad roadAtStart roadAtEnd",
    "startLaneLink endLaneLink: s from to",
    "roadSection: id roadId sStart sEnd",
    "segment: type roadId sStart sEnd side boundaryLane contactPoint jointLaneStart jointLaneEnd transitionLength",
    "elevationGrid: sStart gridSpacing",
    "junctionGroup station platform partner: id name type",
    "junctionReference: junction",
    "CRG: file sStart sEnd orientation mode purpose sOffset tOffset xOffset yOffset zOffset zScale hOffset hideRoadSurfaceCRG",
    "switch: id name position",
    "mainTrack sideTrack: id s dir",
    "include: file",
    "geoReference defaultRegulations link planView elevationProfile lateralProfile crossSectionSurface tOffset surfaceStrips \
     constant linear quadratic cubic left center right explicit objects outlines markings borders skeleton signals semantics \
     staticBoard boundary surface railroad parking prohibited routing streetname tourist warning supplementaryAllows \
     supplementaryProhibits supplementaryExplanatory vehicle person animal unit value: ",
];

const IN_ROOT: [&str; 7] = ["header", "road", "controller", "junction", "junctionGroup", "station", "vmsGroup"];

/// Each message has the place where it first applies, and how often it does.
pub type Unknown = BTreeMap<String, (Span, usize)>;

pub struct Names<'a> {
    findings: &'a Findings,
    /// Each element has its attributes.
    known: HashMap<&'static str, Vec<&'static str>>,
    unknown: Unknown,
}

impl<'a> Names<'a> {
    pub fn new(findings: &'a Findings) -> Self {
        let rows = VOCABULARY.iter().filter_map(|row| row.split_once(": "));
        let known = rows.flat_map(|(names, own)| names.split(' ').map(move |name| (name, own.split(' ').collect())));
        Self { findings, known: known.collect(), unknown: Unknown::new() }
    }

    pub fn check(&mut self, element: Element, is_in_root: bool) {
        // Anything may stand inside these.
        if element.is("userData") || element.is("dataQuality") {
            return;
        }
        let (name, span) = (element.name(), element.span());
        let in_any_case = || self.known.iter().find(|(known, _)| element.is(known)).map(|(_, own)| own);
        let Some(own) = self.known.get(name).or_else(in_any_case) else {
            let fitting = self.known.keys().copied().filter(|known| IN_ROOT.contains(known) || !is_in_root);
            let meant = meant(name, fitting.chain(["userData"])).map(|name| format!("<{name}>"));
            return self.report(span, format!("<{name}> is not an element of OpenDRIVE, and is not read"), meant);
        };
        let is_known = |name: &str| own.contains(&name) || own.iter().any(|known| known.eq_ignore_ascii_case(name));
        let unknown =
            element.attribute_names().filter(|name| !is_known(name) && !name.contains(':') && *name != "xmlns");
        let lacking = own.iter().copied().filter(|known| element.text(known).is_none());
        for (attribute, meant) in unknown.map(|name| (name, meant(name, lacking.clone()))).collect::<Vec<_>>() {
            let message = format!("{attribute} is not an attribute of <{name}>, and is not read");
            self.report(span, message, meant.map(Into::into));
        }
        element.elements().for_each(|child| self.check(child, false));
    }

    fn report(&mut self, span: Span, message: String, meant: Option<String>) {
        match meant {
            Some(name) => self.findings.warning(span, rules::MISSPELT, format!("{message}; expected {name}")),
            None => self.unknown.entry(message).or_insert((span, 0)).1 += 1,
        }
    }

    pub fn into_unknown(self) -> Unknown {
        self.unknown
    }
}

/// A writer's own name stands in many places, and is reported at the first.
pub fn report_unknown(all: Vec<Unknown>, findings: &Findings) {
    let mut merged = Unknown::new();
    for (message, (span, count)) in all.into_iter().flatten() {
        let (first, sum) = merged.entry(message).or_insert((span, 0));
        (*first, *sum) = (if span.start < first.start { span } else { *first }, *sum + count);
    }
    for (message, (span, count)) in merged {
        let places = if count > 1 { format!(" (in {count} places)") } else { String::new() };
        findings.note(span, rules::UNKNOWN_NAME, message + &places);
    }
}
