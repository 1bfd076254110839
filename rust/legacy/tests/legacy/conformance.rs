//! The traces that the classes of MITK 2013 printed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use relais_interaction::{Buttons, Detail, Event, EventClass, Key, Modifiers, Point};
use relais_legacy::*;
use relais_recording::RecordedInput;
use serde_json::{Value, json};

use crate::{Log, convert_machine};

fn find_corpus() -> Option<PathBuf> {
    let directory = std::env::var_os("RELAIS_CONFORMANCE_DIR").filter(|directory| !directory.is_empty());
    if directory.is_none() {
        eprintln!("RELAIS_CONFORMANCE_DIR is not set, so MITK's legacy traces were not compared");
    }
    Some(PathBuf::from(directory?).join("legacy"))
}

fn read_rows(path: PathBuf) -> Vec<Value> {
    let rows: Vec<_> =
        std::fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}

fn iter_items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn to_integer(value: &Value) -> i32 {
    value.as_i64().unwrap() as i32
}

fn parse_event(row: &Value) -> Event {
    let join_list =
        |field: &str| iter_items(&row[field]).map(|name| name.as_str().unwrap()).collect::<Vec<_>>().join(",");
    let event = match (row["key"].as_str(), row["delta"].as_f64()) {
        (Some(key), _) => Event::key_press(key),
        (_, Some(delta)) => Event::scroll(delta, (0.0, 0.0)),
        _ => Event::new(EventClass::named(row["class"].as_str().unwrap()).unwrap(), (0.0, 0.0)),
    };
    Event {
        button: Buttons::parse(row["button"].as_str().unwrap_or_default()).unwrap(),
        buttons: Buttons::parse(&join_list("buttons")).unwrap(),
        modifiers: Modifiers::parse(&join_list("modifiers")).unwrap(),
        ..event
    }
}

#[test]
fn events_get_mitks_numbers_and_ids_from_its_table_and_from_the_standard_one() {
    let Some(corpus) = find_corpus() else { return };
    let behavior = Behavior::from_file(corpus.join("StateMachine.xml")).unwrap();
    let standard = EventTable::standard();
    for row in read_rows(corpus.join("event-map.jsonl")) {
        let by_name = parse_event(&row["event"]);
        let by_code = row
            .get("qt_key")
            .map(|code| by_name.clone().with_detail(Detail::Key(Key { code: to_integer(code), ..Key::named("?") })));
        for event in [by_name].into_iter().chain(by_code) {
            let legacy = LegacyEvent::from_event(&event).unwrap();
            let numbers = [legacy.event_type, legacy.button, legacy.button_state, legacy.key];
            assert_eq!(numbers, ["type", "button", "buttonState", "key"].map(|field| to_integer(&row[field])), "{row}");
            for table in [behavior.event_table(), &standard] {
                assert_eq!(json!(table.find_id(legacy.signature())), row["id"], "{row}");
            }
        }
    }
}

#[test]
fn machines_walk_as_mitks_do_and_so_do_their_adapted_conversions() {
    let Some(corpus) = find_corpus() else { return };
    let behavior = Behavior::from_file(corpus.join("StateMachine.xml")).unwrap();
    for (row, adapted) in read_rows(corpus.join("machines.jsonl")).iter().flat_map(|row| [(row, false), (row, true)]) {
        let name = row["machine"].as_str().unwrap();
        let machine = LegacyMachine::new(behavior.machine(name).unwrap());
        let interactor = crate::create_converted_interactor(&behavior, name);
        if adapted {
            machine.adapt(&interactor, behavior.event_table()).unwrap();
        }
        let actions = Rc::new(RefCell::new(Vec::new()));
        let sink = actions.clone();
        machine.on_execute_action(move |_, action, _| {
            sink.borrow_mut().push(action.id);
            Ok(true)
        });
        assert_eq!(machine.state().unwrap().id, to_integer(&row["start"]), "{name}");
        for step in iter_items(&row["steps"]) {
            let event = to_integer(&step["event"]);
            let handled = machine.handle_event(&StateEvent::new(event)).unwrap();
            let actual = json!({"event": event, "handled": handled, "state": machine.state().unwrap().id, "actions": actions.take()});
            assert_eq!(&actual, step, "{name}, adapted: {adapted}");
        }
    }
}

#[test]
fn arbitration_calls_the_same_machines_as_mitk() {
    let Some(corpus) = find_corpus() else { return };
    for row in read_rows(corpus.join("arbitration.jsonl")) {
        let global = GlobalInteraction::new();
        global.load(corpus.join("StateMachine.xml")).unwrap();
        global.load(crate::get_fixture_path("Workbench.xml")).unwrap();
        if row["policy"] == "INFORM_ONE" {
            global.set_policy(NotificationPolicy::InformOne);
        }
        let log = Log::default();
        let script = Rc::new(RefCell::new(Value::Null));
        let mut machines = HashMap::new();
        let members = iter_items(&row["listeners"])
            .map(|name| (name, true))
            .chain(iter_items(&row["interactors"]).map(|name| (name, false)));
        for (name, is_listener) in members {
            let machine = create_scripted_machine(&global, name.as_str().unwrap(), &script, &log);
            if is_listener {
                global.add_listener(&machine)
            } else {
                global.add_interactor(&machine)
            }
            machines.insert(name, machine);
        }
        for step in iter_items(&row["steps"]) {
            if let Some(name) = step.get("remove") {
                assert!(global.remove_listener(&machines[name]) | global.remove_interactor(&machines[name]));
                continue;
            }
            script.replace(step["script"].clone());
            let delivery = global.handle_event(&StateEvent::new(to_integer(&step["event"]))).unwrap();
            let selected: Vec<_> = global.selected().iter().map(|machine| machine.tool_name().to_string()).collect();
            let actual = json!([delivery.handled, log.take(), selected, global.global_state()]);
            assert_eq!(
                actual,
                json!([step["handled"], step["calls"], step["selected"], step["global_state"]]),
                "{step}"
            );
        }
    }
}

