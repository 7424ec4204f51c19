//! Writes a figure as an SVG document.

use glam::DVec2;
use roadlens_mesh::Tiling;
use roadlens_query::Queries;

use crate::{Figure, lettering, plan};

impl Figure {
    fn document(&self, content: &str) -> String {
        let DVec2 { x, y } = self.camera.viewport;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{x}\" height=\"{y}\" viewBox=\"0 0 {x} {y}\" data-roadlens-format=\"1\" \
             font-family=\"'Noto Sans', Helvetica, Arial, sans-serif\" stroke-linejoin=\"round\">\n{content}</svg>\n"
        )
    }

    /// Gives the callouts, labels, legend and scale bar as an SVG, to lay over a rendered picture.
    pub fn lettering(&self) -> String {
        self.document(&lettering::groups(self))
    }

    /// Gives the whole picture of a figure that is [`Self::from_above`].
    pub fn svg(&self, map: &Queries, tiling: &Tiling) -> String {
        self.document(&(plan::groups(self, map.network(), tiling) + &lettering::groups(self)))
    }
}
