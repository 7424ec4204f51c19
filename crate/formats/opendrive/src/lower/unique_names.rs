use std::collections::HashMap;

/// Makes names unique by giving a taken one the suffix `~2`, `~3` and so on.
#[derive(Default)]
pub struct UniqueNames(HashMap<String, u32>);

impl UniqueNames {
    pub fn claim(&mut self, name: String) -> String {
        let uses = self.0.entry(name.clone()).or_default();
        *uses += 1;
        match *uses {
            1 => name,
            uses => self.claim(format!("{name}~{uses}")),
        }
    }
}
