//! Parses the integers and the named constants of legacy files.

use super::{
    ALT, CTRL, DOUBLE_CLICK, KEY_PRESS, LEFT_BUTTON, META, MIDDLE_BUTTON, MOVE, PRESS, RELEASE, RIGHT_BUTTON, SHIFT,
    USER, WHEEL,
};

/// Parses a decimal or `0x` integer.
pub(crate) fn parse_integer(text: &str) -> Option<i32> {
    let text = text.trim();
    match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(hex) if hex.starts_with(['+', '-']) => None,
        Some(hex) => i32::from_str_radix(hex, 16).ok(),
        None => text.parse().ok(),
    }
}

/// The value of a `Type_*` constant. Types that no input has all count as [`USER`], unless the name is misspelled.
pub(crate) fn parse_type_constant(name: &str) -> Option<i32> {
    const TYPES: [(&str, i32); 6] = [
        ("MouseButtonPress", PRESS),
        ("MouseButtonRelease", RELEASE),
        ("MouseButtonDblClick", DOUBLE_CLICK),
        ("MouseMove", MOVE),
        ("KeyPress", KEY_PRESS),
        ("Wheel", WHEEL),
    ];
    let name = name.strip_prefix("Type_").filter(|name| !name.is_empty())?;
    let is_similar = |type_name: &str| strsim::osa_distance(&type_name.to_lowercase(), &name.to_lowercase()) <= 1;
    match TYPES.into_iter().find(|(type_name, _)| is_similar(type_name)) {
        Some((type_name, code)) => (type_name == name).then_some(code),
        None => Some(USER),
    }
}

/// The value of a `BS_*` constant.
pub(crate) fn parse_button_constant(name: &str) -> Option<i32> {
    Some(match name.strip_prefix("BS_")? {
        "NoButton" => 0,
        "LeftButton" => LEFT_BUTTON,
        "RightButton" => RIGHT_BUTTON,
        "MidButton" => MIDDLE_BUTTON,
        "MouseButtonMask" => LEFT_BUTTON | RIGHT_BUTTON | MIDDLE_BUTTON,
        "ShiftButton" => SHIFT,
        "ControlButton" => CTRL,
        "AltButton" => ALT,
        "MetaButton" => META,
        _ => return None,
    })
}
