//! Reads the annotations of docs/figures.md.

use serde::Deserialize;

use crate::{FigureError, FigureOptions};

const VERSION: u32 = 1;
pub const MAX_MARKS: usize = 500;

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MarkKind {
    Highlight,
    Note,
    Dimension,
}

#[derive(Clone, Deserialize)]
pub struct Mark {
    pub kind: MarkKind,
    pub items: Option<String>,
    pub at: Option<String>,
    pub from: Option<String>,
    pub to: Option<String>,
    #[serde(alias = "color")]
    pub colour: Option<String>,
    #[serde(default)]
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Step {
    name: String,
    dim: bool,
    marks: Vec<Mark>,
    #[serde(flatten)]
    options: FigureOptions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Annotations {
    dim: bool,
    marks: Vec<Mark>,
    steps: Vec<Step>,
}

/// What one step shows, or a figure that has no steps.
pub struct Shown {
    pub options: FigureOptions,
    pub is_dimmed: bool,
    pub marks: Vec<Mark>,
}

fn parse(text: &str) -> Result<Annotations, FigureError> {
    if let Ok(Versioned { version }) = serde_json::from_str(text)
        && version > VERSION
    {
        return Err(FigureError::Annotations(format!("they have version {version}, and are for a newer Roadlens")));
    }
    let read: Annotations = serde_json::from_str(text).map_err(|error| FigureError::Annotations(error.to_string()))?;
    if read.marks.len() + read.steps.iter().map(|step| step.marks.len()).sum::<usize>() > MAX_MARKS {
        return Err(FigureError::Annotations(format!("they have over {MAX_MARKS} marks")));
    }
    Ok(read)
}

fn find_step(steps: Vec<Step>, name: Option<&str>) -> Result<Option<Step>, FigureError> {
    let Some(name) = name else { return Ok(steps.into_iter().next()) };
    let named = steps.iter().position(|step| step.name.to_lowercase() == name.to_lowercase());
    let index = named.or_else(|| name.parse::<usize>().ok()?.checked_sub(1)).filter(|index| *index < steps.len());
    let expected = || format!("the name or number of one of the {} steps", steps.len());
    let index = index.ok_or_else(|| FigureError::option("step", name, expected()))?;
    Ok(steps.into_iter().nth(index))
}

impl Shown {
    pub fn new(given: &FigureOptions) -> Result<Self, FigureError> {
        let Annotations { dim, marks, steps } =
            given.annotations.as_deref().map(parse).transpose()?.unwrap_or_default();
        let Some(step) = find_step(steps, given.step.as_deref())? else {
            return Ok(Self { options: given.clone(), is_dimmed: dim, marks });
        };
        let (own, given) = (step.options, given.clone());
        // A camera beside a step is where the reader has moved to.
        let moved = given.view.clone().filter(|view| given.step.is_some() && crate::options::camera(view).is_some());
        let framed = (!step.marks.is_empty()).then(|| "annotations".into());
        let options = FigureOptions {
            view: moved.or(own.view).or(given.view).or(framed),
            selection: own.selection.or(given.selection),
            route: own.route.or(given.route),
            layers: own.layers.or(given.layers),
            colouring: own.colouring.or(given.colouring),
            ..given
        };
        Ok(Self { options, is_dimmed: dim || step.dim, marks: [marks, step.marks].concat() })
    }
}
