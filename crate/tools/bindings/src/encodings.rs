//! Moves the tables of the East Asian encodings out of a module, since they are a tenth of an embed's download.

use anyhow::{Context, Result, ensure};
use walrus::{ConstExpr, Data, DataKind, MemoryId, Module, ir::Value};

fn is_table(data: &Data) -> bool {
    data.name.as_ref().is_some_and(|name| name.contains("encoding_rs4data") && !name.contains("SINGLE_BYTE"))
}

fn address(data: &Data) -> Option<usize> {
    let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = data.kind else { return None };
    usize::try_from(address).ok()
}

fn add_segment(module: &mut Module, memory: MemoryId, address: usize, bytes: Vec<u8>) {
    let id = module.data.add(DataKind::Active { memory, offset: ConstExpr::Value(Value::I32(address as i32)) }, bytes);
    module.memories.get_mut(memory).data_segments.insert(id);
}

/// Takes a module with a segment for each static, and leaves it with one. Gives a module that writes the tables into
/// the memory that it imports.
pub fn split_off_tables(module: &mut Module) -> Result<Module> {
    let (memory, mut tables) = (module.get_memory_id()?, Module::default());
    let (imported, _) = tables.add_import_memory("engine", "memory", false, false, 0, None, None);
    let start = module.data.iter().filter_map(address).min().context("the module has no data")?;
    let mut rest = Vec::new();
    for id in Vec::from_iter(module.data.iter().map(Data::id)) {
        let data = module.data.get(id);
        let at = address(data).context("a data segment has no fixed address")?;
        if is_table(data) {
            add_segment(&mut tables, imported, at, data.value.clone());
        } else {
            let range = at - start..at - start + data.value.len();
            rest.resize(rest.len().max(range.end), 0);
            rest[range].copy_from_slice(&data.value);
        }
        module.memories.get_mut(memory).data_segments.remove(&id);
        module.data.delete(id);
    }
    ensure!(tables.data.iter().next().is_some(), "the linker has not named the tables of encodings");
    add_segment(module, memory, start, rest);
    Ok(tables)
}
