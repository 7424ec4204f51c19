use glam::{DVec2, DVec3, UVec2};
use roadlens_mesh::Tiling;
use roadlens_query::{Label, LabelKind, Labels, Legend, Queries, layer_legend};
use roadlens_scene::{Camera, CameraController, DIMMING, LaneColours, Layer, Layers, Theme, Tile, TileCache};

use crate::{
    FigureError, FigureOptions, Highlight,
    annotations::Shown,
    legend,
    marks::{Callout, Marks},
    options::{Subject, Viewpoint, given},
    svg::Inks,
};

const SELECTION_STRENGTH: f32 = 0.5;

/// All that a picture shows besides the map's own tiles.
pub struct Figure {
    /// Its viewport is the picture's size in CSS pixels.
    pub camera: Camera,
    pub theme: Theme,
    pub layers: Layers,
    pub dimming: f32,
    pub lane_colours: Option<LaneColours>,
    pub highlights: Vec<Highlight>,
    pub route: Option<Tile>,
    pub(crate) callouts: Vec<Callout>,
    pub(crate) labels: Vec<Label>,
    pub(crate) legends: Vec<Legend>,
    lost_mark: Option<FigureError>,
}

fn route(map: &Queries, ends: [&str; 2]) -> Result<Tile, FigureError> {
    let (route, tile) = map.drawn_route(ends, false)?;
    route.lanes.map(|_| tile).ok_or_else(|| FigureError::NoRoute(ends[0].into(), ends[1].into()))
}

fn selection(map: &Queries, name: &str, theme: Theme) -> Result<Highlight, FigureError> {
    map.place(name)?;
    let found = map.highlight(name).or_else(|| map.highlight(name.rsplit_once(" at ")?.0));
    let (feature, tile) = found.ok_or_else(|| FigureError::option("selection", name, "the name of an item"))?;
    Ok(Highlight { feature, tile, colour: theme.palette().accent, strength: SELECTION_STRENGTH })
}

fn extent(map: &Queries, tiling: &Tiling, subject: Subject, of_marks: Vec<DVec3>) -> Result<Vec<DVec3>, FigureError> {
    Ok(match subject {
        Subject::Annotations if !of_marks.is_empty() => of_marks,
        Subject::Whole | Subject::Annotations => TileCache::<Tile>::new(tiling.regions().to_vec()).extent(),
        Subject::Items(names) => {
            let items = map.listed_items(names)?.into_iter();
            items.flat_map(|item| map.lone_highlight(item).1.bounds.corners()).collect()
        }
    })
}

impl Figure {
    pub fn new(map: &Queries, tiling: &Tiling, options: &FigureOptions, size: [u32; 2]) -> Result<Self, FigureError> {
        Self::seen(map, tiling, options, UVec2::from(size).as_dvec2(), false)
    }

    /// The camera looks straight down, whatever the view says.
    pub fn from_above(
        map: &Queries,
        tiling: &Tiling,
        options: &FigureOptions,
        size: [u32; 2],
    ) -> Result<Self, FigureError> {
        Self::seen(map, tiling, options, UVec2::from(size).as_dvec2(), true)
    }

    fn seen(
        map: &Queries,
        tiling: &Tiling,
        options: &FigureOptions,
        viewport: DVec2,
        is_plan: bool,
    ) -> Result<Self, FigureError> {
        let Shown { options, is_dimmed, marks } = Shown::new(options)?;
        let (theme, layers) = (options.chosen_theme()?, options.drawn_layers()?);
        let Marks { mut highlights, callouts, extent: of_marks, fault: lost_mark } = Marks::new(map, &marks);
        highlights.extend(given(&options.selection).map(|name| selection(map, name, theme)).transpose()?);
        let (lane_colours, legend) = options.chosen_colouring()?.map(|(by, range)| map.colouring(by, range)).unzip();
        let of_layers =
            Layer::NAMED.into_iter().filter(|(_, layer)| layers.has(*layer)).filter_map(|(_, it)| layer_legend(it));
        let legends: Vec<_> = legend.into_iter().chain(of_layers).collect();
        let camera = match options.viewpoint() {
            Viewpoint::Camera(camera) => Camera { viewport, tilt: if is_plan { 0.0 } else { camera.tilt }, ..camera },
            Viewpoint::Framing { subject, is_from_above } => {
                let mut controller = CameraController::default();
                controller.resize(viewport);
                if let Some((_, plate)) = legend::plate(&legends, &Inks::of(theme), viewport) {
                    controller.set_insets(legend::insets(plate, viewport));
                }
                controller.open(extent(map, tiling, subject, of_marks)?, is_from_above || is_plan);
                controller.camera
            }
        };
        let kinds = [LabelKind::Junction, LabelKind::Signal, LabelKind::Road, LabelKind::Lane];
        Ok(Self {
            camera,
            theme,
            layers,
            dimming: if is_dimmed { DIMMING } else { 0.0 },
            lane_colours,
            highlights,
            route: options.route_ends()?.map(|ends| route(map, ends)).transpose()?,
            callouts,
            labels: if options.has_layer("labels") { Labels::new(map).place(map, &camera, &kinds) } else { Vec::new() },
            legends,
            lost_mark,
        })
    }

    /// Refuses a figure that lacks a mark, which a page has told its reader of already.
    pub fn with_all_marks(mut self) -> Result<Self, FigureError> {
        self.lost_mark.take().map_or(Ok(self), Err)
    }
}
