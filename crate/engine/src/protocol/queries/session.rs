use glam::{DVec2, DVec3};
use roadlens_query::{CrossSection, Label, LabelKind, Labels, Outline, Profile, ProfilePath, Queries, layer_legend};
use roadlens_scene::{Camera, Layer};
use roadlens_source::Span;

use super::values::{LoneHighlight, PathPlace, PathSubject, SourcePlace, Visibility};
use crate::protocol::{RequestError, values::Bytes};

/// Each part is made when first asked for, so that it delays no first picture.
#[derive(Default)]
pub struct QueryState {
    outline: Option<Outline>,
    labels: Option<Labels>,
    plotted: Option<(PathSubject, Option<ProfilePath>)>,
}

pub struct QuerySession<'a> {
    pub map: &'a mut Queries,
    pub state: &'a mut QueryState,
}

impl QuerySession<'_> {
    pub(super) fn source_places(&self, offsets: &[u32]) -> Vec<SourcePlace> {
        let source = self.map.source();
        let place = |span: Span| {
            let (file, place) = (source.file_name(span).map(Into::into), source.place(span));
            SourcePlace { file, line: place.line, column: place.column }
        };
        offsets.iter().map(|&start| place(Span { start, end: start })).collect()
    }

    pub(super) fn source_texts(&self, spans: &[[u32; 2]], max_bytes: usize) -> Vec<String> {
        spans.iter().map(|&[start, end]| self.map.source().start_of(Span { start, end }, max_bytes)).collect()
    }

    pub(super) fn lone_highlights(&self, names: &str) -> Result<Vec<LoneHighlight>, RequestError> {
        let of_item = |item| {
            let (feature, tile) = self.map.lone_highlight(item);
            let (position, corners) = (self.map.network().position(item).into(), tile.bounds.corners().map(Into::into));
            LoneHighlight { highlight: (feature, tile).into(), position, corners: corners.into() }
        };
        Ok(self.map.listed_items(names)?.into_iter().map(of_item).collect())
    }

    fn path(&mut self, subject: PathSubject) -> Option<(&ProfilePath, &Queries)> {
        let map = &*self.map;
        self.state.plotted.take_if(|(plotted, _)| *plotted != subject);
        let (_, path) = self.state.plotted.get_or_insert_with(|| {
            let path = match &subject {
                PathSubject::Item(name) => ProfilePath::along(map, name),
                PathSubject::Route(lanes) => ProfilePath::of_route(map, lanes),
            };
            (subject, path)
        });
        path.as_ref().map(|path| (path, map))
    }

    pub(super) fn profile(&mut self, subject: PathSubject, range: Option<[f64; 2]>) -> Option<Profile> {
        self.path(subject).map(|(path, map)| path.profile(map, range))
    }

    pub(super) fn cross_section(&mut self, subject: PathSubject, place: PathPlace) -> Option<CrossSection> {
        let (path, map) = self.path(subject)?;
        let at = match place {
            PathPlace::At(at) => at,
            PathPlace::OnLane(lane, s) => path.place_of(map, &lane, s)?,
            PathPlace::Near([x, y, _]) => path.nearest(map, DVec2::new(x, y)),
        };
        Some(path.cross_section(map, at))
    }

    pub(super) fn show(&mut self, layers: Vec<Layer>, hidden: &[String], isolated: &[String]) -> Visibility {
        let presences = self.map.show(layers.iter().copied().collect(), hidden, isolated);
        let presences = Bytes(presences.iter().map(|presence| *presence as u8).collect());
        Visibility { presences, legends: layers.into_iter().filter_map(layer_legend).collect() }
    }

    pub(super) fn labels(&mut self, view: &[f64], kinds: &[LabelKind]) -> Result<Vec<Label>, RequestError> {
        let &[x, y, z, distance, heading, tilt, width, height] = view else {
            return Err(RequestError::Codec("a view has eight numbers".into()));
        };
        let (map, target, viewport) = (&*self.map, DVec3::new(x, y, z), DVec2::new(width, height));
        let camera = Camera { target, distance, heading, tilt, viewport, ..Camera::default() };
        Ok(self.state.labels.get_or_insert_with(|| Labels::new(map)).place(map, &camera, kinds))
    }

    pub(super) fn with_outline<T>(&mut self, ask: impl FnOnce(&mut Outline, &Queries) -> T) -> T {
        ask(self.state.outline.get_or_insert_with(|| Outline::new(self.map)), self.map)
    }
}
