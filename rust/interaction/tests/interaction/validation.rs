use relais_interaction::*;

use crate::fixture::*;

fn list_warnings(pattern: PatternBuilder, config: Option<&Config>) -> Vec<String> {
    check_pattern(&pattern.build().unwrap(), config)
        .iter()
        .map(|report| format!("{}: {}", report.code, report.message))
        .collect()
}

#[test]
fn valid_machines_get_no_warning() {
    let clicks = idle_pattern().on(EventClass::PRESS, "Down", "line").state("line").mode(StateMode::GrabInput);
    let clicks = clicks.on(EventClass::MOVE, "Hover", "line").on(EventClass::PRESS, "RightDown", "idle");
    for pattern in [cancellable_pattern(), grab_pattern(StateMode::GrabInput), clicks] {
        assert_eq!(list_warnings(pattern.clone(), None), [""; 0]);
        assert_eq!(list_warnings(pattern, Some(&mouse_config())), [""; 0]);
    }
    assert_eq!(check_config(&mouse_config()), []);
}

#[test]
fn each_mistake_in_a_pattern_is_named() {
    let pressed =
        || idle_pattern().on(EventClass::PRESS, "Down", "drag").state("drag").on(EventClass::MOVE, "Drag", "drag");
    let grabbing = || idle_pattern().on(EventClass::KEY, "StdH", "grab").state("grab").mode(StateMode::GrabInput);
    let cases = [
        (idle_pattern().state("lost"), "unreachable-state: the state \"lost\""),
        (
            pressed().on(EventClass::INTERNAL, "Cancel", "idle"),
            "stuck-drag: the drag state \"drag\" has no exit: no transition",
        ),
        (
            pressed().on(EventClass::KEY, "StdEscape", "idle"),
            "stuck-drag: the drag state \"drag\" has no exit: no release",
        ),
        (grabbing().on(EventClass::KEY, "StdK", "grab"), "endless-grab"),
        (
            idle_pattern().on(EventClass::POSITION, "Down", "idle").on(EventClass::PRESS, "Down", "idle").when("c"),
            "shadowed-transition",
        ),
        (catch_all_pattern().when("c").unless("c"), "no-effect"),
        (catch_all_pattern().when("overnode"), "misspelling: \"overnode\" is not built in; did you mean \"overNode\"?"),
        (
            idle_pattern().on(EventClass::PRESS, "Dwon", "idle"),
            "unbound-variant: the configs leave the variant \"Dwon\" unbound; did you mean \"Down\"?",
        ),
        (
            idle_pattern().on(EventClass::KEY, "StdEsc", "idle"),
            "unbound-variant: the configs leave the variant \"StdEsc\" unbound; did you mean \"StdEscape\"?",
        ),
        (
            idle_pattern().on(EventClass::PRESS, "Up", "idle"),
            "unbound-variant: the configs leave the variant \"Up\" unbound to a MousePressEvent",
        ),
    ];
    for (pattern, expected) in cases {
        let warnings = list_warnings(pattern, Some(&mouse_config()));
        assert!(warnings.len() == 1 && warnings[0].starts_with(expected), "{warnings:?} is not {expected}");
    }
}

#[test]
fn each_mistake_in_a_config_is_named() {
    let config = Config::builder("C")
        .bind("A", EventClass::MOVE)
        .bind("B", EventClass::MOVE)
        .bind("C", EventClass::KEY)
        .key("DEL");
    let config = config
        .bind("D", EventClass::RELEASE)
        .button(LEFT)
        .held(LEFT)
        .bind("E", EventClass::PRESS)
        .bind("F", EventClass::INTERNAL);
    let reports = check_config(&config.build().unwrap());
    assert_eq!(
        reports.iter().map(|report| report.code).collect::<Vec<_>>(),
        ["shadowed-binding", "misspelling", "no-effect", "no-effect", "no-effect"]
    );
    assert!(reports[1].message.ends_with("did you mean \"Delete\"?"));
}

#[test]
fn names_are_escaped_in_graphs() {
    let name = "a\"]; <b>&\\\n%%";
    let pattern = Pattern::builder("P")
        .start_state(name)
        .on(EventClass::PRESS, "Down", name)
        .unless("c")
        .action("go")
        .build()
        .unwrap();
    let mermaid = "stateDiagram-v2
    [*] --> s0
    state \"a#34;#93;#59; #60;b#62;#38;#92;#10;#37;#37;\" as s0
    s0 --> s0 : Down<br/>(MousePressEvent LeftMouseButton)<br/>#91;not c#93;<br/>/ go\n";
    assert_eq!(pattern.graph(GraphFormat::Mermaid, Some(&mouse_config())), mermaid);
    assert!(pattern.graph(GraphFormat::Dot, None).contains(r#"s0 [label="a\"]; <b>&amp;\\ %%"];"#));
}
