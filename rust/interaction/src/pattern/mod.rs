//! State machines, compiled into tables that interactors share.

mod builder;
mod graph;
mod read;

use std::hash::{Hash, Hasher};
use std::path::Path;
use std::rc::Rc;

pub use builder::PatternBuilder;
pub use graph::GraphFormat;

use crate::registry::reporting::report_warnings;
use crate::table_cache::TableCache;
use crate::{EventClass, LoadError, Location, Name, Report, Variant};
use relais_base::xml;

/// The built-in condition that holds while the interactor's node is under the pointer.
pub const OVER_NODE: &str = "overNode";

/// A state machine. Clones, and patterns loaded from identical sources, share one table and compare equal.
#[derive(Clone, Debug)]
pub struct Pattern(Rc<Table>);

#[derive(Debug)]
struct Table {
    name: Name,
    location: Location,
    states: Vec<State>,
    start: usize,
    warnings: Vec<Report>,
}

/// How an interactor in a state takes part in routing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum StateMode {
    /// The interactor is offered events in the order of its rank.
    #[default]
    Regular,
    /// `PREFER_INPUT`: it is offered events first.
    PreferInput,
    /// `GRAB_INPUT`: no other interactor is offered events.
    GrabInput,
}

impl StateMode {
    /// Each mode with its name in patterns.
    pub const NAMES: [(&str, Self); 3] =
        [("REGULAR", Self::Regular), ("PREFER_INPUT", Self::PreferInput), ("GRAB_INPUT", Self::GrabInput)];

    /// Finds a mode by its name, ignoring case.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, mode)| mode)
    }
}

/// One state of a [`Pattern`].
#[derive(Debug)]
#[non_exhaustive]
pub struct State {
    /// The name as it was written.
    pub name: Name,
    /// How it takes part in routing.
    pub mode: StateMode,
    /// The outgoing transitions, in document order.
    pub transitions: Vec<Transition>,
    /// The location of its definition.
    pub location: Location,
    /// Whether any transition matches other than by the name of a variant.
    has_wildcard: bool,
}

/// The variants that a [`Transition`] matches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    /// The variant of this name.
    Variant(Name),
    /// `*`: any event of the class.
    Any,
    /// The events of the class that map to no variant.
    Unmapped,
}

/// One outgoing transition of a [`State`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Transition {
    /// The class of event, or `None` if the pattern names an unknown one, which never matches.
    pub class: Option<EventClass>,
    /// The variants that it matches.
    pub trigger: Trigger,
    /// The index of the next state.
    pub target: usize,
    /// The conditions, with the built-in condition first.
    pub conditions: Vec<Condition>,
    /// The actions, in order.
    pub actions: Vec<Action>,
    /// The location of its definition.
    pub location: Location,
}

/// A guard of a [`Transition`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Condition {
    /// The name to which a callback is bound.
    pub name: Name,
    /// Whether the callback must return false.
    pub inverted: bool,
    /// Whether this is [`OVER_NODE`].
    pub built_in: bool,
    /// The location of its definition.
    pub location: Location,
}

/// A step of a [`Transition`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Action {
    /// The name to which a callback is bound.
    pub name: Name,
    /// Its `<param>` elements, as names and values.
    pub params: Vec<(Name, Name)>,
    /// The location of its definition.
    pub location: Location,
}

impl Pattern {
    /// Reads the XML file at `path`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::parse(&path.as_ref().to_string_lossy(), xml::read_file(path.as_ref())?)
    }

    /// Reads XML. `file` is the file name for error messages. Warnings go to the report sink.
    pub fn parse(file: &str, bytes: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        thread_local! {
            static CACHE: TableCache<(String, Vec<u8>), Table> = TableCache::new();
        }
        let source = (file.to_owned(), bytes.as_ref().to_vec());
        let compile = |(file, bytes): &(String, Vec<u8>)| read::compile(&xml::Document::parse(file, bytes)?);
        CACHE.with(|tables| tables.get_or_compile(source, compile)).map(Self::from_table)
    }

    /// Starts a pattern in code.
    pub fn builder(name: &str) -> PatternBuilder {
        PatternBuilder::new(name)
    }

    /// Reports the warnings of a newly compiled `table`.
    fn from_table(table: Rc<Table>) -> Self {
        if Rc::strong_count(&table) == 1 {
            report_warnings(&table.warnings);
        }
        Self(table)
    }

    /// The name of the file without its directory and extension, or the name given to the builder.
    pub fn name(&self) -> &Name {
        &self.0.name
    }

    /// Where the pattern is defined.
    pub fn location(&self) -> &Location {
        &self.0.location
    }

    /// The states in document order.
    #[inline]
    pub fn states(&self) -> &[State] {
        &self.0.states
    }

    /// The index of the start state.
    pub fn start(&self) -> usize {
        self.0.start
    }

    /// The index of the state with this name, ignoring case.
    pub fn find_state(&self, name: &str) -> Option<usize> {
        let name = name.to_uppercase();
        self.states().iter().position(|state| state.name.to_uppercase() == name)
    }

    /// The warnings about what was ignored while loading.
    pub fn warnings(&self) -> &[Report] {
        &self.0.warnings
    }
}

impl PartialEq for Pattern {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Rc::as_ptr(&self.0).hash(state);
    }
}

impl State {
    /// The transitions that match an event of this class and variant, in the order in which they are tried.
    #[inline]
    pub fn matching<'a>(&'a self, class: EventClass, variant: Variant<'a>) -> impl Iterator<Item = &'a Transition> {
        let iter_if = |can_match| if can_match { &self.transitions[..] } else { &[] }.iter();
        let exact =
            iter_if(variant != Variant::None).filter(move |transition| transition.matches_exactly(class, variant));
        exact.chain(iter_if(self.has_wildcard).filter(move |transition| transition.matches_wildcard(class, variant)))
    }
}

impl Transition {
    /// Whether an event of this class and variant can take the transition. [`State::matching`] gives the order.
    pub fn matches(&self, class: EventClass, variant: Variant<'_>) -> bool {
        self.matches_exactly(class, variant) || self.matches_wildcard(class, variant)
    }

    #[inline]
    pub(crate) fn matches_exactly(&self, class: EventClass, variant: Variant<'_>) -> bool {
        let Trigger::Variant(name) = &self.trigger else { return false };
        match variant {
            Variant::None => false,
            Variant::Named(variant) => name == variant && self.accepts(class),
            Variant::StandardKey(key) => {
                let is_named =
                    name.strip_prefix("Std").is_some_and(|suffix| suffix == key || (suffix, key) == (" ", "Space"));
                // A pattern that listens for StdA on a base class would otherwise fire on the key release as well.
                is_named
                    && if class == EventClass::KEY_RELEASE { self.class == Some(class) } else { self.accepts(class) }
            }
        }
    }

    #[inline]
    pub(crate) fn matches_wildcard(&self, class: EventClass, variant: Variant<'_>) -> bool {
        match self.trigger {
            Trigger::Variant(_) => false,
            Trigger::Any => self.accepts(class),
            Trigger::Unmapped => variant == Variant::None && self.accepts(class),
        }
    }

    /// Whether events of this class can take the transition.
    #[inline]
    pub fn accepts(&self, class: EventClass) -> bool {
        self.class.is_some_and(|base| class.is_a(base))
    }

    pub(crate) fn needs_node_under_pointer(&self) -> bool {
        self.conditions.first().is_some_and(|condition| condition.built_in && !condition.inverted)
    }
}
