use relais_interaction::{Buttons, Dispatcher, Event, Interactor, Modifiers, Taker};
use relais_legacy::*;

use crate::{Log, create_converted_interactor, create_global, load_workbench};

const POSITION: (f64, f64) = (5.0, 5.0);

fn perform_drag(view: &Dispatcher, button: Buttons) {
    for event in [Event::press(button, POSITION), Event::drag(button, POSITION), Event::release(button, POSITION)] {
        view.dispatch(event);
    }
}

/// A view with the legacy tools "pan" and "pins", whose guard finds a pin left of x = 10.
struct Fixture {
    view: Dispatcher,
    migration: Migration,
    global: GlobalInteraction,
    pins: LegacyMachine,
    log: Log,
}

impl Fixture {
    fn new() -> Self {
        let view = Dispatcher::detached();
        let global = create_global();
        let log = Log::default();
        let [pan, pins] = ["pan", "pins"].map(|name| global.create_machine(name).unwrap());
        log.record_actions(&pan);
        let sink = log.clone();
        pins.on_execute_action(move |machine, action, event| {
            let kinds: String = action.parameters.iter().map(|parameter| format!(" {:?}", parameter.kind)).collect();
            sink.push(format!("{} on {}{kinds}", action.id, event.id));
            let answer = if event.event.position.x < 10.0 { codes::EVENT_YES } else { codes::EVENT_NO };
            if action.id == 30 { machine.handle_event(&event.with_id(answer)) } else { Ok(true) }
        });
        global.add_interactor(&pan);
        global.add_interactor(&pins);
        let migration = Migration::of(&view).unwrap();
        migration.set_global_interaction(&global).unwrap();
        migration.set_view_name("axial");
        Self { view, migration, global, pins, log }
    }

    fn port_pan(&self) {
        let pan = create_converted_interactor(&load_workbench(), "pan");
        let log = self.log.clone();
        pan.on_any_action(move |context| {
            log.push(format!("new {}", context.name()));
            Ok(())
        })
        .unwrap();
        self.view.add_tool(&pan).unwrap();
    }

    fn adapt_pins(&self) -> Interactor {
        let pins = create_converted_interactor(&load_workbench(), "pins");
        self.global.adapt(&self.pins, &pins).unwrap();
        self.view.add_tool(&pins).unwrap();
        pins
    }

    fn perform_pan(&self) -> Vec<String> {
        perform_drag(&self.view, Buttons::RIGHT);
        self.log.take()
    }
}

const LEGACY_PAN: [&str; 3] = ["pan 8", "pan 92", "pan 43"];
const NEW_PAN: [&str; 3] = ["new action8", "new action92", "new action43"];
const PIN_DRAG: [&str; 5] = ["30 on 1", "60 on 1004", "1101 on 1004", "90 on 530", "42 on 505"];

#[test]
fn the_stage_decides_which_side_acts() {
    let fixture = Fixture::new();
    fixture.port_pan();
    for (stage, expected) in MigrationStage::ALL.into_iter().zip([LEGACY_PAN, LEGACY_PAN, NEW_PAN, NEW_PAN]) {
        fixture.migration.set_stage(stage).unwrap();
        assert_eq!(fixture.perform_pan(), expected, "{stage}");
    }
    perform_drag(&fixture.view, Buttons::LEFT);
    assert!(fixture.log.take().is_empty(), "NewOnly excludes the tool that is not ported");
}

#[test]
fn a_switch_a_rollback_and_a_new_port_all_wait_for_the_end_of_the_gesture() {
    let fixture = Fixture::new();
    let change_during_drag = |change: &dyn Fn()| {
        fixture.view.dispatch(Event::press(Buttons::RIGHT, POSITION));
        change();
        fixture.view.dispatch(Event::drag(Buttons::RIGHT, POSITION));
        fixture.view.dispatch(Event::release(Buttons::RIGHT, POSITION));
        fixture.log.take()
    };
    assert_eq!(change_during_drag(&|| fixture.port_pan()), LEGACY_PAN);
    assert_eq!(change_during_drag(&|| fixture.migration.set_rolled_back("pan", true).unwrap()), NEW_PAN);
    assert_eq!(change_during_drag(&|| fixture.migration.set_stage(MigrationStage::NewOnly).unwrap()), LEGACY_PAN);
    assert_eq!(change_during_drag(&|| fixture.migration.set_stage(MigrationStage::Hybrid).unwrap()), NEW_PAN);
    assert_eq!(change_during_drag(&|| fixture.migration.set_rolled_back("pan", false).unwrap()), LEGACY_PAN);
    assert_eq!(fixture.perform_pan(), NEW_PAN);
}

