use crate::Key;

/// The keys that have no character, by their `Qt::Key` codes. The names are MITK's where it has one.
const SPECIAL_KEYS: [(i32, &str); 29] = [
    (0x20, "Space"),
    (0x0100_0000, "Escape"),
    (0x0100_0001, "Tab"),
    (0x0100_0002, "Tab"),
    (0x0100_0003, "Backspace"),
    (0x0100_0004, "Return"),
    (0x0100_0005, "Enter"),
    (0x0100_0006, "Insert"),
    (0x0100_0007, "Delete"),
    (0x0100_0008, "Pause"),
    (0x0100_0009, "Print"),
    (0x0100_000b, "Clear"),
    (0x0100_0010, "Pos1"),
    (0x0100_0011, "End"),
    (0x0100_0012, "ArrowLeft"),
    (0x0100_0013, "ArrowUp"),
    (0x0100_0014, "ArrowRight"),
    (0x0100_0015, "ArrowDown"),
    (0x0100_0016, "PageUp"),
    (0x0100_0017, "PageDown"),
    (0x0100_0020, "Shift"),
    (0x0100_0021, "Control"),
    (0x0100_0022, "Meta"),
    (0x0100_0023, "Alt"),
    (0x0100_0024, "CapsLock"),
    (0x0100_0025, "NumLock"),
    (0x0100_0026, "ScrollLock"),
    (0x0100_0055, "Menu"),
    (0x0100_1103, "AltGr"),
];
const F1: i32 = 0x0100_0030;
const F35: i32 = F1 + 34;
const FIRST_SPECIAL_CODE: i32 = 0x0100_0000;

/// The position of a key on the keyboard, as a platform-specific code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PhysicalKey {
    /// The event has no such code.
    #[default]
    Unknown,
    /// A key code of X11 or Wayland.
    Xkb(u32),
    /// A scan code of Windows.
    Windows(u32),
    /// A virtual key code of macOS.
    Mac(u32),
}

impl PhysicalKey {
    /// Reads `QKeyEvent::nativeScanCode` and `nativeVirtualKey` as the platform being built for fills them in.
    pub fn from_qt(scan_code: u32, virtual_key: u32) -> Self {
        match scan_code {
            _ if cfg!(target_os = "macos") => Self::Mac(virtual_key),
            0 => Self::Unknown,
            _ if cfg!(windows) => Self::Windows(scan_code),
            _ => Self::Xkb(scan_code),
        }
    }

    /// The character that a US layout has at this position.
    fn to_us_character(self) -> Option<char> {
        const PC: &[u8] = b"  1234567890-=  QWERTYUIOP[]  ASDFGHJKL;'` \\ZXCVBNM,./";
        const MAC: &[u8] = b"ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM.  `";
        let byte = match self {
            Self::Unknown => None,
            Self::Xkb(code) => PC.get(code.checked_sub(8)? as usize),
            Self::Windows(code) => PC.get(code as usize),
            Self::Mac(code) => MAC.get(code as usize),
        };
        byte.filter(|&&byte| byte != b' ').map(|&byte| byte.into())
    }
}

impl Key {
    /// Names a `Qt::Key` by its character in upper case, or by its physical position where that character is not ASCII, so that
    /// Ctrl+Z works on a Russian layout and D stays D on Dvorak. Keys with neither are named by their code in hex.
    pub fn from_qt(code: i32, physical: PhysicalKey) -> Self {
        let character =
            char::from_u32(code as u32).filter(|character| code < FIRST_SPECIAL_CODE && !character.is_control());
        let name = match (SPECIAL_KEYS.iter().find(|&&(known, _)| known == code), character) {
            (Some((_, name)), _) => (*name).to_owned(),
            _ if (F1..=F35).contains(&code) => format!("F{}", code - F1 + 1),
            (_, Some(character)) if character.is_ascii() => character.to_ascii_uppercase().into(),
            _ => match physical.to_us_character().or(character) {
                Some(character) => character.to_uppercase().collect(),
                None => format!("{code:#x}"),
            },
        };
        Self { name: name.into(), code, auto_repeat: false }
    }

    /// The `Qt::Key` that has this name, if a keyboard can produce the name.
    pub fn qt_code(name: &str) -> Option<i32> {
        let mut characters = name.chars();
        let code = match (characters.next()?, characters.next()) {
            (character, None) => character as i32,
            ('F', _) => F1 - 1 + i32::from(name[1..].parse::<u8>().ok()?),
            ('0', Some('x')) => i32::from_str_radix(&name[2..], 16).ok()?,
            _ => SPECIAL_KEYS.iter().find(|&&(_, known)| known == name)?.0,
        };
        (Self::from_qt(code, PhysicalKey::Unknown).name == Self::named(name).name).then_some(code)
    }

    pub(crate) fn special_names() -> impl Iterator<Item = &'static str> {
        SPECIAL_KEYS.into_iter().map(|(_, name)| name)
    }
}
