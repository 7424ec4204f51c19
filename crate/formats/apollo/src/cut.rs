//! Cuts a part out of a map. Its elements keep their text, less the references to what is left out.

use roadlens_format::Cutter;
use roadlens_geometry::SharedSort;
use roadlens_source::{Source, Span, XmlExtract};

use crate::model::{Kind, Map, Role};

pub struct Cut<'a> {
    map: &'a Map,
    /// The user has asked for these elements.
    is_chosen: Vec<bool>,
}

impl<'a> Cut<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, is_chosen: vec![false; map.elements.len()] }
    }

    /// In the dialect, a road's lanes, objects and signals are not in file order.
    fn at(&self, spans: &[Span]) -> Vec<usize> {
        let mut starts: Vec<_> = spans.iter().map(|span| span.start).collect();
        starts.order();
        let holds_one = |span: Span| {
            starts.get(starts.partition_point(|start| *start < span.start)).is_some_and(|start| *start < span.end)
        };
        let all = self.map.elements.iter().enumerate();
        all.filter(|(_, it)| it.kind != Kind::Road && holds_one(it.span)).map(|(index, _)| index).collect()
    }

    /// Adds what the chosen lanes overlap, their roads and their junctions, and the overlaps between all those.
    fn kept(&self) -> Vec<bool> {
        let (elements, mut is_kept) = (&self.map.elements, self.is_chosen.clone());
        for lane in (0..elements.len()).filter(|index| self.is_chosen[*index] && elements[*index].kind == Kind::Lane) {
            self.map.overlapped(lane).iter().for_each(|(it, _)| is_kept[*it] |= elements[*it].kind != Kind::Lane);
        }
        for (index, element) in elements.iter().enumerate() {
            if is_kept[index] && element.kind.stops_traffic() {
                element.targets(Role::Member).for_each(|line| is_kept[line] = true);
            }
        }
        // The dialect's roads hold their elements, and are kept whole.
        let mut first = 0;
        while let Some(outer) = elements.get(first) {
            let count = 1 + elements[first + 1..].iter().take_while(|it| outer.span.holds(it.span)).count();
            let together = &mut is_kept[first..first + count];
            together.fill(together.contains(&true));
            first += count;
        }
        for (index, element) in elements.iter().enumerate() {
            is_kept[index] |= element.kind == Kind::Road && element.targets(Role::Member).any(|lane| is_kept[lane]);
            if is_kept[index] {
                element.targets(Role::Junction).for_each(|junction| is_kept[junction] = true);
            }
        }
        for (index, overlap) in elements.iter().enumerate().filter(|(_, it)| it.kind == Kind::Overlap) {
            is_kept[index] = overlap.targets(Role::Member).filter(|it| is_kept[*it]).count() > 1;
        }
        is_kept
    }

    pub fn write(&self, source: &Source) -> String {
        let (is_kept, mut records) = (self.kept(), Vec::from_iter(self.map.header.map(|span| (span, Vec::new()))));
        for (_, element) in self.map.elements.iter().enumerate().filter(|(index, _)| is_kept[*index]) {
            if !records.last().is_some_and(|(outer, _)| outer.holds(element.span)) {
                records.push((element.span, Vec::new()));
            }
            let gone = element.references.iter().filter(|it| it.target.is_some_and(|target| !is_kept[target]));
            let last = records.len() - 1;
            records[last].1.extend(gone.map(|reference| reference.span));
        }
        let Some(root) = self.map.root else { return protobuf_text(source, self.map, records) };
        let mut extract = XmlExtract::new(source, root);
        records.iter_mut().for_each(|(span, dropped)| extract.copy(*span, dropped));
        extract.finish()
    }
}

fn protobuf_text(source: &Source, map: &Map, records: Vec<(Span, Vec<Span>)>) -> String {
    let mut text = String::new();
    for (Span { mut start, end }, mut dropped) in records {
        // A record in a list has no name of its own.
        if source.slice(Span { start, end }).starts_with(['{', '<']) {
            let own = map.elements.get(map.elements.partition_point(|element| element.span.start < start));
            text.extend([own.filter(|it| it.span.start == start).map_or("header", |it| it.kind.name()), " "]);
        }
        dropped.order_by_key(|span| span.start);
        for gap in dropped.into_iter().chain([Span { start: end, end }]) {
            let kept = source.slice(Span { start, end: gap.start }).trim_end_matches([' ', '\t']);
            // A list may not end in a comma.
            if kept.trim_ascii_start().starts_with(']') && text.trim_ascii_end().ends_with(',') {
                text.truncate(text.trim_ascii_end().len() - 1);
            }
            let is_line = source.slice(Span { start: gap.end, end }).starts_with(['\r', '\n']);
            text += if is_line { kept.strip_suffix('\n').map_or(kept, |it| it.trim_end_matches('\r')) } else { kept };
            start = gap.end;
        }
        text.push('\n');
    }
    text
}

impl Cutter for Cut<'_> {
    fn select(&mut self, spans: &[Span]) {
        for index in self.at(spans) {
            self.is_chosen[index] = true;
            let beside = self.map.elements[index].references.iter();
            let beside = beside.filter(|it| matches!(it.role, Role::Neighbour { .. } | Role::SelfReverse));
            beside.filter_map(|it| it.target).for_each(|lane| self.is_chosen[lane] = true);
        }
    }

    fn take(&mut self, spans: &[Span]) {
        self.at(spans).into_iter().for_each(|index| self.is_chosen[index] = true);
    }

    fn roads(&self) -> Vec<Span> {
        let chosen = self.map.elements.iter().zip(&self.is_chosen).filter(|(_, is_chosen)| **is_chosen);
        chosen.filter(|(element, _)| element.kind == Kind::Lane).map(|(element, _)| element.span).collect()
    }

    fn carries_limits_on(&self) -> bool {
        false
    }

    fn extension(&self) -> &'static str {
        if self.map.root.is_some() { "xml" } else { "txt" }
    }
}