#[test]
fn a_replaced_tool_does_not_get_what_its_port_declines() {
    let fixture = Fixture::new();
    fixture.port_pan();
    fixture.view.tools().unwrap()[0].set_enabled(false).unwrap();
    assert!(fixture.migration.is_replaced("pan") && !fixture.migration.is_replaced("pins"));
    assert!(fixture.perform_pan().is_empty());
}

#[test]
fn the_environment_rolls_a_tool_back_regardless_of_the_application() {
    const NAME: &str = "stages::the_environment_rolls_a_tool_back_regardless_of_the_application";
    if std::env::var_os(ROLLBACK_VARIABLE).is_none() {
        let mut child = std::process::Command::new(std::env::current_exe().unwrap());
        let output = child.args(["--exact", NAME]).env(ROLLBACK_VARIABLE, "brush, pan").output().unwrap();
        return assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
    }
    let fixture = Fixture::new();
    fixture.port_pan();
    fixture.migration.set_rolled_back("pan", true).unwrap();
    fixture.migration.set_rolled_back("pan", false).unwrap();
    assert_eq!(fixture.migration.rolled_back_tools(), ["brush", "pan"]);
    assert_eq!(fixture.perform_pan(), LEGACY_PAN);
}

#[test]
fn the_legacy_switch_receives_the_same_calls_through_the_adapter_at_every_stage() {
    for stage in MigrationStage::ALL {
        let fixture = Fixture::new();
        fixture.adapt_pins();
        fixture.migration.set_stage(stage).unwrap();
        let taker = fixture.view.dispatch(Event::press(Buttons::LEFT, (50.0, 0.0))).taker;
        assert_eq!(taker == Taker::Fallback, matches!(stage, MigrationStage::LegacyOnly | MigrationStage::Shadow));
        fixture.view.dispatch(Event::release(Buttons::LEFT, POSITION));
        assert_eq!(fixture.log.take(), ["30 on 1"], "{stage}");
        perform_drag(&fixture.view, Buttons::LEFT);
        assert_eq!(fixture.log.take(), PIN_DRAG, "{stage}");
        fixture.view.dispatch(Event::key_press("ArrowUp"));
        fixture.global.handle_event(&StateEvent::new(1100)).unwrap();
        assert_eq!(fixture.log.take(), ["92 on 50 Int Float Bool String", "1100 on 1100"], "{stage}");
        fixture.view.dispatch(Event::press(Buttons::LEFT, POSITION));
        fixture.view.interrupt();
        assert_eq!(fixture.log.take()[3..], ["42 on 505"], "{stage}: a cancel ends as a release");
    }
}

#[test]
fn an_adapted_tool_keeps_its_state_when_it_changes_sides() {
    let fixture = Fixture::new();
    let pins = fixture.adapt_pins();
    for rolled_back in [true, false] {
        perform_drag(&fixture.view, Buttons::LEFT);
        assert_eq!(fixture.log.take(), PIN_DRAG);
        fixture.migration.set_rolled_back("pins", rolled_back).unwrap();
        fixture.view.dispatch(Event::key_press("Delete"));
        assert_eq!(fixture.log.take(), ["100 on 12", "1100 on 12"]);
        assert_eq!((pins.state().unwrap().as_str(), fixture.pins.state().unwrap().id), ("Idle", 1));
    }
}

#[test]
fn actions_are_ported_one_at_a_time_without_the_legacy_xml() {
    let view = Dispatcher::detached();
    let log = Log::default();
    let switch = LegacyMachine::without_definition("pan");
    let pan = create_converted_interactor(&load_workbench(), "pan");
    log.record_actions(&switch);
    let sink = log.clone();
    pan.on_action("action92", move |_| sink.push("ported")).unwrap();
    switch.adapt(&pan, &EventTable::standard()).unwrap();
    view.add_tool(&pan).unwrap();
    perform_drag(&view, Buttons::RIGHT);
    assert_eq!(log.take(), ["pan 8", "ported", "pan 43"]);
}

