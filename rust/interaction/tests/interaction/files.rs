use relais_base::{location, xml};
use relais_interaction::*;

use crate::fixture::*;

fn parse_config(entries: &str) -> Config {
    set_report_sink(|_| {});
    Config::parse("C.xml", format!("<config>{entries}</config>")).unwrap()
}

fn format_entry(class: &str, name: &str, attributes: &[(&str, &str)]) -> String {
    let elements: String =
        attributes.iter().map(|(name, value)| format!("<attribute name='{name}' value='{value}'/>")).collect();
    format!("<event_variant class='{class}' name='{name}'>{elements}</event_variant>")
}

fn get_variant(config: &Config, event: &Event) -> String {
    config.variant_of(event).name().unwrap_or("-".into())
}

fn get_parse_error(xml: impl AsRef<[u8]>) -> String {
    Pattern::parse("P.xml", xml).unwrap_err().to_string()
}

#[test]
fn rule_1_structure_ignores_case_and_names_do_not() {
    let fixture = Fixture::new();
    let xml = "<stateMachine NAME='x'>stray<state name='Idle' startstate='TRUE' ID='1'>
        <transition event_class='mousepressevent' event_variant='down' target='IDLE'><action name='wrong'/></transition>
        <transition event_class='MOUSEPRESSEVENT' event_variant='Down' target='held'>
        <condition name='c' inverted='True'/><action name='Go'/></transition></state>
        <state name='HELD' state_mode='grab_input'/></stateMachine>";
    let (_, a) = fixture.add_node("a", 0, idle_pattern());
    a.set_pattern(&Pattern::parse("P.xml", xml).unwrap()).unwrap();
    a.on_condition("C", |_| true).unwrap();
    a.on_condition("c", |_| false).unwrap();
    assert_eq!(fixture.dispatch_all([press_event()]), "a.Go");
    assert_eq!(
        (get_state(&a), fixture.view.grab_owner(), fixture.reports.take()),
        ("HELD".into(), Some(a), String::new())
    );
}

#[test]
fn rules_1_and_27_key_names_are_not_trimmed_or_split() {
    let keys = [("Comma", ","), ("Blank", " "), ("Small", "a")];
    let config =
        parse_config(&keys.map(|(name, key)| format_entry("InteractionKeyEvent", name, &[("Key", key)])).concat());
    assert_eq!(
        [",", " ", "Space", "a", "A"].map(|name| get_variant(&config, &key_event(name))),
        ["Comma", "Blank", "Blank", "Small", "StdA"]
    );
}

#[test]
fn rule_2_signatures_use_only_what_applies() {
    let config = parse_config(
        &[
            format_entry(
                "MousePressEvent",
                "Chord",
                &[("EventButton", "leftmousebutton"), ("ButtonState", "RightMouseButton"), ("Modifiers", "Ctrl, alt")],
            ),
            format_entry("MouseMoveEvent", "Move", &[("EventButton", "Nonsense"), ("Key", "A")]),
            format_entry("MouseWiggleEvent", "Wiggle", &[]),
            format_entry("MouseReleaseEvent", "Bad", &[("EventButton", "LeftMouseButon")]),
            "<param name='most' value='4'/>".into(),
        ]
        .concat(),
    );
    let chord = press_event().with_buttons(LEFT | RIGHT).with_modifiers(Modifiers::CTRL | Modifiers::ALT);
    assert_eq!(
        [chord, press_event(), hover_event(), release_event()].map(|event| get_variant(&config, &event)),
        ["Chord", "-", "Move", "-"]
    );
    let codes: Vec<_> = config.warnings().iter().map(|warning| warning.code).collect();
    assert_eq!(codes, ["no-effect", "no-effect", "unknown-class", "unknown-value"]);
    assert!(config.warnings()[3].message.ends_with("did you mean \"LeftMouseButton\"?"));
    let interactor = Interactor::with(&idle_pattern().build().unwrap(), &config);
    assert_eq!(interactor.property("most").unwrap().as_deref(), Some("4"));
}

