//! The options of the stock tools.
//!
//! Each tool declares one table with `define_options!`. The table validates the tool's fields, [`set_option`] (and
//! through it C++ and QML) and a config's `<param>`s. A running tool reads an option from its interactor's property of
//! that name, and falls back to the field.

use std::fmt::{self, Display, Formatter};

use relais_interaction::{CallbackResult, Interactor};
use relais_scene::peniko::color::{Srgb, parse_color};
use relais_scene::{GraphicId, MarkerShape, Paint};
use relais_stage::Stage;

use crate::StockTool;

/// The value of an option.
#[derive(Clone, Debug, PartialEq)]
pub enum OptionValue {
    /// A switch.
    Bool(bool),
    /// A length or a zoom.
    Number(f64),
    /// A color, or no paint.
    Paint(Paint),
    /// The symbol of a point.
    Marker(MarkerShape),
    /// A group, or `None` for the view's root.
    Group(Option<GraphicId>),
    /// The text of any other variant, as in a `<param>`.
    Text(String),
}

/// Formats the value as in a `<param>`.
impl Display for OptionValue {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(formatter),
            Self::Number(value) => value.fmt(formatter),
            Self::Paint(Paint::None) => formatter.write_str("none"),
            Self::Paint(Paint::Solid(color)) => write!(formatter, "#{:08x}", u32::from_be_bytes(color.to_u8_array())),
            Self::Paint(Paint::Gradient(_)) => formatter.write_str("gradient"),
            Self::Marker(shape) => formatter.write_str(&format!("{shape:?}").to_lowercase()),
            Self::Group(group) => group.map_or(0, GraphicId::to_bits).fmt(formatter),
            Self::Text(text) => formatter.write_str(text),
        }
    }
}

/// The reason why an option was rejected.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// The interactor was not built by a stock tool, or no longer exists.
    #[error("cannot set the option \"{0}\": `tool` must be a running stock tool")]
    NotAStockTool(String),
    /// The tool has no option of this name.
    #[error("the {tool} tool has no option \"{name}\"; its options are {}", .valid_names.join(", "))]
    UnknownName {
        /// The name of the tool.
        tool: &'static str,
        /// The rejected name.
        name: String,
        /// The names of the tool's options.
        valid_names: Vec<&'static str>,
    },
    /// The value has the wrong type or is out of range.
    #[error("the option {name} must be {expected}, got {actual}")]
    InvalidValue {
        /// The name of the option.
        name: &'static str,
        /// The type or the range of the option.
        expected: &'static str,
        /// The rejected value.
        actual: String,
    },
}

impl OptionError {
    fn from_value(name: &'static str, expected: &'static str, value: &OptionValue) -> Self {
        let actual = match value {
            OptionValue::Text(text) => format!("{text:?}"),
            OptionValue::Group(Some(graphic)) => format!("the graphic {}", graphic.to_bits()),
            OptionValue::Group(None) => "a null graphic".into(),
            OptionValue::Bool(_) | OptionValue::Number(_) | OptionValue::Paint(_) | OptionValue::Marker(_) => {
                value.to_string()
            }
        };
        Self::InvalidValue { name, expected, actual }
    }
}

/// One row of a tool's table of options.
#[derive(Clone, Debug)]
pub struct OptionInfo {
    /// The name in C++, QML and `<param>`.
    pub name: &'static str,
    /// The value of the tool's field, which applies while the option is not set.
    pub default: OptionValue,
    validate: fn(&OptionValue) -> Result<(), &'static str>,
}

impl OptionInfo {
    /// Rejects a `value` of the wrong type or range.
    pub fn validate(&self, value: &OptionValue) -> Result<(), OptionError> {
        (self.validate)(value).map_err(|expected| OptionError::from_value(self.name, expected, value))
    }
}

/// Sets an option of a running stock tool on `stage`.
///
/// # Errors
/// If `tool` is not a stock tool or has no option `name`, or if `value` has the wrong type or range.
pub fn set_option(stage: &Stage, tool: &Interactor, name: &str, value: &OptionValue) -> Result<(), OptionError> {
    let create_tool_error = || OptionError::NotAStockTool(name.into());
    let option = StockTool::from_interactor(tool).ok_or_else(create_tool_error)?.find_option(name)?;
    option.validate(value)?;
    if let OptionValue::Group(_) = option.default
        && let Ok(Some(group)) = Group::convert(value)
        && !stage.graphic(group).kind().is_ok_and(|kind| kind.is_container())
    {
        return Err(OptionError::from_value(option.name, Group::EXPECTED, value));
    }
    // The property holds text, which cannot represent a gradient.
    let text = value.to_string();
    option.validate(&OptionValue::Text(text.clone()))?;
    tool.set_property(name, &text).map_err(|_| create_tool_error())?;
    stage.request_frame();
    Ok(())
}

/// The type and the range of an option.
pub(crate) trait OptionType {
    type Value;
    /// Describes the type in an error.
    const EXPECTED: &'static str;

    fn wrap(value: Self::Value) -> OptionValue;

