//! Extracts the names of event and action IDs from a C++ header.
//!
//! This is not a C++ parser. It finds enumerators, integer constants and `#define`s whose value is a sum of literals
//! and earlier constants, which is how such headers are written, and skips everything else.

use std::collections::HashMap;

use super::IdKind;
use crate::codes::parse::parse_integer;

/// The names that a C++ header gives to event and action IDs.
#[derive(Clone, Debug, Default)]
pub struct HeaderNames {
    /// The first name of each value, by its kind where the header shows that.
    constants: HashMap<(i32, Option<IdKind>), String>,
}

/// Prefixes of the operations, event types, buttons and keys that share a header with the IDs.
fn is_unrelated(name: &str) -> bool {
    ["Type_", "BS_", "Key_"].iter().any(|prefix| name.starts_with(prefix))
        || name.strip_prefix("Op").is_some_and(|rest| rest.starts_with(char::is_uppercase))
}

impl HeaderNames {
    /// Reads the bytes of a header file.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let code = strip_comments_and_strings(&text.replace("\\\r\n", "").replace("\\\n", ""));
        let mut scanner = Scanner::default();
        let mut declarations = Vec::new();
        for line in code.split(['\n', '\r']) {
            let line = tokenize(line);
            match line.as_slice() {
                ["#", "define", name, value @ ..] => _ = scanner.add_constant(name, scanner.evaluate(value), None),
                ["#", ..] => {}
                _ => declarations.extend(line),
            }
        }
        for statement in declarations.split(|&token| token == ";") {
            scanner.scan_statement(statement);
        }
        scanner.names
    }

    /// Whether the header defines no constant.
    pub fn is_empty(&self) -> bool {
        self.constants.is_empty()
    }

    /// The first name of this kind for `id`, or else the first whose kind the header does not show.
    pub(super) fn find_name(&self, kind: IdKind, id: i32) -> Option<&str> {
        self.constants.get(&(id, Some(kind))).or_else(|| self.constants.get(&(id, None))).map(String::as_str)
    }
}

#[derive(Default)]
struct Scanner<'a> {
    values: HashMap<&'a str, i32>,
    names: HeaderNames,
}

