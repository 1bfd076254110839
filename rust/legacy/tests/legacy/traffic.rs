use relais_legacy::{MigrationStage, TrafficReport};

#[test]
fn a_report_of_release_0_1_is_read_completely_even_with_a_non_finite_position() {
    let text = include_str!("../fixtures/traffic_version_1.json");
    let report = TrafficReport::from_json("traffic.json", text.as_bytes()).unwrap();
    let view = &report.views[0];
    assert_eq!(
        (view.view.as_str(), view.stage, view.events, view.legacy.len()),
        ("axial", MigrationStage::Shadow, 4, 4)
    );
    assert!(matches!(view.shadow[1].first_position, (x, 7.0) if x.is_nan()));
    assert_eq!(report.to_json(), text);
}