    /// `None` if `value` is another variant.
    fn unwrap(value: &OptionValue) -> Option<Self::Value>;

    fn parse(text: &str) -> Option<Self::Value>;

    /// The error describes the range.
    fn check_range(_value: &Self::Value) -> Result<(), &'static str> {
        Ok(())
    }

    fn convert(value: &OptionValue) -> Result<Self::Value, &'static str> {
        let value = if let OptionValue::Text(text) = value { Self::parse(text.trim()) } else { Self::unwrap(value) };
        let value = value.ok_or(Self::EXPECTED)?;
        Self::check_range(&value).map(|()| value)
    }
}

macro_rules! define_option_type {
    ($name:ident, $variant:ident($value:ty), $expected:literal, $parse:expr $(, $range:literal if $is_in_range:expr)?) => {
        pub(crate) struct $name;

        impl OptionType for $name {
            type Value = $value;
            const EXPECTED: &'static str = $expected;

            fn wrap(value: $value) -> OptionValue {
                OptionValue::$variant(value)
            }

            fn unwrap(value: &OptionValue) -> Option<$value> {
                if let OptionValue::$variant(value) = value { Some(value.to_owned()) } else { None }
            }

            fn parse(text: &str) -> Option<$value> {
                let parse: fn(&str) -> Option<$value> = $parse;
                parse(text)
            }

            $(fn check_range(value: &$value) -> Result<(), &'static str> {
                let is_in_range: fn($value) -> bool = $is_in_range;
                if is_in_range(*value) { Ok(()) } else { Err($range) }
            })?
        }
    };
}

define_option_type!(Flag, Bool(bool), "true or false", |text| text.to_ascii_lowercase().parse().ok());
define_option_type!(
    NonNegative, Number(f64), "a number", |text| text.parse().ok(),
    "finite and not negative" if |value| value.is_finite() && value >= 0.0
);
define_option_type!(Positive, Number(f64), "a number", |text| text.parse().ok(), "greater than 0" if |value| value > 0.0);
define_option_type!(Color, Paint(Paint), "a CSS color or none", parse_paint);
define_option_type!(Marker, Marker(MarkerShape), "circle, square, diamond, triangle, plus or cross", parse_marker);
define_option_type!(Group, Group(Option<GraphicId>), "a group of this stage", parse_group);

fn parse_paint(text: &str) -> Option<Paint> {
    if text == "none" { Some(Paint::None) } else { Some(parse_color(text).ok()?.to_alpha_color::<Srgb>().into()) }
}

fn parse_marker(text: &str) -> Option<MarkerShape> {
    use MarkerShape::{Circle, Cross, Diamond, Plus, Square, Triangle};
    let mut shapes = [Circle, Square, Diamond, Triangle, Plus, Cross].into_iter();
    shapes.find(|shape| OptionValue::Marker(*shape).to_string().eq_ignore_ascii_case(text))
}

fn parse_group(text: &str) -> Option<Option<GraphicId>> {
    text.parse::<u64>().ok().map(|bits| (bits != 0).then(|| bits.into()))
}

/// An option of the tool `T`.
pub(crate) struct ToolOption<T, Type: OptionType> {
    pub name: &'static str,
    pub get_field: fn(&T) -> Type::Value,
}

impl<T, Type: OptionType> ToolOption<T, Type> {
    /// The value of the property of `interactor`, or else of the field of `tool`.
    pub fn read(&self, interactor: &Interactor, tool: &T) -> CallbackResult<Type::Value> {
        let Some(text) = interactor.property(self.name)? else { return Ok((self.get_field)(tool)) };
        let value = OptionValue::Text(text.to_string());
        Ok(Type::convert(&value).map_err(|expected| OptionError::from_value(self.name, expected, &value))?)
    }

    pub fn describe(&self, tool: &T) -> OptionInfo {
        let default = Type::wrap((self.get_field)(tool));
        OptionInfo { name: self.name, default, validate: |value| Type::convert(value).map(drop) }
    }
}

/// Declares a constant for each option of a tool, and a function that lists them. A row is the constant, the type,
/// the name and the field.
macro_rules! define_options {
    (fn $list:ident($tool:ident: &$tool_type:ty) { $($constant:ident: $type:ident $name:literal = $field:expr;)* }) => {
        $(const $constant: $crate::options::ToolOption<$tool_type, $crate::options::$type> =
            $crate::options::ToolOption { name: $name, get_field: |$tool| $field };)*

        fn $list(tool: &$tool_type) -> Vec<$crate::options::OptionInfo> {
            vec![$($constant.describe(tool)),*]
        }
    };
}
pub(crate) use define_options;

/// Whether a tool hides the handles of the tools in lower layers. Any interactor may have this property.
pub(crate) const MODAL: ToolOption<bool, Flag> = ToolOption { name: "modal", get_field: |is_modal| *is_modal };

/// The distance, in logical pixels, that the pointer must move before a press becomes a drag.
pub(crate) const DRAG_THRESHOLD: ToolOption<f64, NonNegative> =
    ToolOption { name: "dragThreshold", get_field: |threshold| *threshold };
