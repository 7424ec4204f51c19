//! Writes the tables of requests, and every type in them, as TypeScript.

use std::{
    any::TypeId,
    collections::{BTreeMap, HashSet},
};

use roadlens_baked::{MANIFEST, Manifest, VERSION};
use roadlens_figure::{COLOURS, MAX_MARKS, PLAIN};
use roadlens_format::{MAX_PIECES, MIN_PIECE_BYTES};
use roadlens_ros::{MESSAGE_KINDS, MessageKind};
use roadlens_scene::TileSpec;
use ts_rs::{Config, TS, TypeVisitor};

use super::{
    BakedSession, EngineSession, ReviewSession, Session, ToolsSession, TrafficSession, engine::MapSession,
    queries::QuerySession, table::Row,
};
use crate::{FORMATS, PROFILES};

struct Declarations<'a> {
    config: &'a Config,
    seen: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations<'_> {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(self.config));
            assert!(self.by_name.insert(T::ident(self.config), declaration).is_none(), "two types share a name");
        }
        T::visit_generics(self);
        T::visit_dependencies(self);
    }
}

fn signature(Row { name, doc, flags, arguments, reply }: &Row) -> String {
    let files = flags.contains(&"files").then(|| "files: Blob[]".into());
    let arguments: Vec<_> = arguments.iter().map(|(name, kind)| format!("{name}: {kind}")).chain(files).collect();
    let reply = if flags.contains(&"blob") { format!("{{ value: {reply}, blob: Blob }}") } else { reply.clone() };
    let doc = if doc.is_empty() { String::new() } else { format!("  /**{} */\n", doc.concat()) };
    format!("{doc}  {name}: ({}) => {reply};\n", arguments.join(", "))
}

fn rows<S: Session>(declarations: &mut Declarations) -> Vec<Row> {
    let config = declarations.config;
    S::describe(declarations, config)
}

/// A table that `has_queries` also answers those of [`QuerySession`].
fn table(module: &str, has_queries: bool, rows: &[Row]) -> String {
    let signatures: String = rows.iter().map(signature).collect();
    let flagged = rows.iter().filter(|row| !row.flags.is_empty());
    let flags: String = flagged.map(|Row { name, flags, .. }| format!("  {name}: {flags:?},\n")).collect();
    let constant = format!("{}_FLAGS", module.to_uppercase());
    let base = if has_queries { " extends QueryRequests" } else { "" };
    let flags =
        if module == "Query" { String::new() } else { format!("\nexport const {constant}: Flags = {{\n{flags}}};\n") };
    format!("export interface {module}Requests{base} {{\n{signatures}}}\n{flags}")
}

/// Gives the text of `web/engine/protocol.ts`.
pub fn typescript() -> String {
    let config = &Config::new().with_large_int("number");
    let mut declarations = Declarations { config, seen: HashSet::new(), by_name: BTreeMap::new() };
    declarations.visit::<Manifest>();
    declarations.visit::<MessageKind>();
    let kinds = serde_json::to_string_pretty(&BTreeMap::from_iter(MESSAGE_KINDS.iter().copied()))
        .expect("the table is plain data");
    let formats: Vec<_> = FORMATS.iter().map(|format| format.description()).collect();
    let formats = serde_json::to_string_pretty(&formats).expect("a description is plain data");
    // The page finds a profile by the id of its format.
    let profiles = serde_json::json!(BTreeMap::from_iter(PROFILES.iter().map(|it| (it.format, it.name))));
    let colours = serde_json::json!(COLOURS.map(|(name, colour)| (name, format!("#{colour:06x}"))));
    let mut of_engine = rows::<EngineSession>(&mut declarations);
    of_engine.extend(rows::<MapSession>(&mut declarations));
    let parts = [
        "// Generated from crate/engine/src/protocol. To renew it, run: scripts/protocol\n".into(),
        r#"export type Flags = Partial<Record<string, ("files" | "blob" | "tile" | "background")[]>>;"#.to_owned()
            + "\n",
        table("Query", false, &rows::<QuerySession>(&mut declarations)),
        table("Baked", true, &rows::<BakedSession>(&mut declarations)),
        table("Engine", true, &of_engine),
        table("Traffic", false, &rows::<TrafficSession>(&mut declarations)),
        table("Tools", false, &rows::<ToolsSession>(&mut declarations)),
        table("Review", false, &rows::<ReviewSession>(&mut declarations)),
        format!("export const PROFILES: Partial<Record<string, string>> = {profiles};\n"),
        format!("export const BAKED = {{ manifest: {MANIFEST:?}, version: {VERSION} }};\n"),
        format!("export const MIN_PIECE_BYTES = {MIN_PIECE_BYTES};\nexport const MAX_PIECES = {MAX_PIECES};\n"),
        format!("export const DETAIL_BITS = {};\n", TileSpec::DETAIL_BITS),
        format!("export const MAX_MARKS = {MAX_MARKS};\n"),
        format!("export const MARK_COLOURS: [string, string][] = {colours};\n"),
        format!("export const PLAIN_MARK_COLOUR = \"#{PLAIN:06x}\";\n"),
        format!("export const MESSAGE_KINDS: Partial<Record<string, MessageKind>> = {kinds};\n"),
        format!("export const FORMATS: FormatDescription[] = {formats};\n"),
    ];
    parts.into_iter().chain(declarations.by_name.into_values()).collect::<Vec<_>>().join("\n")
}
