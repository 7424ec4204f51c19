//! Files with a few wrong bytes are shown or refused, and never panic.

use glam::dvec3;

use crate::{clouds::pcd, support::*, vectors::IN_DEGREES};

const CASES: usize = 150;

#[test]
fn damaged_clouds_and_vectors_are_shown_or_refused() {
    let (map, mut random) = (street(), fastrand::Rng::with_seed(1));
    let vectors = format!(r#"{{"type": "Polygon", "coordinates": [{IN_DEGREES}]}}"#);
    let seeds: [&[u8]; 4] = [
        &pcd((0..20).map(|x| dvec3(x.into(), 0.5, 10.0))),
        include_bytes!("../../../cloud/tests/files/compressed.pcd"),
        include_bytes!("../../../cloud/tests/files/keys.las"),
        vectors.as_bytes(),
    ];
    for seed in seeds {
        let mut shown = 0;
        for _ in 0..CASES {
            let mut bytes = seed.to_vec();
            for _ in 0..2 {
                bytes[random.usize(..seed.len().min(400))] = random.choice(*b"09-e. \n\0\xff").unwrap();
            }
            if let Ok(mut dataset) = try_load(&map, &[&bytes]) {
                dataset.align(Default::default(), 0.0);
                nodes(&dataset);
                shown += 1;
            }
        }
        assert!((1..CASES).contains(&shown), "{shown} are shown");
    }
}
