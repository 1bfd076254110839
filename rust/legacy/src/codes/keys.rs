//! Converts between legacy key codes, `Key_*` constants, `Qt::Key` and the key names of configs.

use relais_interaction::{Key, Name, PhysicalKey};

use super::NO_KEY;

/// Ranges of `Key_*` constants with consecutive values, and the value of the first.
const KEY_RANGES: &[(i32, &str)] = &[
    (0x20, "Space Exclam QuoteDbl NumberSign Dollar Percent Ampersand Apostrophe ParenLeft ParenRight Asterisk Plus"),
    (0x2c, "Comma Minus Period Slash 0 1 2 3 4 5 6 7 8 9 Colon Semicolon Less Equal Greater Question At"),
    (0x41, "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"),
    (0x5b, "BracketLeft Backslash BracketRight AsciiCircum Underscore QuoteLeft"),
    (0x7b, "BraceLeft Bar BraceRight AsciiTilde"),
    (0xa0, "nobreakspace exclamdown cent sterling currency yen brokenbar section diaeresis copyright ordfeminine"),
    (0xab, "guillemotleft notsign hyphen registered macron degree plusminus twosuperior threesuperior acute mu"),
    (0xb6, "paragraph periodcentered cedilla onesuperior masculine guillemotright onequarter onehalf threequarters"),
    (0xbf, "questiondown Agrave Aacute Acircumflex Atilde Adiaeresis Aring AE Ccedilla Egrave Eacute Ecircumflex"),
    (0xcb, "Ediaeresis Igrave Iacute Icircumflex Idiaeresis ETH Ntilde Ograve Oacute Ocircumflex Otilde Odiaeresis"),
    (0xd7, "multiply Ooblique Ugrave Uacute Ucircumflex Udiaeresis Yacute THORN ssharp"),
    (0x1000, "Escape Tab Backtab Backspace Return Enter Insert Delete Pause Print SysReq"),
    (0x1010, "Home End Left Up Right Down PageUp PageDown"),
    (0x1020, "Shift Control Meta Alt CapsLock NumLock ScrollLock"),
    (0x1030, "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25 F26 F27 F28"),
    (0x104c, "F29 F30 F31 F32 F33 F34 F35 Super_L Super_R Menu Hyper_L Hyper_R Help"),
    // Aliases.
    (0x20, "Any"),
    (0x1002, "BackTab BackSpace"),
    (0x1016, "Prior Next"),
    (NO_KEY, "none"),
    (NO_KEY, "unknown"),
];

fn iter_key_constants() -> impl Iterator<Item = (i32, &'static str)> {
    KEY_RANGES.iter().flat_map(|&(first, names)| (first..).zip(names.split(' ')))
}

/// The value of a `Key_*` constant.
pub(crate) fn parse_key_constant(name: &str) -> Option<i32> {
    let name = name.strip_prefix("Key_")?;
    iter_key_constants().find(|&(_, constant)| constant == name).map(|(code, _)| code)
}

/// The `Key_*` constant with this value, without its prefix.
pub(crate) fn find_constant_name(code: i32) -> Option<&'static str> {
    iter_key_constants().find(|&(value, _)| value == code).map(|(_, name)| name)
}

/// The name in configs of the key with this legacy code.
pub(crate) fn to_key_name(code: i32) -> Option<Name> {
    let qt_code = if (0x1000..=0x1060).contains(&code) { code - 0x1000 + 0x0100_0000 } else { code };
    (code != NO_KEY).then(|| Key::from_qt(qt_code, PhysicalKey::Unknown).name)
}

/// The legacy code of the key with this name in configs.
pub(crate) fn from_key_name(name: &str) -> i32 {
    Key::qt_code(name).map_or(NO_KEY, from_qt_key)
}

/// The legacy code of a `Qt::Key`.
pub(crate) fn from_qt_key(key: i32) -> i32 {
    match key {
        0x0100_0000..=0x0100_0060 => key - 0x0100_0000 + 0x1000,
        _ => key,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_range_of_key_constants_ends_with_the_value_of_qt() {
        let range_ends = [
            ("Plus", 0x2b),
            ("At", 0x40),
            ("Z", 0x5a),
            ("QuoteLeft", 0x60),
            ("AsciiTilde", 0x7e),
            ("ordfeminine", 0xaa),
            ("mu", 0xb5),
            ("threequarters", 0xbe),
            ("Ecircumflex", 0xca),
            ("Odiaeresis", 0xd6),
            ("ssharp", 0xdf),
            ("SysReq", 0x100a),
            ("PageDown", 0x1017),
            ("ScrollLock", 0x1026),
            ("F28", 0x104b),
            ("Help", 0x1058),
        ];
        for (name, code) in range_ends {
            assert_eq!(parse_key_constant(&format!("Key_{name}")), Some(code), "{name}");
        }
    }
}
