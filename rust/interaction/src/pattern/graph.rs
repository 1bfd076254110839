use std::collections::HashMap;
use std::fmt::Write;

use super::{Pattern, State, StateMode, Transition, Trigger};
use crate::{Binding, Config, EventClass, Name};

/// A language in which to draw a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphFormat {
    /// A Mermaid state diagram.
    Mermaid,
    /// Graphviz's DOT.
    Dot,
}

/// The maximum number of bindings that are listed on one arrow.
const MAX_LISTED_BINDINGS: usize = 8;

type Bindings<'a> = HashMap<&'a Name, Vec<&'a Binding>>;

impl Pattern {
    /// Draws the machine. With a config, each arrow also lists the keys and buttons that take it.
    pub fn graph(&self, format: GraphFormat, config: Option<&Config>) -> String {
        let bindings = config.map(|config| {
            let mut by_variant = Bindings::new();
            for binding in config.effective_bindings() {
                let listed = by_variant.entry(&binding.variant).or_default();
                if listed.iter().filter(|other| other.signature.class == binding.signature.class).count()
                    < MAX_LISTED_BINDINGS
                {
                    listed.push(binding);
                }
            }
            by_variant
        });
        let join_label = |lines: Vec<String>| match format {
            GraphFormat::Mermaid => lines.iter().map(|line| escape_mermaid(line)).collect::<Vec<_>>().join("<br/>"),
            GraphFormat::Dot => lines.iter().map(|line| escape_dot(line)).collect::<Vec<_>>().join("\\n"),
        };
        let start = self.start();
        let mut output = match format {
            GraphFormat::Mermaid => format!("stateDiagram-v2\n    [*] --> s{start}\n"),
            GraphFormat::Dot => format!(
                "digraph \"{}\" {{\n    node [shape=box, style=rounded];\n    start [shape=point];\n    start -> s{start};\n",
                escape_dot(self.name())
            ),
        };
        for (index, state) in self.states().iter().enumerate() {
            let text = join_label(format_state(state));
            _ = match format {
                GraphFormat::Mermaid => writeln!(output, "    state \"{text}\" as s{index}"),
                GraphFormat::Dot => writeln!(output, "    s{index} [label=\"{text}\"];"),
            };
        }
        for (index, state) in self.states().iter().enumerate() {
            for transition in &state.transitions {
                let text = join_label(format_transition(transition, bindings.as_ref()));
                let target = transition.target;
                _ = match format {
                    GraphFormat::Mermaid => writeln!(output, "    s{index} --> s{target} : {text}"),
                    GraphFormat::Dot => writeln!(output, "    s{index} -> s{target} [label=\"{text}\"];"),
                };
            }
        }
        output + if format == GraphFormat::Dot { "}\n" } else { "" }
    }
}

fn format_state(state: &State) -> Vec<String> {
    let mode = StateMode::NAMES.iter().find(|&&(_, mode)| mode == state.mode && mode != StateMode::Regular);
    let name = if state.name.is_empty() { "(unnamed)" } else { &state.name };
    [name].into_iter().chain(mode.map(|&(name, _)| name)).map(String::from).collect()
}

fn format_transition(transition: &Transition, bindings: Option<&Bindings<'_>>) -> Vec<String> {
    let class = transition.class.map_or("unknown class".into(), |class| class.to_string());
    let mut lines = vec![match &transition.trigger {
        Trigger::Variant(name) => name.to_string(),
        Trigger::Any => format!("any {class}"),
        Trigger::Unmapped => format!("unmapped {class}"),
    }];
    if let (Trigger::Variant(name), Some(bindings)) = (&transition.trigger, bindings) {
        let accepted =
            bindings.get(name).into_iter().flatten().filter(|binding| transition.accepts(binding.signature.class));
        lines.extend(accepted.take(MAX_LISTED_BINDINGS).map(|binding| format!("({})", binding.signature)));
        let key = name.strip_prefix("Std").filter(|key| crate::Key::qt_code(key).is_some());
        let needs_no_binding = transition.accepts(EventClass::INTERNAL)
            || (key.is_some() && !transition.class.is_some_and(|class| class.is_a(EventClass::POSITION)));
        if lines.len() == 1 && !needs_no_binding {
            lines.push("(unbound)".into());
        }
    }
    let guards = transition
        .conditions
        .iter()
        .map(|condition| format!("{}{}", if condition.inverted { "not " } else { "" }, condition.name));
    let guards: Vec<String> = guards.collect();
    lines.extend((!guards.is_empty()).then(|| format!("[{}]", guards.join(" and "))));
    let actions: Vec<&str> = transition.actions.iter().map(|action| action.name.as_str()).collect();
    lines.extend((!actions.is_empty()).then(|| format!("/ {}", actions.join(", "))));
    lines
}

/// Mermaid reads syntax, HTML and Markdown in labels, so all but harmless characters become entity codes.
fn escape_mermaid(text: &str) -> String {
    let mut output = String::new();
    let mut previous = ' ';
    for (offset, character) in text.char_indices() {
        let inner_underscore = character == '_' && previous.is_alphanumeric();
        // Its lexer takes "direction LR" for a statement at any position.
        let keyword = character == ' '
            && text[..offset]
                .get(offset.saturating_sub(9)..)
                .is_some_and(|word| word.eq_ignore_ascii_case("direction"));
        if (character.is_alphanumeric() || " +,/()".contains(character) || inner_underscore) && !keyword {
            output.push(character);
        } else {
            _ = write!(output, "#{};", u32::from(character));
        }
        previous = character;
    }
    output
}

fn escape_dot(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
}
