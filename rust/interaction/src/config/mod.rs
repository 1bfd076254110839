//! The bindings from keys and buttons to the variants that patterns name.

mod builder;
mod signature;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use builder::ConfigBuilder;
use rustc_hash::FxHashMap;
pub use signature::{Signature, Variant};

use crate::registry::reporting::report_warnings;
use crate::table_cache::TableCache;
use crate::{Event, EventClass, LoadError, Location, Name, Report};
use relais_base::xml;

/// Maps events to variants. Clones, and configs from identical sources, share one table and compare equal.
/// The default config binds nothing.
#[derive(Clone, Debug)]
pub struct Config(Rc<Table>);

#[derive(Debug)]
struct Table {
    serial: u64,
    bindings: Vec<Binding>,
    variants: FxHashMap<Signature, Name>,
    /// The entries of `variants` for presses, moves and releases, under a key that is cheaper to compute.
    pointer_variants: FxHashMap<u64, Name>,
    params: BTreeMap<String, Name>,
    warnings: Vec<Report>,
    /// The parts of a stack, kept so that loading them again finds the same tables and so the same stack.
    layers: Vec<Config>,
}

/// One entry of a [`Config`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Binding {
    /// The name that patterns use.
    pub variant: Name,
    /// The events that get that name.
    pub signature: Signature,
    /// The location of its definition.
    pub location: Location,
}

impl Table {
    fn new(bindings: Vec<Binding>, params: BTreeMap<String, Name>, warnings: Vec<Report>) -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let mapped = bindings.iter().filter(|binding| binding.signature.class != EventClass::INTERNAL);
        let variants: FxHashMap<_, _> =
            mapped.map(|binding| (binding.signature.clone(), binding.variant.clone())).collect();
        let to_pointer_entry = |(signature, variant): (&Signature, &Name)| {
            Some((
                signature::pack_pointer_key(signature.class, signature.button, signature.buttons, signature.modifiers)?,
                variant.clone(),
            ))
        };
        let pointer_variants = variants.iter().filter_map(to_pointer_entry).collect();
        let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
        Self { serial, bindings, variants, pointer_variants, params, warnings, layers: Vec::new() }
    }
}

impl Config {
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
        let compile =
            |(file, bytes): &(String, Vec<u8>)| builder::compile_document(&xml::Document::parse(file, bytes)?);
        CACHE.with(|tables| tables.get_or_compile(source, compile)).map(Self::from_table)
    }

    /// Starts a config in code. `name` identifies it in reports.
    pub fn builder(name: &str) -> ConfigBuilder {
        ConfigBuilder::new(name)
    }

    /// Stacks configs: a later entry or parameter replaces an earlier one with the same signature or name.
    pub fn stack<'a>(configs: impl IntoIterator<Item = &'a Config>) -> Self {
        thread_local! {
            static CACHE: TableCache<Vec<u64>, Table> = TableCache::new();
        }
        let layers: Vec<Config> = configs.into_iter().flat_map(Self::layers).cloned().collect();
        if let [only_layer] = &layers[..] {
            return only_layer.clone();
        }
        let serials = layers.iter().map(|layer| layer.0.serial).collect();
        let merge = |_: &Vec<u64>| {
            let bindings = layers.iter().flat_map(Self::bindings).cloned().collect();
            let params = layers.iter().flat_map(|layer| layer.0.params.clone()).collect();
            let warnings = layers.iter().flat_map(Self::warnings).cloned().collect();
            Ok::<_, !>(Table { layers, ..Table::new(bindings, params, warnings) })
        };
        let Ok(table) = CACHE.with(|tables| tables.get_or_compile(serials, merge));
        Self(table)
    }

    fn layers(&self) -> &[Config] {
        let is_empty = self.0.bindings.is_empty() && self.0.params.is_empty() && self.0.warnings.is_empty();
        if is_empty || !self.0.layers.is_empty() { &self.0.layers } else { std::slice::from_ref(self) }
    }

    /// Reports the warnings of a newly compiled `table`.
    fn from_table(table: Rc<Table>) -> Self {
        if Rc::strong_count(&table) == 1 {
            report_warnings(&table.warnings);
        }
        Self(table)
    }

    /// The variant that this config maps `event` to.
    #[inline(always)]
    pub fn variant_of<'a>(&'a self, event: &'a Event) -> Variant<'a> {
        match signature::pack_pointer_key(event.class, event.button, event.buttons, event.modifiers) {
            Some(key) => self.0.pointer_variants.get(&key).map_or(Variant::None, Variant::Named),
            None => self.find_variant(event),
        }
    }

    fn find_variant<'a>(&'a self, event: &'a Event) -> Variant<'a> {
        let signature = &Signature::from_event(event);
        let unqualified = || {
            (signature.qualifier != 0).then(|| self.0.variants.get(&Signature { qualifier: 0, ..signature.clone() }))?
        };
        self.0.variants.get(signature).or_else(unqualified).map_or_else(|| Variant::unmapped(event), Variant::Named)
    }

    /// Every entry in order, including those that a later one replaces.
    pub fn bindings(&self) -> &[Binding] {
        &self.0.bindings
    }

    /// The entries that are in effect.
    pub fn effective_bindings(&self) -> impl Iterator<Item = &Binding> {
        self.bindings().iter().filter(|binding| self.0.variants.get(&binding.signature) == Some(&binding.variant))
    }

    /// The value of a `<param>`.
    pub fn param(&self, name: &str) -> Option<&Name> {
        self.0.params.get(name)
    }

    /// All `<param>` values, by name.
    pub fn params(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.params.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The warnings about what was skipped or ignored while loading.
    pub fn warnings(&self) -> &[Report] {
        &self.0.warnings
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::stack([])
    }
}

impl PartialEq for Config {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Config {}

impl Hash for Config {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.serial);
    }
}
