//! Takes out of a module what only adds to its download.

use walrus::{ConstExpr, Data, DataKind, FunctionKind, Module, ir::Value};

/// The names of functions and imports end in a hash of so many hexadecimal digits.
const HASH_DIGITS: usize = 16;

/// A panic traps without a message in a browser. Trapping at once lets wasm-opt drop the code that builds the message.
pub fn trap_on_panic(module: &mut Module) {
    const ENTRY_POINTS: [&str; 8] = [
        "::panicking::panic",
        "::panicking::assert_failed",
        "::unwrap_failed",
        "::expect_failed",
        "::slice_index_fail",
        "::slice_error_fail",
        "::raw_vec::handle_error",
        "::alloc::handle_alloc_error",
    ];
    let is_entry_point = |name: &str| {
        (name.starts_with("core") || name.starts_with("alloc")) && ENTRY_POINTS.iter().any(|part| name.contains(part))
    };
    for function in module.funcs.iter_mut().filter(|function| function.name.as_deref().is_some_and(is_entry_point)) {
        if let FunctionKind::Local(local) = &mut function.kind {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// A panic's file, line and column are of no use once it traps, and would tell the paths of the machine that built it.
pub fn blank_panic_locations(module: &mut Module) {
    let ids: Vec<_> = module.data.iter().map(Data::id).collect();
    for id in ids {
        let Data { kind, value: bytes, .. } = module.data.get_mut(id);
        let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = *kind else { continue };
        let location = |at: usize| {
            let word = |index: usize| Some(u32::from_le_bytes(*bytes.get(at + 4 * index..)?.first_chunk()?) as usize);
            let path = word(0)?.checked_sub(base as usize)?;
            let is_place = (1..100_000).contains(&word(2)?) && (1..1000).contains(&word(3)?);
            (is_place && bytes.get(path..=path + word(1)?)?.ends_with(b".rs\0"))
                .then_some([at..at + 16, path..path + word(1)?])
        };
        let ranges: Vec<_> = (0..bytes.len()).step_by(4).filter_map(location).flatten().collect();
        ranges.into_iter().for_each(|range| bytes[range].fill(0));
    }
}

fn without_hash(name: &str) -> Option<&str> {
    let (rest, hash) = name.split_at_checked(name.len().checked_sub(HASH_DIGITS)?)?;
    hash.bytes().all(|digit| digit.is_ascii_hexdigit()).then_some(rest)
}

/// wasm-opt sorts functions by name. This puts those copies of a generic function side by side that are most alike.
pub fn name_by_size(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        if let (FunctionKind::Local(local), Some(name)) =
            (&function.kind, function.name.as_deref().and_then(without_hash))
        {
            function.name = Some(format!("{name}{:07}", local.size()));
        }
    }
}

/// Numbers the imports in place of their hashes, which cannot be compressed. Gives each old name with its new one.
pub fn number_imports(module: &mut Module) -> Vec<[String; 2]> {
    let renamed = module.imports.iter_mut().enumerate().filter_map(|(number, import)| {
        let short = format!("{}{number}", without_hash(&import.name)?);
        Some([std::mem::replace(&mut import.name, short.clone()), short])
    });
    renamed.collect()
}
