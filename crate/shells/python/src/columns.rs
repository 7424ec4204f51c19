//! Tables as NumPy columns. They are filled without the GIL, and then handed over without a copy.

use numpy::IntoPyArray;
use pyo3::{IntoPyObjectExt, prelude::*, types::PyDict};
use roadlens_table::{ColumnKind, Row, TableKind, Value};
use rustc_hash::FxHashMap;

/// Equal texts share one Python object, since a lane's name recurs in many rows.
#[derive(Default)]
pub struct Texts {
    codes: Vec<usize>,
    distinct: FxHashMap<Option<String>, usize>,
}

impl Texts {
    pub fn push(&mut self, text: Option<String>) {
        let next = self.distinct.len();
        self.codes.push(*self.distinct.entry(text).or_insert(next));
    }

    fn into_objects(self, py: Python) -> PyResult<Vec<Py<PyAny>>> {
        let mut objects = Vec::from_iter(self.distinct.values().map(|_| py.None()));
        for (text, code) in self.distinct {
            objects[code] = text.into_py_any(py)?;
        }
        Ok(self.codes.into_iter().map(|code| objects[code].clone_ref(py)).collect())
    }
}

pub enum Column {
    /// An empty cell is NaN.
    Numbers(Vec<f64>),
    Counts(Vec<i64>),
    Flags(Vec<bool>),
    Texts(Texts),
}

impl Column {
    fn of_values<'a>(kind: ColumnKind, values: impl Iterator<Item = &'a Value>) -> Self {
        let number = |value: &Value| if let Value::Number(number) = value { *number } else { f64::NAN };
        match kind {
            ColumnKind::Length | ColumnKind::Slope | ColumnKind::Speed => Self::Numbers(values.map(number).collect()),
            ColumnKind::Count => Self::Counts(values.map(|value| number(value) as i64).collect()),
            ColumnKind::Flag => Self::Flags(values.map(|value| *value == Value::Flag(true)).collect()),
            ColumnKind::Text => {
                let mut texts = Texts::default();
                values.for_each(|value| texts.push((*value != Value::Empty).then(|| value.to_string())));
                Self::Texts(texts)
            }
        }
    }
}

pub struct Columns(pub Vec<(&'static str, Column)>);

impl Columns {
    pub fn of_table(kind: TableKind, rows: &[&Row]) -> Self {
        let values = |index: usize| rows.iter().map(move |row| &row.cells[index].value);
        let columns = kind.columns().iter().enumerate();
        Self(columns.map(|(index, column)| (column.name, Column::of_values(column.kind, values(index)))).collect())
    }
}

impl<'py> IntoPyObject<'py> for Columns {
    type Target = PyDict;
    type Output = Bound<'py, PyDict>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let arrays = PyDict::new(py);
        for (name, column) in self.0 {
            match column {
                Column::Numbers(values) => arrays.set_item(name, values.into_pyarray(py)),
                Column::Counts(values) => arrays.set_item(name, values.into_pyarray(py)),
                Column::Flags(values) => arrays.set_item(name, values.into_pyarray(py)),
                Column::Texts(texts) => arrays.set_item(name, texts.into_objects(py)?.into_pyarray(py)),
            }?;
        }
        Ok(arrays)
    }
}
