//! Builds the interactor of a stock tool, and binds the conditions and actions that all of them share.

use std::cell::RefCell;
use std::rc::Rc;

use relais_interaction::{CallbackResult, Config, Context, EventClass, Interactor, Pattern};
use relais_stage::{Error, Result, Stage, View};

use crate::input::{Input, LastInput};
use crate::options::DRAG_THRESHOLD;
use crate::stock_tool::STOCK_TOOL_PROPERTY;
use crate::{ConfigurableTool, OptionValue, StockTool};

/// The default of the option `dragThreshold`.
pub(crate) const DEFAULT_DRAG_THRESHOLD: f64 = 3.0;

/// A file in `patterns/`.
pub(crate) struct StockFile {
    pub name: &'static str,
    pub text: &'static str,
}

/// The [`StockFile`] of this name.
macro_rules! stock_file {
    ($name:literal) => {
        $crate::builder::StockFile {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns/", $name)),
        }
    };
}
pub(crate) use stock_file;

type Callback<State, Output> = fn(&State, &Input<'_>) -> CallbackResult<Output>;

/// What the callbacks of one interactor share besides the tool's state.
struct Shared {
    kind: StockTool,
    view: View,
    last_input: LastInput,
    stock_pattern: Pattern,
    /// The latest config whose `<param>`s were validated.
    validated_config: RefCell<Config>,
}

impl Shared {
    fn create_input<'a>(&'a self, context: &'a Context<'a>) -> Result<Input<'a>> {
        Ok(Input { context, view: &self.view, stage: self.view.stage()?, last_input: &self.last_input })
    }

    /// Reports each invalid `<param>` once. With the app's own pattern, an unknown name may be meant for the app's
    /// own actions.
    fn validate_params(&self, stage: &Stage, interactor: &Interactor) -> Result {
        let config = interactor.config()?;
        if self.validated_config.replace(config.clone()) == config {
            return Ok(());
        }
        let has_stock_pattern = interactor.pattern()?.is_some_and(|pattern| pattern == self.stock_pattern);
        for (name, text) in config.params() {
            let result = match self.kind.find_option(name) {
                Err(_) if !has_stock_pattern => Ok(()),
                option => option.and_then(|option| option.validate(&OptionValue::Text(text.into()))),
            };
            stage.check(result.map_err(|error| format!("invalid <param> of the {} tool: {error}", self.kind.name())));
        }
        Ok(())
    }
}

/// Binds the methods of a tool's state to the names in its pattern.
pub(crate) struct ToolBuilder<State> {
    pub interactor: Interactor,
    pub state: Rc<State>,
    shared: Rc<Shared>,
}

impl<State: 'static> ToolBuilder<State> {
    /// Fails if a field of `tool` is out of range.
    pub fn new(
        tool: &impl ConfigurableTool,
        [pattern, config]: [StockFile; 2],
        view: &View,
        state: State,
    ) -> Result<Self> {
        let kind = tool.kind();
        let mut drag_threshold = 0.0;
        for option in tool.list_options() {
            option.validate(&option.default).map_err(|error| Error::InvalidTool(error.into()))?;
            if option.name == DRAG_THRESHOLD.name
                && let OptionValue::Number(threshold) = option.default
            {
                drag_threshold = threshold;
            }
        }
        let stock_pattern = Pattern::parse(pattern.name, pattern.text)?;
        let interactor = Interactor::with(&stock_pattern, &Config::parse(config.name, config.text)?);
        interactor.set_name(kind.name())?;
        interactor.set_property(STOCK_TOOL_PROPERTY, kind.name())?;
        let validated_config = RefCell::new(interactor.config()?);
        let shared =
            Shared { kind, view: view.clone(), last_input: LastInput::default(), stock_pattern, validated_config };
        let builder = Self { interactor, state: Rc::new(state), shared: Rc::new(shared) };

        builder.bind_condition("dragged", move |_, input| {
            Ok(input.has_dragged(input.get_option(DRAG_THRESHOLD, &drag_threshold)?))
        })?;
        builder.bind_conditions(&[
            // The edits of two tools that run at once could not be undone separately.
            ("alone", |_, input| Ok(!input.view.dispatcher().is_claimed())),
            ("samePointer", |_, input| Ok(input.is_same_pointer())),
            ("sameButton", |_, input| Ok(input.is_same_button())),
            ("sameKey", |_, input| Ok(input.is_same_key())),
        ])?;
        builder.bind_actions(&[("rollBack", |_, input| {
            // The frame removes a preview, which is not an edit.
            input.stage.request_frame();
            Ok(input.stage.roll_back(input.interactor_id()).map(drop)?)
        })])?;
        Ok(builder)
    }

    pub fn bind_conditions(&self, conditions: &[(&str, Callback<State, bool>)]) -> Result {
        conditions.iter().try_for_each(|(name, condition)| self.bind_condition(name, *condition))
    }

    pub fn bind_actions(&self, actions: &[(&str, Callback<State, ()>)]) -> Result {
        for &(name, action) in actions {
            let state = self.state.clone();
            let shared = self.shared.clone();
            self.interactor.try_on_action(name, move |context| {
                let input = shared.create_input(context)?;
                shared.last_input.record(context);
                if context.class != EventClass::MOVE {
                    shared.validate_params(&input.stage, &context.interactor())?;
                }
                action(&state, &input)
            })?;
        }
        Ok(())
    }

    fn bind_condition(
        &self,
        name: &str,
        condition: impl Fn(&State, &Input<'_>) -> CallbackResult<bool> + 'static,
    ) -> Result {
        let state = self.state.clone();
        let shared = self.shared.clone();
        Ok(self.interactor.try_on_condition(name, move |context| condition(&state, &shared.create_input(context)?))?)
    }
}
