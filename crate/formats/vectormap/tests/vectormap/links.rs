use roadlens_format::{Format, InputFile, MapFiles, ReadContext};
use roadlens_network::MAX_LINKS;
use roadlens_source::Findings;
use roadlens_vectormap::VectorMap;

#[test]
fn a_link_over_the_limit_is_reported() {
    let branches: String = (0..=MAX_LINKS).map(|branch| format!("{},1,1,2,3\n", branch + 2)).collect();
    let tables = [
        ("point", "PID,Bx,Ly\n1,0,0\n2,0,10\n3,0,20\n".to_owned()),
        ("node", "NID,PID\n1,1\n2,2\n3,3\n".to_owned()),
        ("dtlane", "DID,LW,RW\n1,2,2\n".to_owned()),
        ("lane", format!("LnID,DID,BLID,BNID,FNID\n1,1,0,1,2\n{branches}")),
    ];
    let files = tables.map(|(name, text)| InputFile::new(format!("{name}.csv"), text)).into();
    let findings = Findings::default();
    let context = ReadContext { variants: &[], formats: &[], findings: &findings, progress: &|_| () };
    let map = VectorMap.read(MapFiles { files, projector: None }, &context).unwrap().lower(&findings).unwrap();
    assert_eq!(map.network.lanes[0].links[1].len(), MAX_LINKS);
    let rules: Vec<_> = findings.into_sorted().iter().map(|finding| finding.rule.id).collect();
    assert_eq!(rules, ["limit.exceeded"]);
}
