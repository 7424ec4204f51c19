//! Binary glTF for game engines: a node for each road and junction, whose own mesh serves as its collider.

mod document;
mod mesh;
mod slivers;

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
};

use glam::DVec3;
use gltf_json::{self as gltf, Index};
use roadlens_mesh::{MeshPatch, Plan};
use roadlens_network::{Item, Look, Network};
use roadlens_scene::Bounds;
use serde_json::{Value, json, value::to_raw_value};

use self::{document::Document, mesh::Mesh};
use crate::{meshes::Label, scope::Export, welder::Welder};

const VERSION: u32 = 1;
/// The origin is shifted by whole kilometres, so a map that lies around its own is not shifted at all.
const SHIFT_STEP: f64 = 1000.0;

/// The JSON stands before the meshes' bytes, and gives their sizes. Meshes with more bytes are made a second time, in
/// place of being kept until the JSON is written.
const MAX_KEPT_BYTES: usize = 32 << 20;
/// A mesh with more vertices is written in several parts.
const MAX_KEPT_VERTICES: usize = 1 << 19;

/// Holds what is written, or nothing once that is over [`MAX_KEPT_BYTES`].
struct BoundedBuffer(Option<Vec<u8>>);

impl Write for BoundedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.take_if(|kept| kept.len() + bytes.len() > MAX_KEPT_BYTES);
        self.0.iter_mut().for_each(|kept| kept.extend(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A node that is being filled.
#[derive(Default)]
struct Node {
    mesh: Mesh,
    /// These are the parts of its mesh that have been written.
    primitives: Vec<gltf::mesh::Primitive>,
    children: Vec<Index<gltf::Node>>,
}

/// One of the plan's jobs, with the node that its triangles go to.
struct Job<'a> {
    holder: Option<Item>,
    /// Lanes and their paint have no label here.
    thing: Option<Label<'a>>,
    index: usize,
}

struct Writer<'a> {
    export: &'a Export<'a>,
    origin: DVec3,
    document: Document,
    welder: Welder,
    binary: &'a mut dyn Write,
}

/// Gives nothing for an item that stands by itself.
fn holder(network: &Network, item: Item) -> Option<Item> {
    match item {
        Item::Lane(lane) => Some(network[lane].junction.map_or(network.road_or_lane(lane), Item::Junction)),
        Item::Object(id) => {
            network[id].road.map(|road| network.junction_of_road(road).map_or(Item::Road(road), Item::Junction))
        }
        _ => Some(item),
    }
}

fn origin(export: &Export) -> DVec3 {
    let network = export.network;
    let items = network.lane_ids().map(Item::Lane).chain(network.object_ids().map(Item::Object));
    let bounds = Bounds::around(items.filter(|item| export.scope.has(*item)).map(|item| network.position(item)));
    bounds.map_or(DVec3::ZERO, |bounds| (bounds.min.midpoint(bounds.max) / SHIFT_STEP).round() * SHIFT_STEP + 0.0)
}

