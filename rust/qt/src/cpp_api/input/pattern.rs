//! The functions behind `relais::Pattern` and `relais::Config`.

use std::marker::PhantomData;

use cxx_qt_lib::{QByteArray, QString, QStringList};
use relais::interaction::{GraphFormat, check_config, check_pattern};
use relais::{Config, Pattern};

use crate::Result;
use crate::bridge::dispatch_api::ffi::GraphSyntax;
use crate::runtime::guard::{call_or_default, guard};
use crate::runtime::input::definitions::format_reports;
use crate::runtime::paths::{load_configs, load_pattern};
use crate::runtime::registry::Registry;

/// The registry key of a pattern or config, or its load error. Both hold `Rc`s, so they stay in their thread's registry.
pub struct LoadResult<T: Table>(std::result::Result<u64, String>, PhantomData<T>);

pub type PatternData = LoadResult<Pattern>;
pub type ConfigData = LoadResult<Config>;

pub trait Table: Clone + 'static {
    const REGISTRY: Registry<Self>;
}

impl Table for Pattern {
    const REGISTRY: Registry<Self> = Registry::new("pattern");
}

impl Table for Config {
    const REGISTRY: Registry<Self> = Registry::new("config");
}

impl<T: Table> LoadResult<T> {
    /// An error from `load` is stored, and reported when the value is used.
    pub fn new(load: impl FnOnce() -> Result<T>) -> Box<Self> {
        let mut error_message = String::new();
        let key = guard(|message| error_message = message.into(), || Ok(Some(T::REGISTRY.open(load()?))));
        Box::new(Self(key.ok_or(error_message), PhantomData))
    }

    pub fn get(&self) -> Result<T> {
        T::REGISTRY.get(*self.0.as_ref().map_err(String::as_str)?)
    }

    pub fn error(&self) -> QString {
        self.get().err().map(|error| QString::from(&error.to_string())).unwrap_or_default()
    }
}

impl<T: Table> Drop for LoadResult<T> {
    fn drop(&mut self) {
        if let Ok(key) = self.0 {
            T::REGISTRY.close(key);
        }
    }
}

pub fn pattern_none() -> Box<PatternData> {
    Box::new(LoadResult(Err("the pattern is null".into()), PhantomData))
}

pub fn pattern_load(path: &QString) -> Box<PatternData> {
    LoadResult::new(|| load_pattern(path))
}

pub fn pattern_parse(name: &QString, xml: &QByteArray) -> Box<PatternData> {
    LoadResult::new(|| Ok(Pattern::parse(&name.to_string(), xml.as_slice())?))
}

/// Returns `None` for an empty config.
fn get_optional_config(config: &ConfigData) -> Result<Option<Config>> {
    Ok(Some(config.get()?).filter(|config| *config != Config::default()))
}

pub fn pattern_check(pattern: &PatternData, config: &ConfigData) -> QStringList {
    let mut error_message = None;
    let reports = guard(
        |message| error_message = Some(QString::from(message)),
        || Ok(format_reports(&check_pattern(&pattern.get()?, get_optional_config(config)?.as_ref()))),
    );
    error_message.map_or(reports, |error_message| QStringList::from(&error_message))
}

pub fn pattern_graph(pattern: &PatternData, config: &ConfigData, format: GraphSyntax) -> QString {
    call_or_default(|| {
        let format = match format {
            GraphSyntax::Mermaid => GraphFormat::Mermaid,
            GraphSyntax::Dot => GraphFormat::Dot,
            GraphSyntax { repr } => return Err(format!("graph(): `format` must be a GraphFormat, got {repr}").into()),
        };
        Ok(QString::from(&pattern.get()?.graph(format, get_optional_config(config)?.as_ref())))
    })
}

pub fn config_load(paths: &QStringList) -> Box<ConfigData> {
    LoadResult::new(|| load_configs(paths.iter()))
}

pub fn config_parse(name: &QString, xml: &QByteArray) -> Box<ConfigData> {
    LoadResult::new(|| Ok(Config::parse(&name.to_string(), xml.as_slice())?))
}

pub fn config_stack(lower: &ConfigData, upper: &ConfigData) -> Box<ConfigData> {
    LoadResult::new(|| Ok(Config::stack([&lower.get()?, &upper.get()?])))
}

pub fn config_check(config: &ConfigData) -> QStringList {
    call_or_default(|| {
        Ok(config
            .get()
            .map_or_else(|_| QStringList::from(&config.error()), |config| format_reports(&check_config(&config))))
    })
}
