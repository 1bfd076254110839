//! The list of the stock tools.

use relais_interaction::Interactor;
use relais_stage::Tool;

use crate::{DrawTool, EraseTool, Figure, NavigateTool, OptionError, OptionInfo, SelectTool};

/// The property that identifies the interactor of a stock tool. An app can change the interactor's name.
pub(crate) const STOCK_TOOL_PROPERTY: &str = "stockTool";

/// A tool that has a table of options.
pub trait ConfigurableTool: Tool {
    /// Which stock tool this is.
    fn kind(&self) -> StockTool;

    /// The table of options, with the values of this tool's fields as defaults.
    fn list_options(&self) -> Vec<OptionInfo>;
}

/// Identifies a stock tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StockTool {
    /// [`SelectTool`].
    Select,
    /// [`NavigateTool`].
    Navigate,
    /// [`EraseTool`].
    Erase,
    /// The [`DrawTool`] for a figure.
    Draw(Figure),
}

impl StockTool {
    /// Every stock tool.
    pub fn iter_all() -> impl Iterator<Item = Self> {
        [Self::Select, Self::Navigate, Self::Erase].into_iter().chain(Figure::ALL.map(Self::Draw))
    }

    /// The stock tool that built `interactor`.
    pub(crate) fn from_interactor(interactor: &Interactor) -> Option<Self> {
        let name = interactor.property(STOCK_TOOL_PROPERTY).ok()??;
        Self::iter_all().find(|tool| tool.name() == &*name)
    }

    /// The default name of its interactor.
    pub fn name(self) -> &'static str {
        match self {
            Self::Select => "select",
            Self::Navigate => "navigate",
            Self::Erase => "erase",
            Self::Draw(figure) => figure.name(),
        }
    }

    /// The tool with its default options.
    pub fn create(self) -> Box<dyn ConfigurableTool> {
        match self {
            Self::Select => Box::new(SelectTool::default()),
            Self::Navigate => Box::new(NavigateTool::default()),
            Self::Erase => Box::new(EraseTool::default()),
            Self::Draw(figure) => Box::new(DrawTool::new(figure)),
        }
    }

    /// The row for `name` in its table of options.
    pub fn find_option(self, name: &str) -> Result<OptionInfo, OptionError> {
        let options = self.create().list_options();
        options.iter().find(|option| option.name == name).cloned().ok_or_else(|| OptionError::UnknownName {
            tool: self.name(),
            name: name.into(),
            valid_names: options.iter().map(|option| option.name).collect(),
        })
    }
}
