#![no_main]

use relais::legacy::TrafficReport;
use relais_fuzz::check_result;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(report) = check_result(TrafficReport::from_json("file", bytes)) else { return };
    assert_eq!(TrafficReport::from_json("again", report.to_json().as_bytes()).unwrap().to_string(), report.to_string());
});
