//! How a form's hosted page looks and what it says.

use std::sync::OnceLock;

use serde::Deserialize;

use super::Condition;
use crate::language::{Language, Voice, Wording};

#[derive(Debug)]
pub struct Page {
    pub title: Option<Wording>,
    pub intro: Option<Wording>,
    pub submit_label: Option<Wording>,
    pub thanks: Option<Wording>,
    pub blocks: Vec<Block>,
    /// The title of each. A form without steps has one, with no title.
    pub steps: Vec<Option<Wording>>,
    /// Whether the visitor sees what they entered before it is sent.
    pub review: bool,
    pub accent: Option<Colour>,
    /// The operator's own CSS.
    pub stylesheet: Option<String>,
    /// The operator's copy of ALTCHA's official widget.
    pub altcha_widget: Option<String>,
    /// The fields' rules as the page's script reads them, in each language that has been asked for.
    pub rules_as_json: [OnceLock<String>; Language::ALL.len()],
}

/// Words that stand between fields.
#[derive(Debug)]
pub struct Block {
    pub kind: BlockType,
    pub text: Wording,
    pub show_if: Condition,
    pub step: usize,
    /// How many fields come before it.
    pub position: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BlockType {
    Heading,
    Paragraph,
}

impl Page {
    pub fn last_step(&self) -> usize {
        self.steps.len() - 1
    }

    /// What a visitor is told along with the receipt.
    pub fn thanks(&self, is_replay: bool, voice: Voice<'_>) -> String {
        match &self.thanks {
            _ if is_replay => voice.text("page-replayed"),
            Some(thanks) => thanks.text(voice.language).to_owned(),
            None => voice.text("page-received"),
        }
    }

    /// The rules that follow ours, if the operator has changed the look.
    pub fn css(&self) -> Option<String> {
        let accent = self.accent.map(|accent| {
            let text = if accent.is_light() { "#000" } else { "#fff" };
            format!(":root {{ --accent: #{}; --on-accent: {text}; }}\n", hex::encode(accent.0))
        });
        accent.into_iter().chain(self.stylesheet.clone()).reduce(|accent, own| accent + &own)
    }
}

/// Red, green and blue.
#[derive(Clone, Copy, Debug)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// Whether black text has more contrast on it than white, by WCAG's formula.
    fn is_light(self) -> bool {
        let [red, green, blue] = self.0.map(|channel| match f64::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            channel => ((channel + 0.055) / 1.055).powf(2.4),
        });
        let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        (luminance + 0.05) / 0.05 > 1.05 / (luminance + 0.05)
    }
}
