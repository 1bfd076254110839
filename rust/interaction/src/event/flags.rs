bitflags::bitflags! {
    /// Mouse buttons. The bits are those of `Qt::MouseButton`. A finger or a stylus tip counts as `LEFT`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Buttons: u8 {
        /// `LeftMouseButton`.
        const LEFT = 1;
        /// `RightMouseButton`.
        const RIGHT = 2;
        /// `MiddleMouseButton`.
        const MIDDLE = 4;
        /// `BackMouseButton`.
        const BACK = 8;
        /// `ForwardMouseButton`.
        const FORWARD = 16;
    }

    /// Keyboard modifiers. The bits are those of `Qt::KeyboardModifier`, shifted down by 25.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u8 {
        /// `shift`.
        const SHIFT = 1;
        /// `ctrl`, which Qt maps to the Command key on macOS.
        const CTRL = 2;
        /// `alt`.
        const ALT = 4;
        /// `meta`.
        const META = 8;
    }
}

impl Buttons {
    /// Each button with its name in configs.
    pub const NAMES: [(&str, Self); 5] = [
        ("LeftMouseButton", Self::LEFT),
        ("RightMouseButton", Self::RIGHT),
        ("MiddleMouseButton", Self::MIDDLE),
        ("BackMouseButton", Self::BACK),
        ("ForwardMouseButton", Self::FORWARD),
    ];

    /// Converts `Qt::MouseButtons`, dropping the buttons that have no name here.
    pub fn from_qt(bits: u32) -> Self {
        Self::from_bits_truncate(bits as u8)
    }

    /// Converts to `Qt::MouseButtons`.
    pub fn to_qt(self) -> u32 {
        self.bits().into()
    }

    /// Reads a comma-separated list of names, ignoring case. The error is the word that names no button.
    pub fn parse(list: &str) -> Result<Self, &str> {
        parse_list(list, &Self::NAMES, "NoButton")
    }

    /// The names of the buttons in this set.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        Self::NAMES.into_iter().filter(move |&(_, flag)| self.contains(flag)).map(|(name, _)| name)
    }
}

impl Modifiers {
    /// Each modifier with its name in configs.
    pub const NAMES: [(&str, Self); 4] =
        [("ctrl", Self::CTRL), ("alt", Self::ALT), ("shift", Self::SHIFT), ("meta", Self::META)];

    /// Converts `Qt::KeyboardModifiers`, dropping the keypad and group-switch bits.
    pub fn from_qt(bits: u32) -> Self {
        Self::from_bits_truncate((bits >> 25) as u8)
    }

    /// Converts to `Qt::KeyboardModifiers`.
    pub fn to_qt(self) -> u32 {
        u32::from(self.bits()) << 25
    }

    /// Reads a comma-separated list of names, ignoring case. The error is the word that names no modifier.
    pub fn parse(list: &str) -> Result<Self, &str> {
        parse_list(list, &Self::NAMES, "NoKey")
    }

    /// The names of the modifiers in this set.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        Self::NAMES.into_iter().filter(move |&(_, flag)| self.contains(flag)).map(|(name, _)| name)
    }
}

fn parse_list<'a, F: bitflags::Flags + Copy>(
    list: &'a str,
    names: &[(&str, F)],
    empty_name: &str,
) -> Result<F, &'a str> {
    let mut words =
        list.split(',').map(str::trim).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case(empty_name));
    words.try_fold(F::empty(), |set, word| {
        let entry = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        entry.map(|&(_, flag)| set.union(flag)).ok_or(word)
    })
}
