//! The transition from the legacy system to the interactors in one view.

mod legacy_input;
mod rollback;
mod stage;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use relais_base::CallbackResult;
use relais_interaction::{Dispatcher, Error, Input, ViewId};

use self::legacy_input::{LegacyInput, Target};
pub use self::rollback::ROLLBACK_VARIABLE;
use self::rollback::RollbackSet;
pub use self::stage::MigrationStage;
use crate::{GlobalInteraction, LegacyEvent, ViewTraffic};

/// The legacy side of one view: its handler, stage, rolled-back tools and traffic. The view owns it.
///
/// ```
/// use relais_interaction::{Buttons, Dispatcher, Event, Taker};
/// use relais_legacy::Migration;
///
/// let view = Dispatcher::detached();
/// Migration::of(&view)?.set_handler(|event| Ok(event.button == 2))?;
/// assert_eq!(view.dispatch(Event::press(Buttons::RIGHT, (5.0, 5.0))).taker, Taker::Fallback);
/// # Ok::<(), relais_interaction::Error>(())
/// ```
#[derive(Clone)]
pub struct Migration(Rc<MigrationData>);

struct MigrationData {
    view: ViewId,
    view_name: RefCell<String>,
    stage: Cell<MigrationStage>,
    rolled_back: RefCell<RollbackSet>,
    input: Rc<LegacyInput>,
}

thread_local! {
    static INSTANCES: RefCell<Vec<Weak<MigrationData>>> = const { RefCell::new(Vec::new()) };
}