fn create_scripted_machine(
    global: &GlobalInteraction,
    name: &str,
    script: &Rc<RefCell<Value>>,
    log: &Log,
) -> LegacyMachine {
    let machine = global.create_machine("spy").unwrap();
    machine.set_tool_name(name);
    let script = script.clone();
    let log = log.clone();
    let log_call = move |kind: &str, machine: &LegacyMachine| {
        log.push(format!("{kind}:{}", machine.tool_name()));
        script.borrow()[&*machine.tool_name()].clone()
    };
    let log_query = log_call.clone();
    machine.on_can_handle_event(move |machine, _| Ok(log_query("can", machine)["can"].as_f64().unwrap() as f32));
    machine.on_execute_action(move |machine, _, _| {
        let script_entry = log_call("handle", machine);
        if let Some(mode) = script_entry["mode"].as_str() {
            machine.set_selected(mode == "select");
        }
        Ok(script_entry["handles"] == true)
    });
    machine
}

#[test]
fn every_machine_converts_and_verifies_and_no_dropped_action_or_wrong_binding_does() {
    let Some(corpus) = find_corpus() else { return };
    let fragments = std::fs::read_dir(corpus.join("fragments")).unwrap().map(|entry| entry.unwrap().path());
    let mut machine_count = 0;
    for file in fragments.chain([corpus.join("StateMachine.xml")]) {
        let behavior = Behavior::from_file(file).unwrap();
        for name in behavior.machine_names() {
            let Conversion { pattern, config, .. } = convert_machine(&behavior, name);
            let differs = |pattern: &str, config: &str| {
                crate::verify_port(&behavior, name, pattern, config, &Hints::default()).differences.len() == 1
            };
            assert!(!differs(&pattern, &config), "{name}");
            let start = &pattern[pattern.find("startstate").unwrap()..];
            let start = &start[..start.find("</state>").unwrap_or(0)];
            if let Some(action) = start.lines().find(|line| line.contains("<action") && line.ends_with("/>")) {
                assert!(differs(&pattern.replacen(start, &start.replacen(action, "", 1), 1), &config), "{name}");
            }
            if start.contains("\"MousePressEvent\"") {
                assert!(
                    differs(&pattern, &config.replace("\"MousePressEvent\"", "\"MouseDoubleClickEvent\"")),
                    "{name}"
                );
            }
            machine_count += 1;
        }
    }
    assert!(machine_count >= 72);
}

#[test]
fn every_machine_differs_from_its_conversion_only_by_repairs_on_random_input() {
    let Some(corpus) = find_corpus() else { return };
    let behavior = Behavior::from_file(corpus.join("StateMachine.xml")).unwrap();
    let recording = crate::compare::create_recording(generate_random_input(150));
    let mut repair_kinds = std::collections::BTreeSet::new();
    for name in behavior.machine_names() {
        let Conversion { pattern, config, .. } = convert_machine(&behavior, name);
        let tool = (name.as_str(), pattern.as_str(), config.as_str());
        let comparison = crate::compare::compare_tools(&behavior, &[tool], &Hints::default(), &recording).remove(0);
        assert_eq!(comparison.divergences, [], "{name}");
        repair_kinds.extend(comparison.repairs.iter().map(|repair| repair.kind));
    }
    assert_eq!(repair_kinds.len(), 5);
}

/// Mouse and key input with changing modifiers, double clicks, lost releases and interruptions.
fn generate_random_input(count: usize) -> Vec<RecordedInput> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut held_buttons = Buttons::empty();
    let mut generate_input = || {
        let button = random.choice([Buttons::LEFT, Buttons::LEFT, Buttons::RIGHT, Buttons::MIDDLE]).unwrap();
        let event = match random.u8(..20) {
            0 => {
                held_buttons = Buttons::empty();
                return if random.bool() {
                    RecordedInput::Interrupt
                } else {
                    RecordedInput::Event(Event::hover(Point::ZERO))
                };
            }
            1 => Event::scroll(120.0, Point::ZERO),
            2..4 => Event::key_press(random.choice(["Delete", "Escape", "N", "F5"]).unwrap()),
            4..9 => Event::hover(Point::ZERO),
            9..18 if !held_buttons.is_empty() => Event::release(held_buttons.iter().next().unwrap(), Point::ZERO),
            _ if held_buttons.contains(button) => Event::release(button, Point::ZERO),
            9..11 => Event::double_click(button, Point::ZERO),
            _ => Event::press(button, Point::ZERO),
        };
        held_buttons ^= event.button;
        let modifiers = if random.u8(..3) == 0 { 1 << random.u8(..3) } else { 0 };
        RecordedInput::Event(event.with_buttons(held_buttons).with_modifiers(Modifiers::from_bits_truncate(modifiers)))
    };
    (0..count).map(|_| generate_input()).collect()
}