impl<'a> Scanner<'a> {
    fn scan_statement(&mut self, tokens: &[&'a str]) {
        let find_last = |expected: &str| tokens.iter().rposition(|&token| token == expected);
        if let (Some(keyword_index), Some(brace_index)) = (find_last("enum"), find_last("{"))
            && keyword_index < brace_index
        {
            let mut body = tokens[brace_index + 1..].split(|&token| token == "}");
            let enumerators = body.next().unwrap_or_default();
            // A typedef puts the name after the body.
            let mut names = tokens[keyword_index..brace_index].iter().chain(body.flatten());
            let kind = names.find_map(|name| IdKind::from_enum_name(name));
            let mut next_value = Some(0);
            for enumerator in enumerators.split(|&token| token == ",") {
                let value = match enumerator {
                    [name] | [name, "[", "[", .., "]", "]"] => self.add_constant(name, next_value, kind),
                    [name, "=", value @ ..] => self.add_constant(name, self.evaluate(value), kind),
                    _ => None,
                };
                next_value = value.and_then(|value| value.checked_add(1));
            }
        } else if let Some(keyword_index) = find_last("const").max(find_last("constexpr")) {
            for declarator in tokens[keyword_index + 1..].split(|&token| token == ",") {
                let Some(start @ 1..) = declarator.iter().position(|&token| token == "=" || token == "{") else {
                    continue;
                };
                let value = match &declarator[start..] {
                    ["=", "{", value @ .., "}"] | ["{", value @ .., "}"] | ["=", value @ ..] => value,
                    _ => continue,
                };
                self.add_constant(declarator[start - 1], self.evaluate(value), None);
            }
        }
    }

    fn add_constant(&mut self, name: &'a str, value: Option<i32>, enum_kind: Option<IdKind>) -> Option<i32> {
        let value = value?;
        self.values.insert(name, value);
        if !is_unrelated(name) {
            self.names
                .constants
                .entry((value, enum_kind.or(IdKind::from_constant_name(name))))
                .or_insert_with(|| name.into());
        }
        Some(value)
    }

    fn evaluate(&self, expression: &[&str]) -> Option<i32> {
        let expression = expression.strip_circumfix(&["("], &[")"]).unwrap_or(expression);
        let mut sum = None;
        let mut sign = Some(1);
        for &token in expression {
            match token {
                "+" => sign = Some(sign.unwrap_or(1)),
                "-" => sign = Some(-sign.unwrap_or(1)),
                _ => {
                    let term = self.values.get(token).copied().or_else(|| parse_literal(token))?;
                    sum = Some(term.checked_mul(sign.take()?)?.checked_add(sum.unwrap_or(0))?);
                }
            }
        }
        sum
    }
}

fn parse_literal(token: &str) -> Option<i32> {
    let digits = token.trim_end_matches(['u', 'U', 'l', 'L']);
    match digits.strip_prefix('0') {
        Some(octal) if octal.starts_with(|character: char| character.is_ascii_digit()) => {
            i32::from_str_radix(octal, 8).ok()
        }
        _ => parse_integer(digits),
    }
}

fn strip_comments_and_strings(mut text: &str) -> String {
    let mut code = String::new();
    while let Some(start) = text.find(['/', '"']) {
        code.push_str(&text[..start]);
        let rest = &text[start..];
        let end = if rest.starts_with("//") {
            rest.find(['\n', '\r'])
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map(|end| end + 4)
        } else if let Some(string) = rest.strip_prefix('"') {
            string.find(['"', '\n']).map(|end| end + 2)
        } else {
            code.push('/');
            Some(1)
        };
        code.push(' ');
        text = &rest[end.unwrap_or(rest.len())..];
    }
    code + text
}

fn tokenize(mut line: &str) -> Vec<&str> {
    let is_word_character = |character: char| character.is_alphanumeric() || character == '_';
    let mut tokens = Vec::new();
    loop {
        line = line.trim_start();
        let Some(first) = line.chars().next() else { return tokens };
        let end = if is_word_character(first) {
            line.find(|character| !is_word_character(character)).unwrap_or(line.len())
        } else {
            first.len_utf8()
        };
        tokens.push(&line[..end]);
        line = &line[end..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_and_actions_with_one_number_keep_separate_names() {
        let names = HeaderNames::from_bytes(
            b"#define GUARD_H\r\nnamespace app { // J\xfcrgen\r\n\
              enum EOperations { OpADD = 10 };\n\
              enum EEventIds { Undo = 10, /* AcNO = 11, */ Redo };\n\
              enum class Actions : int { Add = 0xA, Remove = Add + 5, Shifted = 1 << 5, Lost, Octal = 010 };\n\
              typedef enum { Paint = 70 } BrushAction;\n\
              static const int AcZOOM = 77;\n#define EID_TICK (90)\nenum { Other = 500 }; }",
        );
        let actions = [10, 15, 8, 70, 77, 500, 11, 6, 90].map(|id| names.find_name(IdKind::Action, id).unwrap_or("-"));
        assert_eq!(actions, ["Add", "Remove", "Octal", "Paint", "AcZOOM", "Other", "-", "-", "-"]);
        assert_eq!([10, 11, 90].map(|id| names.find_name(IdKind::Event, id).unwrap()), ["Undo", "Redo", "EID_TICK"]);
    }

    #[test]
    fn lists_braces_attributes_and_continued_lines_keep_their_names() {
        let header = "const int AcA = 1, AcB = 2;\r\nconstexpr int AcC{3};\r\n#define AcD \\\r\n  4\r\n\
                      enum { AcE = 5, AcOld [[deprecated]], AcF };\r\n// \\\r\nconst int AcHidden = 8;";
        let utf16 = format!("\u{feff}{header}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [header.as_bytes().to_vec(), utf16] {
            let names = HeaderNames::from_bytes(&bytes);
            let actions: Vec<_> = (1..=8).map(|id| names.find_name(IdKind::Action, id).unwrap_or("-")).collect();
            assert_eq!(actions, ["AcA", "AcB", "AcC", "AcD", "AcE", "AcOld", "AcF", "-"]);
        }
    }
}
