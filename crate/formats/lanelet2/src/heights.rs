//! Gives every node a height, although some have no `ele`.

use crate::Map;

/// Returns each node's height, and a sentence on their source. If most nodes have one, the others take a neighbour's
/// along a way, or else the median.
pub fn heights(map: &Map) -> (Vec<f64>, String) {
    let mut heights: Vec<_> = map.nodes.iter().map(|node| node.height).collect();
    let mut known: Vec<_> = heights.iter().flatten().copied().collect();
    let (count, all) = (known.len(), heights.len());
    let (rest, description) = match count {
        0 => (0.0, "Flat, as no node has ele".into()),
        _ if count == all => (0.0, "Heights from ele".into()),
        _ if 2 * count < all => (0.0, format!("Flat, but for the {count} nodes that have ele")),
        _ => {
            for pair in map.ways.iter().flat_map(|way| {
                way.nodes
                    .windows(2)
                    .map(|pair| [pair[0], pair[1]])
                    .chain(way.nodes.windows(2).rev().map(|pair| [pair[1], pair[0]]))
            }) {
                heights[pair[1]] = heights[pair[1]].or(heights[pair[0]]);
            }
            let typical = roadlens_geometry::nth_number(&mut known, count / 2);
            (typical, format!("Heights from ele; the {} nodes without it take their neighbours'", all - count))
        }
    };
    (heights.into_iter().map(|height| height.unwrap_or(rest)).collect(), description)
}
