//! Maps of many like parts. Part n lies along y = 20 n, from x = 0 to 100, and is written on a line of its own.

use roadlens_testing::xodr::{Road, document, driving};

fn repeated(bytes: usize, part: impl Fn(usize) -> String) -> String {
    let mut text = String::new();
    for number in 0.. {
        text += &(part(number) + "\n");
        if text.len() >= bytes {
            break;
        }
    }
    text
}

/// Every hundredth road has a decimal comma.
pub fn road(number: usize) -> String {
    let mark = "<roadMark sOffset='0' type='solid'/>";
    let sign = format!("<signal id='{number}' s='40' t='-5' type='206' country='DE' orientation='+'/>");
    let road = Road::new(&number.to_string()).from(0.0, 20.0 * number as f64, 0.0).attributes("junction='-1'");
    let road = road.right(&(driving(-1, mark) + &driving(-2, ""))).signals(&sign).with(&" ".repeat(500)).xml();
    if number.is_multiple_of(100) { road.replacen("hdg='0'", "hdg='0,0'", 1) } else { road }
}

pub fn roads(bytes: usize) -> String {
    document(&repeated(bytes, road))
}

pub fn lanelets(bytes: usize) -> String {
    let lanelet = |number: usize| {
        let (first, y) = (10 * number + 1, 20 * number);
        let node = |(id, [x, y]): (usize, [usize; 2])| {
            format!("<node id='{id}' lat='' lon=''><tag k='local_x' v='{x}'/><tag k='local_y' v='{y}'/></node>")
        };
        let nodes: String = (first..).zip([[0, y], [100, y], [0, y + 4], [100, y + 4]]).map(node).collect();
        let way = |id, from: usize| format!("<way id='{id}'><nd ref='{from}'/><nd ref='{}'/></way>", from + 1);
        let member = |role, id| format!("<member type='way' role='{role}' ref='{id}'/>");
        let (ways, members) = (
            way(first + 4, first) + &way(first + 5, first + 2),
            member("right", first + 4) + &member("left", first + 5),
        );
        let tags = "<tag k='type' v='lanelet'/><tag k='subtype' v='road'/>";
        format!("{nodes}{ways}<relation id='{}'>{members}{tags}</relation>{}", first + 6, " ".repeat(1000))
    };
    format!("<osm>\n{}</osm>", repeated(bytes, lanelet))
}