impl Writer<'_> {
    fn flush(&mut self, node: &mut Node) -> io::Result<()> {
        for primitive in node.mesh.take() {
            node.primitives.push(self.document.primitive(primitive, self.binary)?);
        }
        Ok(())
    }

    fn add(&mut self, node: &mut Node, patch: &MeshPatch, is_surface: bool) -> io::Result<()> {
        node.mesh.add(patch, |point| if is_surface { self.welder.weld(point) } else { point } - self.origin);
        if node.mesh.vertex_count() > MAX_KEPT_VERTICES { self.flush(node) } else { Ok(()) }
    }

    /// Gives the node's index, unless it has neither triangles nor children.
    fn finish(&mut self, mut node: Node, name: &str, extras: Value) -> io::Result<Option<Index<gltf::Node>>> {
        self.flush(&mut node)?;
        let (Node { primitives, children, .. }, name) = (node, Some(name.to_owned()));
        if primitives.is_empty() && children.is_empty() {
            return Ok(None);
        }
        let has_mesh = !primitives.is_empty();
        let mesh = gltf::Mesh { name: name.clone(), primitives, weights: None, extensions: None, extras: None };
        let node = gltf::Node {
            name,
            mesh: has_mesh.then(|| self.document.meshes.push(&mesh)).transpose()?,
            children: Some(children).filter(|children| !children.is_empty()),
            extras: Some(to_raw_value(&extras)?),
            ..Default::default()
        };
        self.document.nodes.push(&node).map(Some)
    }

    /// Writes an object, a signal or the like, from all the jobs that have its label.
    fn thing(&mut self, plan: &Plan, (kind, id): Label, jobs: &[Job]) -> io::Result<Option<Index<gltf::Node>>> {
        let (export, mut node) = (self.export, Node::default());
        for (_, item, patch) in jobs.iter().flat_map(|job| export.patches(plan, job.index)) {
            let is_surface =
                matches!(item, Some(Item::Object(id)) if matches!(export.network[id].look, Look::Surface(_)));
            self.add(&mut node, &patch, is_surface)?;
        }
        self.finish(node, &format!("{kind}:{id}"), json!({ "kind": kind, "id": id }))
    }

    /// Writes a road, a junction or a lane that has neither, with what lies on it; or else all that stands by itself.
    /// Gives the nodes that go under the root.
    fn group(&mut self, plan: &Plan, jobs: &[Job], lanes: BTreeSet<&str>) -> io::Result<Vec<Index<gltf::Node>>> {
        let (export, network) = (self.export, self.export.network);
        let (mut surface, mut markings) = (Node::default(), Node::default());
        for alike in jobs.chunk_by(|a, b| a.thing == b.thing) {
            if let Some(label) = alike[0].thing {
                surface.children.extend(self.thing(plan, label, alike)?);
                continue;
            }
            for ((kind, _), _, patch) in alike.iter().flat_map(|job| export.patches(plan, job.index)) {
                let is_surface = kind != "marking";
                self.add(if is_surface { &mut surface } else { &mut markings }, &patch, is_surface)?;
            }
        }
        let (kind, id) = match jobs[0].holder {
            Some(Item::Road(road)) => ("road", &network[road].id),
            Some(Item::Junction(junction)) => ("junction", &network[junction].id),
            Some(Item::Lane(lane)) => ("lane", &network[lane].name),
            _ => return Ok(surface.children),
        };
        let extras = json!({ "kind": "markings", "id": id });
        surface.children.extend(self.finish(markings, &format!("markings:{kind}:{id}"), extras)?);
        let street = jobs[0].holder.map(|item| network.given_name(item));
        let extras = json!({ "kind": kind, "id": id, "name": street, "lanes": lanes });
        Ok(Vec::from_iter(self.finish(surface, &format!("{kind}:{id}"), extras)?))
    }

    /// Writes the meshes' bytes, one group after another.
    fn all(mut self, plan: &Plan, name: &str, extras: &Value) -> io::Result<Document> {
        let (export, network, mut root) = (self.export, self.export.network, Node::default());
        let mut lanes = BTreeMap::<_, BTreeSet<_>>::new();
        for lane in network.lane_ids().filter(|lane| export.scope.has_lane(*lane)) {
            lanes.entry(holder(network, Item::Lane(lane))).or_default().insert(network[lane].name.as_str());
        }
        let job = |(index, item): (usize, Option<Item>)| Job {
            holder: item.and_then(|item| holder(network, item)),
            thing: export.label_of_thing(item),
            index,
        };
        let mut jobs: Vec<_> = export.jobs(plan).map(job).collect();
        // What stands by itself comes last, so that it is welded to the roads and not they to it.
        jobs.sort_by_key(|job| (job.holder.is_none(), job.holder, job.thing));
        for group in jobs.chunk_by(|a, b| a.holder == b.holder) {
            root.children.extend(self.group(plan, group, lanes.remove(&group[0].holder).unwrap_or_default())?);
        }
        let root = self.finish(root, if name.is_empty() { "map" } else { name }, extras.clone())?;
        root.map(|_| self.document).ok_or_else(|| io::Error::other("there is nothing with a shape to export"))
    }
}

pub fn write(export: &Export, name: &str, out: &mut impl Write) -> io::Result<()> {
    let (plan, origin) = (Plan::new(export.network), origin(export));
    let extras =
        json!({ "roadlens_format": VERSION, "origin": origin.to_array(), "tolerance": export.tolerance.distance });
    let write_meshes = |binary: &mut dyn Write| {
        let (document, welder) = Default::default();
        Writer { export, origin, document, welder, binary }.all(&plan, name, &extras)
    };
    let mut kept = BoundedBuffer(Some(Vec::new()));
    let asset =
        gltf::Asset { generator: Some("Roadlens".into()), extras: Some(to_raw_value(&extras)?), ..Default::default() };
    write_meshes(&mut kept)?.write_head(asset, out)?;
    match kept.0 {
        Some(bytes) => out.write_all(&bytes),
        None => write_meshes(out).map(drop),
    }
}
