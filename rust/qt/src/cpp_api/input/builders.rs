//! The functions behind `relais::PatternBuilder` and `relais::ConfigBuilder`.

use std::sync::Arc;

use cxx_qt_lib::QString;
use relais::interaction::{ConfigBuilder, PatternBuilder, StateMode};
use relais::{Buttons, Config, Modifiers, Pattern};

use crate::cpp_api::input::pattern::{ConfigData, PatternData};

/// The calls to apply to a builder of type `B`. They are deferred because `B` is not `Send`, whereas a C++ builder is
/// a value that may be copied to any thread.
#[derive(Clone)]
pub struct DeferredBuilder<B> {
    name: String,
    calls: Vec<Arc<dyn Fn(B) -> B + Send + Sync>>,
}

pub type PatternBuilderData = DeferredBuilder<PatternBuilder>;
pub type ConfigBuilderData = DeferredBuilder<ConfigBuilder>;

impl<B: Clone> DeferredBuilder<B> {
    fn new(name: &QString) -> Box<Self> {
        Box::new(Self { name: name.into(), calls: Vec::new() })
    }

    pub fn duplicate(&self) -> Box<Self> {
        Box::new(self.clone())
    }

    fn push_call(&mut self, call: impl Fn(B) -> B + Send + Sync + 'static) {
        self.calls.push(Arc::new(call));
    }

    fn apply_calls(&self, builder: B) -> B {
        self.calls.iter().fold(builder, |builder, call| call(builder))
    }
}

pub fn pattern_builder_create(name: &QString) -> Box<PatternBuilderData> {
    DeferredBuilder::new(name)
}

pub fn config_builder_create(name: &QString) -> Box<ConfigBuilderData> {
    DeferredBuilder::new(name)
}

impl PatternBuilderData {
    pub fn add_start_state(&mut self, name: &QString) {
        let name = name.to_string();
        self.push_call(move |builder| builder.start_state(&name));
    }

    pub fn add_state(&mut self, name: &QString) {
        let name = name.to_string();
        self.push_call(move |builder| builder.state(&name));
    }

    pub fn set_grab_input(&mut self) {
        self.push_call(|builder| builder.mode(StateMode::GrabInput));
    }

    pub fn set_prefer_input(&mut self) {
        self.push_call(|builder| builder.mode(StateMode::PreferInput));
    }

    pub fn add_transition(&mut self, event_class: &QString, variant: &QString, target: &QString) {
        let event_class = event_class.to_string();
        let variant = variant.to_string();
        let target = target.to_string();
        self.push_call(move |builder| builder.on(&event_class, &variant, &target));
    }

    pub fn add_condition(&mut self, condition: &QString) {
        let condition = condition.to_string();
        self.push_call(move |builder| builder.when(&condition));
    }

    pub fn add_inverted_condition(&mut self, condition: &QString) {
        let condition = condition.to_string();
        self.push_call(move |builder| builder.unless(&condition));
    }

    pub fn add_action(&mut self, name: &QString) {
        let name = name.to_string();
        self.push_call(move |builder| builder.action(&name));
    }

    pub fn add_param(&mut self, name: &QString, value: &QString) {
        let name = name.to_string();
        let value = value.to_string();
        self.push_call(move |builder| builder.param(&name, &value));
    }

    pub fn build(&self) -> Box<PatternData> {
        PatternData::new(|| Ok(self.apply_calls(Pattern::builder(&self.name)).build()?))
    }
}

impl ConfigBuilderData {
    pub fn add_binding(&mut self, variant: &QString, event_class: &QString) {
        let variant = variant.to_string();
        let event_class = event_class.to_string();
        self.push_call(move |builder| builder.bind(&variant, &event_class));
    }

    pub fn set_button(&mut self, button: u32) {
        self.push_call(move |builder| builder.button(Buttons::from_qt(button)));
    }

    pub fn set_held_buttons(&mut self, buttons: u32) {
        self.push_call(move |builder| builder.held(Buttons::from_qt(buttons)));
    }

    pub fn set_modifiers(&mut self, modifiers: u32) {
        self.push_call(move |builder| builder.modifiers(Modifiers::from_qt(modifiers)));
    }

    pub fn set_attribute(&mut self, name: &QString, value: &QString) {
        let name = name.to_string();
        let value = value.to_string();
        self.push_call(move |builder| builder.attribute(&name, &value));
    }

    pub fn add_param(&mut self, name: &QString, value: &QString) {
        let name = name.to_string();
        let value = value.to_string();
        self.push_call(move |builder| builder.param(&name, &value));
    }

    pub fn build(&self) -> Box<ConfigData> {
        ConfigData::new(|| Ok(self.apply_calls(Config::builder(&self.name)).build()?))
    }
}