impl Migration {
    /// The legacy side of a view, which the first call installs.
    pub fn of(view: &Dispatcher) -> Result<Self, Error> {
        if let Some(existing) = Self::find(view.id()) {
            return Ok(existing);
        }
        let migration = Self(Rc::new(MigrationData {
            view: view.id(),
            view_name: RefCell::new(format!("view {}", INSTANCES.with_borrow(Vec::len) + 1)),
            stage: Cell::default(),
            rolled_back: RefCell::new(RollbackSet::from_environment()),
            input: Rc::new(LegacyInput::new(view.id())),
        }));
        view.set_fallback(Some(migration.0.input.clone()))?;
        // The view keeps the migration alive through this observer.
        let data = migration.0.clone();
        let observer = move |_, input: Input<'_>| {
            match input {
                Input::Event(event) => data.input.observe_event(event),
                Input::Interrupt | Input::TouchCancel => {}
            }
            Ok(())
        };
        view.scope().on_input(observer)?.keep();
        INSTANCES.with_borrow_mut(|instances| {
            instances.retain(|instance| instance.strong_count() > 0);
            instances.push(Rc::downgrade(&migration.0));
        });
        migration.apply_routing().map(|()| migration)
    }

    /// The legacy side of a view, if it has one.
    pub fn find(view: ViewId) -> Option<Self> {
        Self::all().into_iter().find(|migration| migration.0.view == view)
    }

    /// The legacy sides of all open views of this thread, oldest first.
    pub fn all() -> Vec<Self> {
        let mut migrations: Vec<_> = INSTANCES
            .try_with(|instances| instances.borrow().iter().filter_map(Weak::upgrade).map(Self).collect())
            .unwrap_or_default();
        migrations.retain(|migration| migration.dispatcher().is_ok_and(|view| view.is_valid()));
        migrations
    }

    /// The view's dispatcher.
    pub fn dispatcher(&self) -> Result<Dispatcher, Error> {
        Dispatcher::from_id(self.0.view)
    }

    /// Sets the name of the view in traffic reports.
    pub fn set_view_name(&self, name: &str) {
        self.0.view_name.replace(name.to_owned());
    }

    /// Sets the receiver of the events that no interactor takes. `true` accepts the event, and for a press the gesture.
    /// An error is reported and counts as accepted. The previous handler first receives its pending releases.
    pub fn set_handler(&self, handler: impl Fn(&LegacyEvent) -> CallbackResult<bool> + 'static) -> Result<(), Error> {
        self.set_target(Target::Handler(Rc::new(handler)))
    }

    /// Makes `global` the handler. It accepts an event when a listener or interactor actually takes it.
    pub fn set_global_interaction(&self, global: &GlobalInteraction) -> Result<(), Error> {
        self.set_target(Target::Global(global.clone()))?;
        if global.focus().is_none() {
            global.set_focus(self.0.view);
        }
        Ok(())
    }

    /// Removes the handler or the [`GlobalInteraction`].
    pub fn clear_handler(&self) -> Result<(), Error> {
        self.set_target(Target::None)
    }

    fn set_target(&self, target: Target) -> Result<(), Error> {
        // Setting the fallback again sends the pending releases to the previous target.
        self.dispatcher()?.set_fallback(Some(self.0.input.clone()))?;
        self.0.input.set_target(target);
        Ok(())
    }

    /// Passes moves with no button held to the handler only while `filter` returns true. A widget without mouse
    /// tracking never received them.
    pub fn set_hover_filter(&self, filter: impl Fn() -> bool + 'static) {
        self.0.input.set_hover_filter(Rc::new(filter));
    }

    /// The stage that was set last.
    pub fn stage(&self) -> MigrationStage {
        self.0.stage.get()
    }

    /// Changes the stage immediately, or during a gesture when that ends.
    pub fn set_stage(&self, stage: MigrationStage) -> Result<(), Error> {
        self.0.stage.set(stage);
        self.apply_routing()
    }

    /// The tools that are rolled back, by [`set_rolled_back`](Self::set_rolled_back) or by [`ROLLBACK_VARIABLE`].
    pub fn rolled_back_tools(&self) -> Vec<String> {
        self.0.rolled_back.borrow().to_vec()
    }

    /// In the `Hybrid` stage, disables the interactors of this name and enables the legacy tool, or reverts that.
    /// During a gesture it takes effect at the end. Tools in [`ROLLBACK_VARIABLE`] stay rolled back.
    pub fn set_rolled_back(&self, tool: &str, rolled_back: bool) -> Result<(), Error> {
        if rolled_back {
            self.0.rolled_back.borrow_mut().insert(tool);
        } else if self.0.rolled_back.borrow_mut().remove(tool) {
            self.dispatcher()?.set_name_disabled(tool, false)?;
        }
        self.apply_routing()
    }

    fn apply_routing(&self) -> Result<(), Error> {
        let view = self.dispatcher()?;
        view.set_routing(self.stage().to_routing())?;
        for tool in self.rolled_back_tools() {
            view.set_name_disabled(&tool, self.stage() == MigrationStage::Hybrid)?;
        }
        Ok(())
    }

    /// Rolls back these tools and no others.
    pub fn set_rolled_back_tools(&self, tools: &[String]) -> Result<(), Error> {
        let other_tools: Vec<_> = self.rolled_back_tools().into_iter().filter(|tool| !tools.contains(tool)).collect();
        other_tools.iter().try_for_each(|tool| self.set_rolled_back(tool, false))?;
        tools.iter().try_for_each(|tool| self.set_rolled_back(tool, true))
    }

    /// Whether an interactor of this name currently replaces the legacy tool. A [`GlobalInteraction`] skips such
    /// tools, and an application's own handler should too.
    pub fn is_replaced(&self, tool: &str) -> bool {
        self.0.input.is_replaced(tool)
    }

    /// From inside the handler, names the legacy tool that takes the event, for the traffic report.
    pub fn credit(&self, tool: &str) {
        self.0.input.add_taker(tool);
    }

    /// The traffic of the legacy side so far.
    pub fn traffic(&self) -> ViewTraffic {
        self.0.input.counters().borrow().create_report(self.0.view_name.borrow().clone(), self.stage())
    }

    /// Resets the traffic counters.
    pub fn clear_traffic(&self) {
        self.0.input.counters().take();
    }
}
