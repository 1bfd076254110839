//! Writes the XML of a conversion.

use std::io;

use quick_xml::events::{BytesComment, BytesDecl, Event as XmlEvent};
use relais_interaction::{Buttons, Event, EventClass, signal};

use super::{ACTION_PARAM, EVENT_PARAM, Plan};
use crate::Transition;
use crate::event::iter_chord_variants;

type XmlWriter = quick_xml::Writer<Vec<u8>>;

pub(super) fn write_pattern(plan: &Plan<'_>) -> String {
    let title = format!("Converted from the legacy machine \"{}\".", plan.machine().name);
    write_document(&title, "statemachine", |writer| {
        (0..plan.machine().states.len()).try_for_each(|index| write_state(writer, plan, index))
    })
}

fn write_state(writer: &mut XmlWriter, plan: &Plan<'_>, state_index: usize) -> io::Result<()> {
    let state = &plan.machine().states[state_index];
    if plan.is_guard_state(state) {
        write_comment(writer, "Guard state: code answers with one of these signals. A condition could replace it.")?;
    }
    let mut attributes = vec![("name", plan.names().states()[state_index].as_str())];
    attributes.extend((state_index == plan.machine().start).then_some(("startstate", "true")));
    let has_children = state.transitions().iter().any(|transition| transition.target.is_some());
    write_element(
        writer,
        "state",
        &attributes,
        has_children.then_some(|writer: &mut XmlWriter| {
            for transition in state.transitions() {
                let variant = plan.names().events().get(&transition.event).map_or("*", String::as_str);
                for &class in plan.get_classes(transition) {
                    write_transition(writer, plan, class, variant, transition)?;
                }
            }
            if let Some(release) = plan.find_cancel_transition(state) {
                write_comment(writer, "A cancelled gesture ends as on release, as it does in the legacy tool.")?;
                write_transition(writer, plan, EventClass::INTERNAL, signal::CANCEL, release)?;
            }
            Ok(())
        }),
    )
}

fn write_transition(
    writer: &mut XmlWriter,
    plan: &Plan<'_>,
    class: EventClass,
    variant: &str,
    transition: &Transition,
) -> io::Result<()> {
    let Some(target) = transition.target else { return Ok(()) };
    let class_name = class.name();
    let attributes =
        [("event_class", class_name.as_str()), ("event_variant", variant), ("target", &plan.names().states()[target])];
    let write_actions = |writer: &mut XmlWriter| {
        transition.actions.iter().try_for_each(|action| {
            let params = action.parameters.iter().map(|parameter| (parameter.name.as_str(), parameter.text.as_str()));
            write_value_list(
                writer,
                "action",
                &[("name", &plan.names().actions()[&action.id])],
                "param",
                params.collect(),
            )
        })
    };
    write_element(writer, "transition", &attributes, (!transition.actions.is_empty()).then_some(write_actions))
}

pub(super) fn write_config(plan: &Plan<'_>) -> String {
    let title = format!("The bindings of the legacy machine \"{}\".", plan.machine().name);
    write_document(&title, "config", |writer| {
        for (variant, event) in plan.iter_bindings() {
            write_binding(writer, variant, event)?;
        }
        let chords = plan
            .iter_bindings()
            .flat_map(|(variant, event)| iter_chord_variants(event).map(move |chord| (variant, chord)));
        for (index, (variant, chord)) in chords.enumerate() {
            if index == 0 {
                start_section(writer, "The same with other buttons held, which legacy events do not distinguish.")?;
            }
            write_binding(writer, variant, &chord)?;
        }
        start_section(writer, "The legacy IDs, for the executeAction adapter and verify. Delete them after the port.")?;
        for (prefix, names) in [(EVENT_PARAM, plan.names().events()), (ACTION_PARAM, plan.names().actions())] {
            for (id, name) in names {
                write_named_value(writer, "param", &format!("{prefix}{name}"), &id.to_string())?;
            }
        }
        Ok(())
    })
}

fn write_binding(writer: &mut XmlWriter, variant: &str, event: &Event) -> io::Result<()> {
    let join_buttons = |buttons: Buttons| buttons.names().collect::<Vec<_>>().join(",");
    let values = [
        ("EventButton", join_buttons(event.button)),
        ("ButtonState", join_buttons(event.buttons - event.button)),
        ("Key", event.key().map(|key| key.name.to_string()).unwrap_or_default()),
        ("Modifiers", event.modifiers.names().collect::<Vec<_>>().join(",")),
    ];
    let values = values.iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| (*name, value.as_str()));
    write_value_list(
        writer,
        "event_variant",
        &[("class", &event.class.name()), ("name", variant)],
        "attribute",
        values.collect(),
    )
}

fn write_document(
    title: &str,
    root_tag: &str,
    write_children: impl FnOnce(&mut XmlWriter) -> io::Result<()>,
) -> String {
    let mut writer = XmlWriter::new_with_indent(Vec::new(), ' ', 2);
    writer
        .write_event(XmlEvent::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))
        .and_then(|()| write_comment(&mut writer, title))
        .and_then(|()| write_element(&mut writer, root_tag, &[], Some(write_children)))
        .expect("writing to a Vec cannot fail");
    String::from_utf8(writer.into_inner()).expect("the writer received only UTF-8") + "\n"
}

/// Writes an empty-element tag if `write_children` is `None`.
fn write_element(
    writer: &mut XmlWriter,
    tag: &str,
    attributes: &[(&str, &str)],
    write_children: Option<impl FnOnce(&mut XmlWriter) -> io::Result<()>>,
) -> io::Result<()> {
    let element = writer.create_element(tag).with_attributes(attributes.iter().copied());
    match write_children {
        Some(write_children) => element.write_inner_content(write_children).map(drop),
        None => element.write_empty().map(drop),
    }
}

/// Writes an element with one `child_tag` element for each name and value.
fn write_value_list(
    writer: &mut XmlWriter,
    tag: &str,
    attributes: &[(&str, &str)],
    child_tag: &str,
    values: Vec<(&str, &str)>,
) -> io::Result<()> {
    let write_children = |writer: &mut XmlWriter| {
        values.iter().try_for_each(|(name, value)| write_named_value(writer, child_tag, name, value))
    };
    write_element(writer, tag, attributes, (!values.is_empty()).then_some(write_children))
}

fn write_named_value(writer: &mut XmlWriter, tag: &str, name: &str, value: &str) -> io::Result<()> {
    writer.create_element(tag).with_attributes([("name", name), ("value", value)]).write_empty().map(drop)
}

fn write_comment(writer: &mut XmlWriter, text: &str) -> io::Result<()> {
    // A comment must not contain "--" and has no escapes. The second pass handles runs of three or more hyphens.
    let text = text.replace(char::is_control, " ").replace("--", "- -").replace("--", "- -");
    let text = format!(" {text} ");
    writer.write_event(XmlEvent::Comment(BytesComment::new(&text).expect("the text has no \"--\"")))
}

/// Writes a blank line and a comment.
fn start_section(writer: &mut XmlWriter, title: &str) -> io::Result<()> {
    writer.get_mut().push(b'\n');
    write_comment(writer, title)
}
