//! Writes the elements of a new file. Nodes, which are most of it, are written at once; the rest must come after them.

use std::io::{self, Write};

use glam::DVec3;
use roadlens_geo::{Georeference, ProjectionError};

use crate::{
    numbers::{degrees, metres},
    source_frame::{NamedFrame, SOURCE_FRAME},
    tags::tag,
};

const VERSION: u32 = 1;
/// This is the version of Autoware's extension of Lanelet2 that the file keeps to.
const AUTOWARE_FORMAT: &str = "1.0";

pub type Id = usize;
pub type Tags = Vec<(&'static str, String)>;

/// A relation's member, as its type, role and id.
pub type Member = (&'static str, &'static str, Id);

pub struct Document<'a> {
    out: &'a mut dyn Write,
    georeference: &'a Georeference,
    last_id: Id,
    ways: String,
    relations: String,
}

fn element(name: &str, id: Id, children: impl Iterator<Item = String>, tags: &Tags) -> String {
    let children = children.chain(tags.iter().map(|(key, value)| tag(key, value)));
    let inside: String = children.flat_map(|child| ["    ".into(), child, "\n".into()]).collect();
    format!("  <{name} id=\"{id}\" version=\"1\">\n{inside}  </{name}>\n")
}

impl<'a> Document<'a> {
    /// The first `reserved` ids are left for the caller to use.
    pub fn new(out: &'a mut dyn Write, georeference: &'a Georeference, reserved: usize) -> io::Result<Self> {
        writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>")?;
        writeln!(out, "<osm version=\"0.6\" generator=\"Roadlens\" roadlens_format=\"{VERSION}\">")?;
        writeln!(out, "  <MetaInfo format_version=\"{AUTOWARE_FORMAT}\" map_version=\"1\"/>")?;
        if let Some(element) = georeference.export_frame().and_then(|_| NamedFrame::xml(SOURCE_FRAME, georeference)) {
            writeln!(out, "  {element}")?;
        }
        Ok(Self { out, georeference, last_id: reserved, ways: String::new(), relations: String::new() })
    }

    pub fn new_id(&mut self) -> Id {
        self.last_id += 1;
        self.last_id
    }

    pub fn node(&mut self, point: DVec3) -> io::Result<Id> {
        self.tagged_node(point, &Tags::new())
    }

    pub fn tagged_node(&mut self, point: DVec3, tags: &Tags) -> io::Result<Id> {
        let (id, place) = (self.new_id(), self.georeference.place_3d(point).map_err(io::Error::other)?);
        let local = self.georeference.export_frame().map_or(Some(point), |frame| frame.map_point_3d(place));
        let local = local.ok_or_else(|| io::Error::other(ProjectionError::Outside))?;
        writeln!(
            self.out,
            "  <node id=\"{id}\" version=\"1\" lat=\"{}\" lon=\"{}\">",
            degrees(place.y),
            degrees(place.x)
        )?;
        for (key, value) in [("local_x", local.x), ("local_y", local.y), ("ele", place.z)] {
            writeln!(self.out, "    {}", tag(key, &metres(value)))?;
        }
        tags.iter().try_for_each(|(key, value)| writeln!(self.out, "    {}", tag(key, value)))?;
        writeln!(self.out, "  </node>").map(|()| id)
    }

    pub fn way(&mut self, nodes: &[Id], tags: &Tags) -> Id {
        let id = self.new_id();
        self.ways += &element("way", id, nodes.iter().map(|node| format!("<nd ref=\"{node}\"/>")), tags);
        id
    }

    /// Adds a way with nodes of its own.
    pub fn line(&mut self, points: &[DVec3], tags: &Tags) -> io::Result<Id> {
        let nodes = points.iter().map(|point| self.node(*point)).collect::<io::Result<Vec<_>>>()?;
        Ok(self.way(&nodes, tags))
    }

    pub fn relation(&mut self, id: Id, members: &[Member], tags: &Tags) {
        let member = |(kind, role, id): &Member| format!("<member type=\"{kind}\" role=\"{role}\" ref=\"{id}\"/>");
        self.relations += &element("relation", id, members.iter().map(member), tags);
    }

    pub fn finish(self) -> io::Result<()> {
        writeln!(self.out, "{}{}</osm>", self.ways, self.relations)
    }
}
