//! Maps the integer values of Qt's and QML's enums to Rust enums.

use crate::Result;

pub struct EnumTable<T: 'static> {
    /// The enum's name in error messages.
    pub name: &'static str,
    pub entries: &'static [(i32, T)],
    pub to_number: fn(T) -> i32,
}

impl<T: Copy> EnumTable<T> {
    pub fn get_value(&self, number: i32) -> Result<T> {
        let entry = self.entries.iter().find(|(candidate, _)| *candidate == number);
        let describe_error = || {
            let valid_numbers: Vec<_> = self.entries.iter().map(|(number, _)| number).collect();
            format!("the {} must be one of {valid_numbers:?}, got {number}", self.name)
        };
        Ok(entry.ok_or_else(describe_error)?.1)
    }

    pub fn get_number(&self, value: T) -> i32 {
        (self.to_number)(value)
    }
}

/// Builds an [`EnumTable`]. A missing variant is a compile error, and so is a second number in a row, the value of the
/// C++ enum, that differs from the first. If a variant has several rows, the first gives its number.
macro_rules! enum_table {
    ($name:literal, $type:ident; $($number:expr $(, $cpp_number:expr)? => $variant:ident;)*) => {{
        $($(assert!($number == $cpp_number, "the QML enum and the C++ enum differ");)?)*
        #[allow(unreachable_patterns, reason = "several numbers may map to one variant")]
        fn to_number(value: $type) -> i32 {
            match value {
                $($type::$variant => $number,)*
            }
        }
        EnumTable { name: $name, entries: &[$(($number, $type::$variant)),*], to_number }
    }};
}
pub(crate) use enum_table;
