//! Writes small Lanelet2 maps.

use roadlens_engine::Map;

/// Points that are equal are one node. Tags and members are written `key=value key=value`.
#[derive(Default)]
pub struct Osm {
    nodes: Vec<[f64; 2]>,
    body: String,
}

fn tags(text: &str) -> String {
    let pairs = text.split_whitespace().filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| format!("<tag k='{key}' v='{value}'/>")).collect()
}

impl Osm {
    pub fn way(mut self, id: i64, points: &[[f64; 2]], way_tags: &str) -> Self {
        self.body += &format!("<way id='{id}'>");
        for point in points {
            if !self.nodes.contains(point) {
                self.nodes.push(*point);
            }
            self.body += &format!("<nd ref='{}'/>", self.nodes.iter().position(|node| node == point).unwrap());
        }
        self.body += &format!("{}</way>\n", tags(way_tags));
        self
    }

    pub fn relation(mut self, id: &str, members: &str, relation_tags: &str) -> Self {
        self.body += &format!("<relation id='{id}'>");
        for (role, id) in members.split_whitespace().filter_map(|pair| pair.split_once('=')) {
            let kind = if ["regulatory_element", "yield", "right_of_way"].contains(&role) { "relation" } else { "way" };
            self.body += &format!("<member type='{kind}' role='{role}' ref='{id}'/>");
        }
        self.body += &format!("{}</relation>\n", tags(relation_tags));
        self
    }

    pub fn lanelet(self, id: &str, members: &str, lanelet_tags: &str) -> Self {
        self.relation(id, members, &format!("type=lanelet {lanelet_tags}"))
    }

    /// Way 1 along y = 0 and way 2 along y = 4, from x = 0 to 100.
    pub fn straight() -> Self {
        Self::default().way(1, &[[0.0, 0.0], [100.0, 0.0]], "").way(2, &[[0.0, 4.0], [100.0, 4.0]], "")
    }

    /// `node` writes a node's attributes and tags from its point.
    pub fn xml(&self, node: impl Fn([f64; 2]) -> [String; 2]) -> String {
        let nodes = self.nodes.iter().enumerate().map(|(id, point)| {
            let [attributes, node_tags] = node(*point);
            format!("<node id='{id}' {attributes}>{}</node>\n", tags(&node_tags))
        });
        format!("<osm>\n{}{}</osm>", nodes.collect::<String>(), self.body)
    }

    pub fn local(&self) -> String {
        self.xml(|[x, y]| ["lat='' lon=''".into(), format!("local_x={x} local_y={y}")])
    }

    pub fn map(&self) -> Map {
        super::open(self.local())
    }
}
