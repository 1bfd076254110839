//! Stock interactors for Relais. Each is an ordinary pattern and config, which an app can rebind or replace.
//!
//! A tool's fields are its options. While it runs, [`set_option`] or a `<param>` of its config overrides an option,
//! under the field's name in camel case.
//!
//! ```
//! use relais_interaction::{Buttons, Event};
//! use relais_stage::Stage;
//! use relais_tools::{DrawTool, Figure, OptionValue, set_option};
//!
//! let stage = Stage::new();
//! let view = stage.add_view()?;
//! let tool = view.add_tool(&DrawTool::new(Figure::Rect))?;
//! set_option(&stage, &tool, "grid", &OptionValue::Number(10.0))?;
//!
//! view.dispatch(Event::press(Buttons::LEFT, (11.0, 9.0)));
//! view.dispatch(Event::drag(Buttons::LEFT, (48.0, 33.0)));
//! view.dispatch(Event::release(Buttons::LEFT, (48.0, 33.0)));
//! assert_eq!(stage.selected_graphics()[0].size()?, (40.0, 20.0).into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod draw;
mod erase;
mod input;
mod navigate;
mod options;
mod select;
mod snap;
mod stock_tool;
mod view_context;

pub use draw::{DrawTool, Figure, on_created};
pub use erase::EraseTool;
pub use navigate::NavigateTool;
pub use options::{OptionError, OptionInfo, OptionValue, set_option};
pub use select::{SelectTool, delete_selection, select_all};
pub use stock_tool::{ConfigurableTool, StockTool};
