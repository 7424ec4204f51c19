mod listings;
mod plots;
mod search;

use roadlens_engine::Map;
use roadlens_testing::{open, xodr::*};

/// Road 508 runs 100 m east from (1000, 2000), with a second section from s = 60. Road 7 is in junction 7.
fn streets(header: &str) -> Map {
    let both = |s| section(s, &driving(1, ""), &driving(-1, ""));
    let light = "<signals><signal id='33' name='North light' s='90' t='-6' dynamic='yes' type='1000001' \
        orientation='+' zOffset='0'/></signals>";
    let main = Road::new("508").attributes("name='Rue Émile'").from(1000.0, 2000.0, 0.0);
    let roads = [
        main.lanes(&(both(0.0) + &both(60.0))).with(light).xml(),
        Road::new("7").attributes("junction='7' name='Rue Basse'").from(1100.0, 2000.0, 0.0).arc(0.05, 20.0).xml(),
    ];
    open(format!("<OpenDRIVE>{header}{}<junction id='7' name='Cross'/></OpenDRIVE>", roads.concat()))
}

const ON_EARTH: &str = "<header name='A &amp; B' vendor=''><geoReference><![CDATA[ +proj=tmerc +lat_0=48 +lon_0=11 \
    +x_0=1000 +y_0=2000 +datum=WGS84 ]]></geoReference></header>";
