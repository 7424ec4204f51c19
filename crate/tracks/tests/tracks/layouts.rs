//! The tables of known datasets and tools, with rows of our own.

use std::f64::consts::PI;

use roadlens_network::Participant;
use roadlens_testing::assert_near;
use roadlens_tracks::TrackOptions;

use crate::{read, try_read};

#[test]
fn interaction_starts_its_ids_again_in_each_case() {
    let own = read(
        "case_id,track_id,frame_id,timestamp_ms,agent_type,x,y,vx,vy,psi_rad,length,width\n\
         1,1,1,100,car,10,20,3,4,0.5,4.5,1.75\n2,1,1,100,pedestrian/bicycle,30,40,0,1,,,\n",
    );
    assert_eq!((own.times(), own.ids(), own.poses[1].track), (vec![0.1; 2], vec!["1/1", "2/1"], 1));
    assert_eq!((own.poses[0].heading, own.poses[0].speed, own.poses[1].heading), (Some(0.5), Some(5.0), None));
    assert_eq!(
        (own.tracks[0].size, own.tracks[1].kind),
        ([Some(4.5), Some(1.75), None], Some(Participant::Pedestrian))
    );
}

#[test]
fn levelx_has_frames_and_degrees() {
    let own = read(
        "recordingId,trackId,frame,trackLifetime,xCenter,yCenter,heading,width,length,xVelocity,yVelocity\n\
         0,3,50,0,10,-20,2,0,0,0,0\n",
    );
    assert_eq!((own.times(), own.points(), own.ids()), (vec![2.0], vec![[10.0, -20.0]], vec!["3"]));
    assert_near(own.poses[0].heading.unwrap(), PI / 90.0, 1e-12);
    assert_eq!(own.tracks[0].kind, Some(Participant::Pedestrian));
}

#[test]
fn highd_has_the_corner_of_a_box_in_a_picture() {
    let own = read("frame,id,x,y,width,height,xVelocity,yVelocity,frontSightDistance\n25,1,100,20,4,2,30,0,50\n");
    assert_eq!(
        (own.times(), own.points(), own.tracks[0].size),
        (vec![1.0], vec![[102.0, -21.0]], [Some(4.0), Some(2.0), None])
    );
}

#[test]
fn omega_prime_has_the_numbers_of_osi() {
    let own = read("total_nanos,idx,x,y,yaw,type,role,subtype\n0,0,1,2,0,2,0,12\n0,1,1,2,0,3,-1,-1\n");
    assert_eq!([0, 1].map(|track| own.tracks[track].kind), [Participant::Bus, Participant::Pedestrian].map(Some));
}

#[test]
fn a_converted_recording_of_esmini_has_t_beside_the_time() {
    let own = read(
        "Version: 2, OpenDRIVE: a.xodr, 3DModel: \ntime, id, name, x, y, z, h, p, r, t, s, speed, wheel_angle, wheel_rot\n\
         0.500, 0, Ego, 1.0, 2.0, 3.0, 1.5, 0, 0, -8, 50, 30, 0, 0\n",
    );
    assert_eq!((own.times(), own.poses[0].heading, own.ids()), (vec![0.5], Some(1.5), vec!["0"]));
    assert_eq!(own.tracks[0].name.as_deref(), Some("Ego"));
}

#[test]
fn a_log_of_esmini_has_a_block_of_columns_for_each_road_user() {
    let names =
        "Entity_Name [-],Entity_ID [-],bb_x [m],World_Position_X [m],World_Position_Y [m],World_Heading_Angle [rad]";
    let block = |number| names.split(',').map(|name| format!("#{number} {name}, ")).collect::<String>();
    let own = read(format!(
        "Number of Vehicles: 2\nIndex [-], TimeStamp [s], {}{}\n\
         0, 0.25, Ego, 0, 1.25, 1, 2, 0.5, Other, 7, 0, 3, 4, 1, \n1, 0.5, Other, 7, 0, 5, 6, 1, \n",
        block(1),
        block(2)
    ));
    assert_eq!((own.times(), own.ids()), (vec![0.25, 0.25, 0.5], vec!["0", "7", "7"]));
    assert_eq!((own.points(), own.tracks[0].middle_ahead), (vec![[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]], 1.25));
    assert!(own.warnings.is_empty());
}

/// The recording's origin lies 200 m east and 300 m north of the map's.
#[test]
fn levelx_meta_files_give_the_rate_the_place_and_the_classes() {
    let meta_files = [
        "recordingId,frameRate,latLocation,lonLocation,xUtmOrigin,yUtmOrigin\n0,10,0.003,9.002,500200,300\n",
        "recordingId,trackId,width,class\n0,3,0,bicycle\n",
    ];
    let options = TrackOptions { meta_files: meta_files.map(Into::into).into(), ..Default::default() };
    let own =
        try_read("recordingId,trackId,frame,xCenter,yCenter,heading,width\n0,3,50,10,-20,90,0\n", &options).unwrap();
    assert_eq!((own.times(), own.tracks[0].kind), (vec![5.0], Some(Participant::Bicycle)));
    assert_near(own.poses[0].point.distance([210.0, 280.0].into()), 0.0, 1e-6);
    assert_near(own.poses[0].heading.unwrap(), PI / 2.0, 1e-6);
}

#[test]
fn a_kind_is_not_taken_from_a_part_of_another_word() {
    use Participant::*;
    let kinds = [("stopped_car", Car), ("motor_vehicle", Car), ("Moped", Motorcycle), ("ped", Pedestrian)];
    for (word, kind) in kinds {
        assert_eq!(read(format!("x,y,agent_type\n1,2,{word}\n")).tracks[0].kind, Some(kind), "{word}");
    }
}
