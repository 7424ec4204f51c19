use std::io::{self, Write};

use roadlens_mesh::{MeshPatch, Plan};

use crate::scope::Export;

const VERSION: u32 = 1;

struct ObjWriter<W> {
    out: W,
    group: String,
    vertex_count: usize,
}

pub fn write(export: &Export, mut out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# Roadlens mesh, version {VERSION}: metres, z up, in the map's own frame")?;
    let mut obj = ObjWriter { out: &mut out, group: String::new(), vertex_count: 0 };
    let plan = Plan::new(export.network);
    let mut patches = export.jobs(&plan).flat_map(|(job, _)| export.patches(&plan, job));
    patches.try_for_each(|((kind, name), _, patch)| obj.patch(kind, name, &patch))
}

impl<W: Write> ObjWriter<W> {
    fn patch(&mut self, kind: &str, name: &str, patch: &MeshPatch) -> io::Result<()> {
        // These would end the name, start a comment or join the next line to this one.
        let is_syntax =
            |character: char| character.is_whitespace() || character.is_control() || "#\\".contains(character);
        let group = format!("{kind}:{}", name.replace(is_syntax, "_"));
        if group != self.group {
            writeln!(self.out, "g {group}")?;
            self.group = group;
        }
        let mut numbers = vec![None; patch.points.len()];
        for corner in patch.triangles.iter().flatten().map(|corner| *corner as usize) {
            if numbers[corner].is_none() {
                let point = patch.points[corner];
                writeln!(self.out, "v {:.5} {:.5} {:.5}", point.x, point.y, point.z)?;
                self.vertex_count += 1;
                numbers[corner] = Some(self.vertex_count);
            }
        }
        for corners in &patch.triangles {
            let [a, b, c] = corners.map(|corner| numbers[corner as usize].unwrap_or_default());
            writeln!(self.out, "f {a} {b} {c}")?;
        }
        Ok(())
    }
}
