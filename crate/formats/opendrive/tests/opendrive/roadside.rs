use roadlens_format::{Format, InputFile, MapFiles, ReadContext};
use roadlens_network::{Network, Part};
use roadlens_opendrive::OpenDrive;
use roadlens_source::{Finding, Findings};

/// Road 1 runs 100 m along +x from the origin.
fn lowered(in_road: &str, beside_road: &str) -> (Network, Vec<Finding>) {
    let plan = "<planView><geometry s='0' x='0' y='0' hdg='0' length='100'><line/></geometry></planView>";
    let text =
        format!("<OpenDRIVE><road id='1' length='100' junction='-1'>{plan}{in_road}</road>{beside_road}</OpenDRIVE>");
    let (findings, files) = (Findings::default(), vec![InputFile::new("map", text)]);
    let context = ReadContext { variants: &[], formats: &[], findings: &findings, progress: &|_| () };
    let document = OpenDrive.read(MapFiles { files, projector: None }, &context).unwrap();
    (document.lower(&findings).unwrap().network, findings.into_sorted())
}

#[test]
fn a_continuous_repeat_may_follow_a_border_without_corners() {
    let object = "<objects><object id='a' s='0' t='5' length='1' width='1' height='1'>
        <repeat s='0' length='10' distance='10'/><repeat s='20' length='30' distance='0'/>
        <borders><border width='0.2'><cornerReference id='9'/></border></borders></object></objects>";
    let (network, _) = lowered(object, "");
    let Some(Part::Run { nodes, .. }) = network.objects[0].parts().last() else { panic!("it ends in no run") };
    let ends = [nodes[0], nodes[nodes.len() - 1]].map(|node| node.position.to_array());
    assert_eq!(ends, [[20.0, 5.0, 0.0], [50.0, 5.0, 0.0]]);
}

#[test]
fn a_platform_priority_or_signal_position_on_a_missing_road_is_reported() {
    let cases = [
        ("", "<station><platform id='p'><segment roadId='9' sStart='0' sEnd='5'/></platform></station>"),
        ("", "<junction id='j'><priority high='1' low='9'/></junction>"),
        ("<signals><signal id='s' s='5' t='0'><positionRoad roadId='9' s='0' t='0'/></signal></signals>", ""),
    ];
    for (in_road, beside_road) in cases {
        let rules: Vec<_> = lowered(in_road, beside_road).1.iter().map(|finding| finding.rule.id).collect();
        assert_eq!(rules, ["link.dangling"], "{in_road}{beside_road}");
    }
}
