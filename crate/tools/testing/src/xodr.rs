//! Writes small OpenDRIVE maps.

use roadlens_engine::Map;

pub fn document(body: &str) -> String {
    format!("<OpenDRIVE>\n<header revMajor='1' revMinor='8' name='Straße'/>\n{body}\n</OpenDRIVE>\n")
}

pub fn map(body: &[String]) -> Map {
    super::open(document(&body.join("\n")))
}

/// A record with the coefficients a and b.
pub fn linear(name: &str, start: f64, a: f64, b: f64) -> String {
    format!("<{name} s='{start}' sOffset='{start}' a='{a}' b='{b}' c='0' d='0'/>")
}

pub fn lane(id: i32, kind: &str, inside: &str) -> String {
    format!("<lane id='{id}' type='{kind}'>{inside}</lane>")
}

/// 4 m wide.
pub fn driving(id: i32, inside: &str) -> String {
    lane(id, "driving", &(linear("width", 0.0, 4.0, 0.0) + inside))
}

pub fn section(s: f64, left: &str, right: &str) -> String {
    format!("<laneSection s='{s}'><left>{left}</left><right>{right}</right></laneSection>")
}

pub fn road_link(end: &str, road: &str, contact: &str) -> String {
    format!("<link><{end} elementType='road' elementId='{road}' contactPoint='{contact}'/></link>")
}

pub fn lane_link(end: &str, lane: i32) -> String {
    format!("<link><{end} id='{lane}'/></link>")
}

/// By default 100 m straight along +x from the origin, with one 4 m lane on each side.
#[derive(Clone)]
pub struct Road {
    id: String,
    attributes: String,
    start: [f64; 3],
    length: f64,
    shape: String,
    inside: String,
    lanes: String,
}

impl Road {
    pub fn new(id: &str) -> Self {
        let lanes = section(0.0, &driving(1, ""), &driving(-1, ""));
        let (attributes, inside) = Default::default();
        Self { id: id.into(), attributes, start: [0.0; 3], length: 100.0, shape: "<line/>".into(), inside, lanes }
    }

    pub fn attributes(self, attributes: &str) -> Self {
        Self { attributes: attributes.into(), ..self }
    }

    pub fn from(self, x: f64, y: f64, heading: f64) -> Self {
        Self { start: [x, y, heading], ..self }
    }

    pub fn shape(self, shape: &str, length: f64) -> Self {
        Self { shape: shape.into(), length, ..self }
    }

    pub fn arc(self, curvature: f64, length: f64) -> Self {
        self.shape(&format!("<arc curvature='{curvature}'/>"), length)
    }

    pub fn with(self, child: &str) -> Self {
        Self { inside: self.inside + child, ..self }
    }

    pub fn objects(self, objects: &str) -> Self {
        self.with(&format!("<objects>{objects}</objects>"))
    }

    pub fn signals(self, signals: &str) -> Self {
        self.with(&format!("<signals>{signals}</signals>"))
    }

    pub fn elevation(self, height: f64, slope: f64) -> Self {
        self.with(&format!("<elevationProfile>{}</elevationProfile>", linear("elevation", 0.0, height, slope)))
    }

    pub fn lateral(self, records: &str) -> Self {
        self.with(&format!("<lateralProfile>{records}</lateralProfile>"))
    }

    pub fn lanes(self, lanes: &str) -> Self {
        Self { lanes: lanes.into(), ..self }
    }

    pub fn right(self, lanes: &str) -> Self {
        self.lanes(&section(0.0, "", lanes))
    }

    pub fn xml(self) -> String {
        let Self { id, attributes, start: [x, y, heading], length, shape, inside, lanes } = self;
        let geometry = format!("<geometry s='0' x='{x}' y='{y}' hdg='{heading}' length='{length}'>{shape}</geometry>");
        let body = format!("<planView>{geometry}</planView>{inside}<lanes>{lanes}</lanes>");
        format!("<road id='{id}' length='{length}' {attributes}>{body}</road>")
    }

    pub fn document(self) -> String {
        document(&self.xml())
    }

    pub fn map(self) -> Map {
        map(&[self.xml()])
    }
}
