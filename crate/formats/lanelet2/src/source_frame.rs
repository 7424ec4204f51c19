//! Custom elements that make a derived map open at the same position as its source. Other programs ignore them.

use glam::{DAffine2, DVec2};
use roadlens_geo::{Georeference, Projection};
use roadlens_source::{Findings, RawElement, Span, escaped, parse_number, unescaped};

use crate::rules;

/// In a converted map whose `local_x` and `local_y` are not its source's x and y, this names the source's frame.
pub const SOURCE_FRAME: &str = "sourceFrame";
/// In a cut-out, this georeferences the whole map's `local_x` and `local_y`. Without attributes, they are not
/// georeferenced.
pub const LOCAL_FRAME: &str = "localFrame";
/// In a cut-out, this holds the text of the whole map's projector file.
pub const PROJECTOR_INFO: &str = "mapProjectorInfo";

/// The contents of a `<sourceFrame>` or a `<localFrame>`.
pub struct NamedFrame {
    element: &'static str,
    definition: Option<String>,
    /// The offset is x, y and hdg, as in OpenDRIVE's `<offset>`.
    offset: [Option<f64>; 3],
    scale: f64,
    pub span: Span,
}

impl NamedFrame {
    pub fn read(element: &'static str, tag: RawElement) -> Self {
        let number = |name| parse_number(tag.text(name)?);
        let scale = number("scale").filter(|scale| (0.5..2.0).contains(scale)).unwrap_or(1.0);
        let definition = tag.text("geoReference").map(unescaped);
        Self { element, definition, offset: ["x", "y", "hdg"].map(number), scale, span: tag.span() }
    }

    pub fn xml(element: &str, georeference: &Georeference) -> Option<String> {
        let (projection, offset) = georeference.projection()?;
        let (DVec2 { x, y }, axis) = (offset.translation, offset.matrix2.x_axis);
        let (definition, heading) = (escaped(&projection.definition()), axis.to_angle());
        let scale = Some(axis.length()).filter(|scale| (scale - 1.0).abs() > 1e-12);
        let scale = scale.map(|scale| format!(" scale=\"{scale}\"")).unwrap_or_default();
        Some(format!("<{element} geoReference=\"{definition}\" x=\"{x}\" y=\"{y}\" hdg=\"{heading}\"{scale}/>"))
    }

    pub fn georeference(&self, findings: &Findings) -> Option<Georeference> {
        if self.element == LOCAL_FRAME && self.definition.is_none() {
            return None;
        }
        let cause = match (Projection::planar(self.definition.as_deref().unwrap_or_default()), self.offset) {
            (Ok(projection), [Some(x), Some(y), Some(heading)]) => {
                let offset =
                    DAffine2::from_scale_angle_translation(DVec2::splat(self.scale), heading, DVec2::new(x, y));
                return Some(Georeference::new(projection, offset));
            }
            (Ok(_), _) => "it needs the numbers x, y and hdg".into(),
            (Err(cause), _) => cause.to_string(),
        };
        findings.warning(self.span, rules::GEOREFERENCE, format!("the <{}> is not used: {cause}", self.element));
        None
    }
}
