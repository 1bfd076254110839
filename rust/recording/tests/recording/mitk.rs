//! Importing the XML of MITK's `EventRecorder`.

use relais_interaction::*;
use relais_recording::Recording;

use crate::{MITK, collect_events};

fn parse(text: &str) -> Recording {
    Recording::parse("mitk.xml", text.as_bytes()).unwrap()
}

#[test]
fn recordings_load_without_sizes_end_tags_or_key_names() {
    let unterminated = parse(&MITK[..MITK.find("value=\" \"").unwrap()]);
    assert_eq!(unterminated.entries, parse(MITK).entries[..2]);
    assert!(unterminated.warnings[0].cause.contains("never stopped"));

    let without_size = parse(&MITK.replace("RenderSizeY=\"300\"", ""));
    assert_eq!(collect_events(&without_size)[0].position, (40.0, -100.0).into());
    assert_eq!(without_size.warnings.iter().filter(|warning| warning.cause.contains("height of \"axial\"")).count(), 1);

    let without_key_name = parse(&MITK.replace("value=\" \"", "value=\"\""));
    assert_eq!((without_key_name.entries.len(), without_key_name.warnings.len()), (2, 2));
}

#[test]
fn device_pixels_with_y_up_become_logical_pixels() {
    let recording = Recording::from_mitk("mitk.xml", MITK.as_bytes(), 2.0).unwrap();
    let press = Event::press(Buttons::LEFT, (20.0, 100.0)).with_modifiers(Modifiers::SHIFT | Modifiers::CTRL);
    let press = Event { world: Some(WorldPoint { x: 1.5, y: -2.0, z: 30.0 }), ..press };
    let wheel = Event::scroll(-120.0, (20.0, 0.0)).with_buttons(Buttons::LEFT);
    assert_eq!(collect_events(&recording), [press, wheel, Event::key_press("Space")]);
    assert_eq!(recording.warnings[0].to_string(), "mitk.xml:20:3: TRACKEREVENT is skipped");
}

#[test]
fn key_releases_are_imported() {
    let recording = parse(&MITK.replace("INTERACTIONKEYEVENT", "INTERACTIONKEYRELEASEEVENT"));
    assert_eq!(collect_events(&recording)[2], Event::key_release("Space"));
}
