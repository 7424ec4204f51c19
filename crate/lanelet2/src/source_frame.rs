//! A converted map whose `local_x` and `local_y` are not its source's x and y names the source's frame in an element.
//! With that it opens where its source does. Other programs pass over the element.

use glam::{DAffine2, DVec2};
use roadlens_earth::{Georeference, Projection};
use roadlens_source::{Findings, Span, Tag, escaped, parse_number, unescaped};

use crate::rules;

pub struct SourceFrame {
    definition: String,
    /// As OpenDRIVE's `<offset>` has it: x, y and hdg.
    offset: [Option<f64>; 3],
    pub span: Span,
}

impl SourceFrame {
    pub const ELEMENT: &str = "sourceFrame";

    pub fn read(tag: Tag) -> Self {
        let offset = ["x", "y", "hdg"].map(|name| parse_number(tag.text(name)?));
        Self { definition: unescaped(tag.text("geoReference").unwrap_or_default()), offset, span: tag.span }
    }

    pub fn xml(georeference: &Georeference) -> Option<String> {
        let (projection, offset) = georeference.projection()?;
        let (DVec2 { x, y }, heading) = (offset.translation, offset.matrix2.x_axis.to_angle());
        let definition = escaped(&projection.definition()).to_string();
        Some(format!("<{} geoReference=\"{definition}\" x=\"{x}\" y=\"{y}\" hdg=\"{heading}\"/>", Self::ELEMENT))
    }

    pub fn georeference(&self, findings: &Findings) -> Option<Georeference> {
        let cause = match (Projection::planar(&self.definition), self.offset) {
            (Ok(projection), [Some(x), Some(y), Some(heading)]) => {
                return Some(Georeference::new(
                    projection,
                    DAffine2::from_angle_translation(heading, DVec2::new(x, y)),
                ));
            }
            (Ok(_), _) => "it needs the numbers x, y and hdg".into(),
            (Err(cause), _) => cause.to_string(),
        };
        findings.warning(self.span, rules::GEOREFERENCE, format!("the <{}> is not used: {cause}", Self::ELEMENT));
        None
    }
}
