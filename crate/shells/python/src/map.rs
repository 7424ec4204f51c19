//! An open map. `_map.py` checks the arguments and documents the methods. Answers that are no tables are the command's
//! JSON.

use std::{path::PathBuf, sync::OnceLock};

use anyhow::{Context, Result};
use glam::DVec2;
use pyo3::{prelude::*, types::PyType};
use roadlens_cli::{
    Syntax,
    check::{self, Listed, RuleOptions},
    diff::Changes,
    export::Export,
    locate::{self, Answer},
    render::Picture,
    table,
};
use roadlens_diff::{Diff, USUAL_TOLERANCE};
use roadlens_engine::{Map, PROFILES};
use roadlens_export::ExportOptions;
use roadlens_figure::FigureOptions;
use roadlens_matching::Matcher;
use roadlens_table::Table;
use serde_json::to_string as json;

use crate::{
    call::call,
    columns::Columns,
    input::{Contents, Input, Origin},
    matching::{self, AlignmentWords, FileOptions, PoseColumns},
    words::word,
};

#[pyclass(frozen, module = "roadlens._native")]
pub struct NativeMap {
    input: Input,
    map: Map,
    /// The matcher is kept, since it remembers the lanes that it has sampled.
    matcher: OnceLock<Matcher>,
}

impl NativeMap {
    fn new(input: Input, warn: &dyn Fn(&str)) -> Result<Self> {
        Ok(Self { map: input.open(warn)?, input, matcher: OnceLock::new() })
    }

    fn with_matcher(&self) -> (&Map, &Matcher) {
        (&self.map, self.matcher.get_or_init(|| Matcher::new(self.map.snapshot().network.clone())))
    }
}

fn profile_named(name: &str) -> Result<&'static str> {
    let names = PROFILES.iter().map(|profile| profile.name);
    let found = names.clone().find(|own| own.eq_ignore_ascii_case(name));
    found.with_context(|| format!("profile: there is no \"{name}\", only {}", Vec::from_iter(names).join(", ")))
}

#[pymethods]
impl NativeMap {
    #[staticmethod]
    fn open(py: Python, paths: Vec<PathBuf>, dem: Option<PathBuf>) -> PyResult<Self> {
        call(py, |warn| Self::new(Input::read(&paths, dem.as_deref())?, warn))
    }

    fn open_version(&self, py: Python, paths: Vec<PathBuf>) -> PyResult<Self> {
        call(py, |warn| Self::new(self.input.read_version(&paths)?, warn))
    }

    /// Restores a pickle. Any warnings were given when the map was first opened.
    #[new]
    fn restore(py: Python, origin: Origin, contents: Contents) -> PyResult<Self> {
        call(py, |_| Self::new(Input::restore(origin, contents)?, &|_| ()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Origin, Contents))> {
        Ok((py.get_type::<Self>(), (self.input.origin.clone(), self.files(py)?)))
    }

    fn files(&self, py: Python) -> PyResult<Contents> {
        call(py, |_| self.input.contents())
    }

    fn origin(&self) -> Origin {
        self.input.origin.clone()
    }

    fn require_item(&self, py: Python, name: &str) -> PyResult<()> {
        call(py, |_| Ok(self.map.network().require_item(name).map(drop)?))
    }

    fn info(&self, py: Python) -> PyResult<String> {
        call(py, |_| Ok(json(self.map.info())?))
    }

    fn locate(&self, py: Python, x: f64, y: f64, z: Option<f64>) -> PyResult<String> {
        call(py, |_| Ok(json(&Answer::at(&self.map, DVec2::new(x, y), z))?))
    }

    fn locate_on_earth(&self, py: Python, lat: f64, lon: f64, z: Option<f64>) -> PyResult<String> {
        call(py, |_| Ok(json(&Answer::at(&self.map, locate::map_point(&self.map, lat, lon)?, z))?))
    }

    fn route(&self, py: Python, start: &str, goal: &str) -> PyResult<String> {
        call(py, |_| Ok(json(&self.map.route(start, goal)?)?))
    }

    fn table(&self, py: Python, of: &str, r#where: Option<&str>, sort: Option<&str>) -> PyResult<Columns> {
        call(py, |_| {
            let kind = word("of", of)?;
            let (filter, order) = table::parse_query(kind, r#where, sort, Syntax::Keywords)?;
            Ok(Columns::of_table(kind, &Table::new(self.map.network(), kind).select(&filter, order)))
        })
    }

    fn check(
        &self,
        py: Python,
        ignore: Vec<String>,
        enable: Vec<String>,
        profile: Option<&str>,
        config: Option<PathBuf>,
    ) -> PyResult<String> {
        call(py, |_| {
            let (profile, input) = (profile.map(profile_named).transpose()?, &self.input);
            let options = RuleOptions { ignore, enable, profile, config, fail_on: None };
            let settings = options.settings_for(input.parts().first().unwrap_or(&input.path()), Syntax::Keywords)?;
            // A check is about what the map itself says.
            let undraped = input.open_undraped()?;
            let mut findings = check::check_open_map(undraped.as_ref().unwrap_or(&self.map), &settings, profile)?;
            check::finish(&mut findings, &settings, input.path(), input.origin.main_file.as_ref());
            Ok(json(&Listed { findings: findings.iter().collect(), known: None })?)
        })
    }

    fn diff(&self, py: Python, new: &Self, tolerance: Option<f64>) -> PyResult<String> {
        call(py, |_| {
            let diff = Diff::new([self.map.version(), new.map.version()], tolerance.unwrap_or(USUAL_TOLERANCE));
            Ok(json(&Changes { changes: &diff.changes })?)
        })
    }

    fn export(
        &self,
        py: Python,
        output: PathBuf,
        options: (Vec<String>, Option<f64>, Option<String>, bool),
        replace_map: bool,
    ) -> PyResult<()> {
        let (only, tolerance, origin, rht) = options;
        call(py, |warn| {
            let options = ExportOptions { only, tolerance, origin, rht };
            Export::new(&self.input.parts(), &output, options, replace_map, Syntax::Keywords)?.save(&self.map, warn)
        })
    }

    /// The options are a JSON object of texts.
    fn render(&self, py: Python, output: PathBuf, size: [u32; 2], scale: f64, options: &str) -> PyResult<()> {
        call(py, |_| {
            let options: FigureOptions = serde_json::from_str(options)?;
            let picture = Picture::new(&self.input.parts(), &output, size, scale, options)?;
            picture.save(self.input.open_variant(picture.variants())?.as_ref().unwrap_or(&self.map))
        })
    }

    fn match_file(
        &self,
        py: Python,
        path: PathBuf,
        options: FileOptions,
        alignment: AlignmentWords,
    ) -> PyResult<Columns> {
        call(py, |warn| matching::match_file(self.with_matcher(), &path, options, &alignment, warn))
    }

    fn match_columns(&self, py: Python, poses: PoseColumns, alignment: AlignmentWords) -> PyResult<Columns> {
        call(py, |warn| matching::match_columns(self.with_matcher(), &poses, &alignment, warn))
    }
}
