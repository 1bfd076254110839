use super::signature::get_built_in_attributes;
use super::{Binding, Config, Signature, Table};
use crate::table_cache::TableCache;
use crate::validation::spelling::{check_spelling, format_suggestion};
use crate::{Buttons, EventClass, LoadError, Location, Modifiers, Name, Report};
use relais_base::xml::Document;

/// Makes a [`Config`] in code. Each attribute applies to the most recent entry.
///
/// ```
/// use relais_interaction::{Buttons, Config, Event, EventClass, Modifiers};
///
/// let config = Config::builder("DragConfig")
///     .bind("Grab", EventClass::PRESS).button(Buttons::LEFT).modifiers(Modifiers::SHIFT)
///     .bind("Abort", EventClass::KEY).key("Escape")
///     .param("slop", "4")
///     .build()?;
/// assert_eq!(config.variant_of(&Event::key_press("Escape")).name().unwrap(), "Abort");
/// # Ok::<(), relais_interaction::LoadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct ConfigBuilder {
    next_location: Location,
    entries: Vec<Entry>,
    params: Vec<(String, Name)>,
    /// The name of the first attribute that was set before any entry.
    orphan_attribute: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Entry {
    variant: Name,
    class: String,
    attributes: Vec<(String, String)>,
    location: Location,
}

impl ConfigBuilder {
    pub(super) fn new(name: &str) -> Self {
        Self { next_location: Location::file(name), entries: Vec::new(), params: Vec::new(), orphan_attribute: None }
    }

    /// Sets the location that errors and reports give for the items that are added next.
    pub fn with_location(self, location: &Location) -> Self {
        Self { next_location: location.clone(), ..self }
    }

    /// Adds an entry. `class` is an [`EventClass`] or its name.
    pub fn bind(mut self, variant: &str, class: impl ToString) -> Self {
        let location = self.next_location.clone();
        self.entries.push(Entry {
            variant: variant.into(),
            class: class.to_string(),
            attributes: Vec::new(),
            location,
        });
        self
    }

    /// Sets an attribute as XML would, such as `ScrollDirection`, `TouchPoints`, `Gesture` or a custom one.
    pub fn attribute(mut self, name: &str, value: &str) -> Self {
        match self.entries.last_mut() {
            Some(entry) => entry.attributes.push((name.into(), value.into())),
            None => _ = self.orphan_attribute.get_or_insert_with(|| name.into()),
        }
        self
    }

    /// Sets `EventButton`, the button that goes down or up.
    pub fn button(self, button: Buttons) -> Self {
        self.attribute("EventButton", &button.names().collect::<Vec<_>>().join(","))
    }

    /// Sets `ButtonState`, the buttons held.
    pub fn held(self, buttons: Buttons) -> Self {
        self.attribute("ButtonState", &buttons.names().collect::<Vec<_>>().join(","))
    }

    /// Sets `Modifiers`.
    pub fn modifiers(self, modifiers: Modifiers) -> Self {
        self.attribute("Modifiers", &modifiers.names().collect::<Vec<_>>().join(","))
    }

    /// Sets `Key`.
    pub fn key(self, name: &str) -> Self {
        self.attribute("Key", name)
    }

    /// Adds a `<param>`, which becomes a property of the interactor.
    pub fn param(mut self, name: &str, value: &str) -> Self {
        self.params.push((name.into(), value.into()));
        self
    }

    /// Compiles the config. What is a warning in a file, such as an unknown value, is an error here.
    pub fn build(self) -> Result<Config, LoadError> {
        thread_local! {
            static CACHE: TableCache<ConfigBuilder, Table> = TableCache::new();
        }
        if let Some(name) = &self.orphan_attribute {
            return Err(self.next_location.error(format!("attribute(): \"{name}\" needs an entry before it")));
        }
        let compile = |builder: &Self| {
            let table = builder.compile(Vec::new());
            match table.warnings.first() {
                Some(warning) => {
                    Err(warning.location.as_ref().unwrap_or(&builder.next_location).error(&warning.message))
                }
                None => Ok(table),
            }
        };
        CACHE.with(|tables| tables.get_or_compile(self, compile)).map(Config)
    }

    fn compile(&self, mut warnings: Vec<Report>) -> Table {
        let bindings = self.entries.iter().filter_map(|entry| entry.compile(&mut warnings)).collect();
        Table::new(bindings, self.params.iter().cloned().collect(), warnings)
    }
}

impl Entry {
    fn compile(&self, warnings: &mut Vec<Report>) -> Option<Binding> {
        let mut warn = |code, message| warnings.push(Report::warning(code, &self.location, message));
        let variant = &self.variant;
        let Some(class) = EventClass::named(&self.class) else {
            let hint = format_suggestion(&self.class, EventClass::all().map(|class| class.to_string()));
            warn("unknown-class", format!("\"{variant}\" is not bound: unknown event class \"{}\"{hint}", self.class));
            return None;
        };
        let custom = class.all_attributes();
        let known = || get_built_in_attributes(class).iter().copied().chain(custom.iter().map(Name::as_str));
        for (name, _) in self.attributes.iter().filter(|(name, _)| !known().any(|known| known == name)) {
            let hint = format_suggestion(name, known());
            warn("no-effect", format!("\"{name}\" in \"{variant}\" has no effect on a {class}{hint}"));
        }
        match Signature::parse(class, &self.attributes) {
            Ok(signature) => Some(Binding { variant: variant.clone(), signature, location: self.location.clone() }),
            Err(cause) => {
                warn("unknown-value", format!("\"{variant}\" is not bound: {cause}"));
                None
            }
        }
    }
}

pub(super) fn compile_document(document: &Document) -> Result<Table, LoadError> {
    let root = document.root()?;
    if !root.has_name("config") {
        return Err(root.error(format!("the root of a config is <config>, not <{}>", root.name())));
    }
    let mut builder = ConfigBuilder::new(document.file());
    let mut warnings = Vec::new();
    check_spelling(root, &[], &["event_variant", "param"], &mut warnings);
    for entry in root.children().filter(|child| child.has_name("event_variant")) {
        check_spelling(entry, &["name", "class"], &["attribute", "param"], &mut warnings);
        let class = entry.attribute("class").unwrap_or_default();
        builder = builder.with_location(entry.location()).bind(entry.require_attribute("name")?, class);
        for attribute in entry.children().filter(|child| child.has_name("attribute")) {
            check_spelling(attribute, &["name", "value"], &[], &mut warnings);
            builder = builder
                .attribute(attribute.require_attribute("name")?, attribute.attribute("value").unwrap_or_default());
        }
    }
    for param in root.descendants().filter(|element| element.has_name("param")) {
        check_spelling(param, &["name", "value"], &[], &mut warnings);
        builder = builder.param(param.require_attribute("name")?, param.attribute("value").unwrap_or_default());
    }
    Ok(builder.compile(warnings))
}