#[test]
fn the_focus_follows_presses_that_either_side_takes() {
    let fixture = Fixture::new();
    fixture.port_pan();
    let other = Dispatcher::detached();
    Migration::of(&other).unwrap().set_global_interaction(&fixture.global).unwrap();
    let log = Log::default();
    let sink = log.clone();
    let _subscription = fixture.global.on_focus_changed(move || sink.push("moved"));
    assert_eq!(fixture.global.focus(), Some(fixture.view.id()));
    perform_drag(&other, Buttons::MIDDLE);
    assert_eq!(fixture.global.focus(), Some(other.id()));
    fixture.perform_pan();
    fixture.perform_pan();
    assert_eq!((fixture.global.focus(), log.take().len()), (Some(fixture.view.id()), 2));
    fixture.view.close();
    assert_eq!(fixture.global.focus(), None);
}

#[test]
fn the_report_ranks_tools_and_shows_where_a_shadow_disagrees() {
    let fixture = Fixture::new();
    let pins = fixture.adapt_pins();
    let middle_button_config = "<config><event_variant class='MousePressEvent' name='ShiftLeftClick'>\
        <attribute name='EventButton' value='MiddleMouseButton'/></event_variant>\
        <event_variant class='MousePressEvent' name='Nothing'><attribute name='EventButton' value='LeftMouseButton'/>\
        <attribute name='Modifiers' value='shift'/></event_variant></config>";
    pins.add_config(&relais_interaction::Config::parse("wrong", middle_button_config).unwrap()).unwrap();
    fixture.migration.set_stage(MigrationStage::Shadow).unwrap();
    for (button, modifiers) in [(Buttons::MIDDLE, Modifiers::empty()), (Buttons::LEFT, Modifiers::SHIFT)] {
        fixture.view.dispatch(Event::press(button, POSITION).with_modifiers(modifiers));
        fixture.view.dispatch(Event::release(button, POSITION));
    }
    perform_drag(&fixture.view, Buttons::LEFT);
    fixture.perform_pan();

    let report = TrafficReport::of(&Migration::all());
    assert_eq!(TrafficReport::from_json("traffic.json", report.to_json().as_bytes()).unwrap(), report);
    let expected = "\
View   Stage   Events  Reached legacy  Declined there
axial  Shadow  10      10              3

Port next  Uses  Events  Views  Input
pins       2     4       axial  left press (1), shift left press (1), left release (1), left drag (1)
pan        1     3       axial  right press (1), right release (1), right drag (1)

In Shadow, taken only by  Tool  Input             Count  First
new                       pins  middle press      1      event 1 of axial at (5, 5)
legacy                    pins  shift left press  1      event 3 of axial at (5, 5)
";
    assert_eq!(report.to_string(), expected);
}

#[test]
fn a_handler_may_name_its_tool_dispatch_and_replace_itself() {
    let view = Dispatcher::detached();
    let id = view.id();
    let migration = Migration::of(&view).unwrap();
    let handler = move |event: &LegacyEvent| {
        let migration = Migration::find(id).unwrap();
        migration.credit(if event.event_type == codes::WHEEL { "zoom" } else { "inner" });
        if event.event_type == codes::WHEEL {
            migration.dispatcher()?.dispatch(Event::key_press("A"));
            migration.set_handler(|_| Err("broken".into()))?;
        }
        Ok(true)
    };
    migration.set_handler(handler).unwrap();
    view.dispatch(Event::scroll(120.0, POSITION));
    let tools: Vec<_> =
        migration.traffic().legacy.into_iter().map(|row| (row.signature.to_string(), row.tool.unwrap())).collect();
    assert_eq!(tools, [("key A".into(), "inner".into()), ("wheel".into(), "zoom".into())]);
    assert_eq!(view.dispatch(Event::key_press("A")).taker, Taker::Fallback);
    view.close();
    assert!(migration.set_stage(MigrationStage::Shadow).is_err() && Migration::all().is_empty());
}
