use std::io::Cursor;

use roadlens_overlay::{PathColouring, Replay, ReplayLoader};
use roadlens_scene::ActorMesh;
use roadlens_testing::{assert_near, xodr::Road};
use roadlens_tracks::{TrackOptions, TrackReader};

/// The road runs east for 100 m, and climbs from 10 m by 1 in 10. Its lane's centre is at y = -2.
fn replay(table: &str) -> Replay {
    let map = Road::new("1").elevation(10.0, 0.1).map();
    let reader = TrackReader::open(Cursor::new(table.to_owned()), &TrackOptions::default(), map.snapshot().frames());
    let mut loader = ReplayLoader::new(reader.unwrap(), map.snapshot().network.clone(), None);
    while loader.read_on().unwrap() {}
    loader.finish()
}

const TWO: &str = "time_s,id,type,x,y,z,speed\n3,a,car,30,-1,0,10\n1,a,car,10,-1,0,5\n2,b,pedestrian,50,-2,0,1\n30,b,pedestrian,60,-2,0,1\n";

#[test]
fn road_users_are_on_the_road_between_their_poses_and_nowhere_else() {
    let replay = replay(TWO);
    let present = |time| replay.frame(time, None).present.iter().map(|(track, _)| *track).collect::<Vec<_>>();
    assert_eq!([0.9, 1.0, 2.0, 3.0, 15.0, 30.0].map(present), [vec![], vec![0], vec![0, 1], vec![0], vec![], vec![1]]);
    let frame = replay.frame(1.5, Some(0));
    let (car, status) = (frame.actors[0], frame.selected.unwrap());
    assert_eq!((car.actor_mesh(), &*status.lane, status.speed), (ActorMesh::Car, "1/0/-1", 5.0));
    assert!(car.placement().position.distance([15.0, -1.0, 11.5].into()) < 1e-6);
    assert_near((car.placement().rotation * glam::DVec3::X).z, 0.1_f64.atan().sin(), 1e-6);
    assert_near(status.offset, 1.0, 1e-6);
    assert_eq!(
        (replay.summary().span, replay.plot(0).unwrap().speeds),
        (Some([1.0, 30.0]), vec![[1.0, 5.0], [3.0, 10.0]])
    );
}

#[test]
fn paths_are_drawn_for_all_tracks_or_for_the_selected_one() {
    let replay = replay(TWO);
    let reach = |shows_all, selected| {
        replay.paths(PathColouring::Speed, shows_all, selected).tile.map(|it| it.bounds.max.x.floor())
    };
    assert_eq!([reach(true, None), reach(false, Some(0)), reach(false, None)], [Some(60.0), Some(30.0), None]);
    let steps: Vec<_> = replay.paths(PathColouring::Speed, true, None).legend.iter().map(|(from, _)| *from).collect();
    assert_eq!(steps, [0.0, 10.0, 20.0, 30.0, 40.0, 50.0]);
}

#[test]
fn poses_without_times_have_paths_and_no_timeline() {
    let replay = replay("x,y\n10,-1\n");
    assert!(replay.summary().span.is_none() && replay.frame(0.0, None).actors.is_empty());
    assert!(replay.paths(PathColouring::Offset, true, None).tile.is_some());
}
