//! Text. Fonts are named, not embedded.

use relais_scene::Font;
use serde::{Deserialize, Serialize};

serde_enum! {
    TextAlign = relais_scene::TextAlign { #[default] Start, End, Left, Center, Right, Justify }
}

serde_struct! {
    Text {
        content: String,
        family: String,
        size: f64,
        weight: u16,
    }
    optional {
        italic: bool,
        align: TextAlign,
        wrap_width: Option<f64>,
        line_height: Option<f64>,
    }
}

impl From<relais_scene::Text> for Text {
    fn from(relais_scene::Text { content, font, align, wrap_width, line_height }: relais_scene::Text) -> Self {
        let Font { family, size, weight, italic } = font;
        Self { content, family: family.to_string(), size, weight, italic, align: align.into(), wrap_width, line_height }
    }
}

impl From<Text> for relais_scene::Text {
    fn from(Text { content, family, size, weight, italic, align, wrap_width, line_height }: Text) -> Self {
        let font = Font { family: family.into(), size, weight, italic };
        Self { content, font, align: align.into(), wrap_width, line_height }
    }
}
