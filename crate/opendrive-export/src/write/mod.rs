//! Writes the file.

mod along;
mod catalogue;
mod header;
mod junctions;
mod lanes;
mod marks;
mod objects;
mod paint;
mod postings;
mod road;
mod rules;
mod sections;
mod signals;
mod sites;
mod xml;

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use quick_xml::{
    Writer,
    events::{BytesDecl, BytesEnd, BytesStart, Event},
};

use self::{marks::Marks, sites::Sites, xml::Element};
use crate::{Conversion, Losses, layout::Layout, shape::Shape};

const ROOT: &str = "OpenDRIVE";

struct Document<'a> {
    layout: &'a Layout<'a>,
    shapes: &'a [Shape],
    /// Each junction has its connecting roads.
    junctions: BTreeMap<usize, Vec<usize>>,
    /// These are the keys of the junctions, in order.
    junction_keys: Vec<usize>,
}

impl Document<'_> {
    fn road_id(&self, index: usize) -> usize {
        index + 1
    }

    /// Junctions are numbered on from the roads, since some programs keep both in one table.
    fn junction_id(&self, junction: usize) -> Option<usize> {
        Some(self.road_id(self.shapes.len() + self.junction_keys.binary_search(&junction).ok()?))
    }
}

pub fn document(
    conversion: &Conversion,
    layout: &Layout,
    shapes: &[Shape],
    losses: &mut Losses,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut junctions = BTreeMap::<_, Vec<_>>::new();
    for (index, road) in layout.roads.iter().enumerate() {
        road.junction.into_iter().for_each(|junction| junctions.entry(junction).or_default().push(index));
    }
    let document = Document { layout, shapes, junction_keys: junctions.keys().copied().collect(), junctions };
    let (sites, marks) = (Sites::new(layout, shapes), Marks::new(conversion.network));
    let mut signals = document.signals(postings::postings(conversion, &sites, losses), &sites, losses);
    let mut objects = document.objects(&paint::paintings(conversion, losses), &sites);

    let out = &mut Writer::new_with_indent(out, ' ', 2);
    out.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    out.write_event(Event::Start(BytesStart::new(ROOT)))?;
    header::header(conversion, shapes, losses).write(out)?;
    for index in 0..shapes.len() {
        let stops = signals.junction_stops.remove(&index).unwrap_or_default();
        let objects = Element::around("objects", objects.remove(&index).into_iter().flatten());
        let signals = Element::around("signals", signals.by_road.remove(&index).into_iter().flatten().flatten());

        document.road(index, &stops, &marks, losses).children(objects).children(signals).write(out)?;
    }
    let junctions = document.junction_elements(&signals.by_junction, losses);
    signals.controllers.iter().chain(&junctions).try_for_each(|element| element.write(out))?;
    out.write_event(Event::End(BytesEnd::new(ROOT)))?;
    out.get_mut().write_all(b"\n")
}