#[test]
fn rule_3_later_entries_replace_earlier_ones() {
    let click = |name, button| format_entry("MousePressEvent", name, &[("EventButton", button)]);
    let base = parse_config(
        &[click("Old", "LeftMouseButton"), click("A", "LeftMouseButton"), click("A", "RightMouseButton")].concat(),
    );
    let stack = Config::stack([&base, &parse_config(&click("B", "RightMouseButton"))]);
    let names = |config| [LEFT, RIGHT].map(|button| get_variant(config, &Event::press(button, POSITION)));
    assert_eq!(names(&base), ["A", "A"]);
    assert_eq!(names(&stack), ["A", "B"]);
}

#[test]
fn rules_4_and_5_wheels_keys_and_signals() {
    let config = parse_config(
        &[
            format_entry("MouseWheelEvent", "Any", &[]),
            format_entry("MouseWheelEvent", "Up", &[("ScrollDirection", "UP")]),
            format_entry("InternalEvent", "Renamed", &[("SignalName", "Ping")]),
        ]
        .concat(),
    );
    let events = [1.0, -120.0, 0.0].map(|delta| Event::scroll(delta, POSITION));
    assert_eq!(events.map(|event| get_variant(&config, &event)), ["Up", "Any", "Any"]);
    assert_eq!(get_variant(&config, &Event::internal("Ping")), "Ping");
    assert_eq!(get_variant(&config, &key_event("X").with_modifiers(Modifiers::CTRL)), "StdX");
}

#[test]
fn rule_24_apps_add_classes() {
    let fixture = Fixture::new();
    let pedal = EventClass::register("PedalEvent", EventClass::POSITION, &["Pedal"]).unwrap();
    assert_eq!(EventClass::register("pedalevent", EventClass::POSITION, &["Pedal"]), Ok(pedal));
    assert!(EventClass::register("MouseMoveEvent", EventClass::ANY, &[]).is_err());
    let (_, a) =
        fixture.add_node("a", 0, idle_pattern().on("InteractionPositionEvent", "Brake", "idle").action("brake"));
    a.set_config(&parse_config(&format_entry("PedalEvent", "Brake", &[("Pedal", "Left")]))).unwrap();
    assert_eq!(fixture.dispatch_all(["right", "LEFT"].map(|side| Event::custom(pedal, &[("Pedal", side)]))), "a.brake");
}

#[test]
fn rule_26_errors_name_file_line_and_cause() {
    assert_eq!(
        get_parse_error("\n<statemachine><state name='a'/></statemachine>"),
        "P.xml:2:1: the pattern has no start state: mark one with startstate=\"true\""
    );
    assert!(
        get_parse_error("<statemachine><state name='a' startState='true'/></statemachine>")
            .contains("did you mean \"startstate\"")
    );
    assert_eq!(
        get_parse_error(
            "<statemachine>\r\n<state name='idle' startstate='true'>\r  <transition target='idel'/></state></statemachine>"
        ),
        "P.xml:3:3: the target state \"idel\" does not exist; did you mean \"idle\"?"
    );
    assert!(get_parse_error("<statemachine>\n<state name='a'>\n</statemachine>").starts_with("P.xml:3:1: "));
    assert_eq!(get_parse_error("<statemachine>\n<state name='a'>"), "P.xml:2:1: <state> is never closed");
    assert_eq!(get_parse_error(""), "P.xml:1:1: the file holds no XML element");
    assert!(get_parse_error("<config/>").contains("not <config>"));
    assert!(
        get_parse_error("<stateMachine><state NAME='a' START_STATE='TRUE'/></stateMachine>").contains("legacy convert")
    );
    assert!(Pattern::load("no/such.xml").unwrap_err().to_string().starts_with("no/such.xml: cannot read the file"));
    assert!(Pattern::builder("B").action("a").build().unwrap_err().cause.contains("needs a transition"));
    assert!(Config::builder("B").bind("A", "Nonsense").build().unwrap_err().cause.contains("unknown event class"));
}

#[test]
fn encodings_prefixes_and_doctypes_change_nothing() {
    let body =
        "<!DOCTYPE statemachine><m:statemachine xmlns:m='urn:m'><m:state name='é' startstate='true'/></m:statemachine>";
    let declared = |encoding: &str| format!("<?xml version='1.0' encoding='{encoding}'?>{body}");
    let latin1 = |text: &str| text.chars().map(|character| character as u8).collect::<Vec<u8>>();
    let utf16 =
        |order: fn(u16) -> [u8; 2]| format!("\u{feff}{}", declared("UTF-16")).encode_utf16().flat_map(order).collect();
    let files = [
        format!("\u{feff}{body}").into(),
        declared("utf-16").into(),
        latin1(&declared("ISO-8859-1")),
        latin1(&format!("\r\n  {}", declared("windows-1252"))),
        latin1(&declared("ISO-8859-1").replacen(' ', &" ".repeat(200), 1)),
        body.replace('é', "&#xE9;").into(),
        body.replace("name=", "xmlns:ed='urn:ed' ed:name='Pretty' name=").into(),
        body.replace("'true'", "' true '").into(),
        body.replacen('>', " [<!-- it's ]> --><!ATTLIST state note CDATA ']>'><!ENTITY unused 'x'>]>", 1).into(),
        declared("UTF-16").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in files {
        assert_eq!(Pattern::parse("P.xml", bytes).unwrap().states()[0].name.as_str(), "é");
    }
    assert!(get_parse_error(latin1(body)).contains("not valid UTF-8"));
    assert!(get_parse_error(declared("klingon")).contains("unknown encoding \"klingon\""));
}

#[test]
fn input_past_a_limit_is_rejected() {
    assert!(get_parse_error("<a>".repeat(100_000)).contains("deeper than the limit"));
    assert!(get_parse_error(vec![b' '; xml::MAX_BYTES + 1]).contains("larger than the limit"));
    assert!(
        get_parse_error(format!("<a {}/>", (0..100).map(|index| format!("a{index}='' ")).collect::<String>()))
            .contains("more attributes")
    );
    assert!(
        get_parse_error(format!("<a name='{}'/>", "n".repeat(xml::MAX_NAME + 1))).contains("longer than the limit")
    );
    assert!(get_parse_error(format!("<{}/>", "n".repeat(xml::MAX_NAME + 1))).contains("longer than the limit"));
}

#[test]
fn what_would_be_lost_or_could_not_be_written_again_is_rejected() {
    assert!(
        get_parse_error("<!DOCTYPE a [<!ENTITY e 'x'>]><a b='&e;'/>").contains("\"b\" in <a>: the entity &e; is not")
    );
    let included = "<!DOCTYPE a [<!ENTITY more SYSTEM 'more.xml'>]>\n<statemachine>&amp;&#65;&more;</statemachine>";
    assert!(get_parse_error(included).starts_with("P.xml:2:25: the entity &more; is not"));
    assert!(get_parse_error("<a b='&#27;'/>").ends_with("XML cannot hold the character U+001B"));
}

#[test]
fn a_truncated_message_keeps_both_ends() {
    let huge = "é".repeat(100_000);
    let xml =
        format!("<statemachine><state name='a' startstate='true'><transition target='{huge}'/></state></statemachine>");
    let error = Pattern::parse("P.xml", xml).unwrap_err().cause;
    assert!(error.starts_with("the target state \"é") && error.ends_with("é\" does not exist"));
    let warning = parse_config(&format_entry(&huge, "A", &[])).warnings()[0].message.clone();
    assert!(error.len().max(warning.len()) <= location::MAX_MESSAGE_LENGTH);
}

#[test]
fn the_column_of_a_json_error_counts_characters() {
    let text = "[\r\"größe\",\r\n\"ü\" 1]";
    let error = serde_json::from_str::<Vec<String>>(text).unwrap_err();
    assert_eq!(location::locate_json_error("a.json", text, &error).to_string(), "a.json:3:5: expected `,` or `]`");
}

#[test]
fn identical_sources_share_one_table() {
    let xml = "<statemachine><state name='a' startstate='true'/></statemachine>";
    assert_eq!(Pattern::parse("P.xml", xml).unwrap(), Pattern::parse("P.xml", xml).unwrap());
    assert_eq!(drag_pattern().build().unwrap(), drag_pattern().build().unwrap());
    assert_ne!(drag_pattern().build().unwrap(), cancellable_pattern().build().unwrap());
    let stack = || Config::stack([&mouse_config(), &parse_config("<param name='a' value='b'/>"), &Config::default()]);
    assert_eq!(stack(), stack());
}
