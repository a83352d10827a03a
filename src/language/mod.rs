//! The languages we speak, our own messages in them, and the operator's texts.

mod mistakes;
mod texts;

use std::borrow::Cow;
use std::collections::HashMap;

use fluent_templates::{LanguageIdentifier, Loader, fluent_bundle::FluentValue, langid};
use indexmap::IndexMap;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize};

pub use self::mistakes::translate_mistake;
pub use self::texts::{Texts, Voice};

fluent_templates::static_loader! {
    static LOCALES = {
        locales: "./locales",
        fallback_language: "en",
        // Isolation marks would end up in JSON and in mail subjects.
        customise: |bundle| bundle.set_use_isolating(false),
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    Ja,
    Ru,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::En, Self::Ja, Self::Ru];

    pub fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Ja => "ja",
            Self::Ru => "ru",
        }
    }

    /// Reads a tag such as `ja` or `ru-RU`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let primary = tag.trim().split(['-', '_']).next()?;
        Self::ALL.into_iter().find(|language| primary.eq_ignore_ascii_case(language.code()))
    }

    /// The most wanted of our languages in an `Accept-Language` header.
    pub fn preferred(accept_language: &str) -> Option<Self> {
        let wanted = accept_language.split(',').filter_map(|entry| {
            let (tag, weight) = entry.split_once(';').unwrap_or((entry, "q=1"));
            let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok()?;
            Some((Self::from_tag(tag)?, weight)).filter(|_| weight > 0.0)
        });
        wanted.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(language, _)| language)
    }

    pub fn time(self, time: Timestamp, zone: &TimeZone) -> String {
        time.to_zoned_datetime(zone.clone()).strftime(&self.text("page-time-format")).to_string()
    }

    pub fn day(self, day: Date) -> String {
        day.strftime(&self.text("page-day-format")).to_string()
    }

    /// Our message `id`, which takes no arguments.
    pub fn text(self, id: &str) -> String {
        LOCALES.lookup(&self.identifier(), id)
    }

    fn identifier(self) -> LanguageIdentifier {
        match self {
            Self::En => langid!("en"),
            Self::Ja => langid!("ja"),
            Self::Ru => langid!("ru"),
        }
    }
}

impl<'a> Deserialize<'a> for Language {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let tag = String::deserialize(deserializer)?;
        Self::from_tag(&tag).ok_or_else(|| de::Error::unknown_variant(&tag, &["en", "ja", "ru"]))
    }
}

/// One of our messages in `locales/`, with its arguments, before a language is chosen.
#[derive(Clone, Debug)]
pub struct Message {
    id: Cow<'static, str>,
    arguments: Vec<(&'static str, Argument)>,
}

#[derive(Clone, Debug)]
enum Argument {
    Text(String),
    Number(f64),
    Day(Date),
}

impl Message {
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self { id: id.into(), arguments: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, text: impl ToString) -> Self {
        self.arguments.push((name, Argument::Text(text.to_string())));
        self
    }

    /// An argument that selects a plural form.
    pub fn with_count(mut self, name: &'static str, count: usize) -> Self {
        self.arguments.push((name, Argument::Number(count as f64)));
        self
    }

    /// An argument that each language writes in its own way.
    pub fn with_day(mut self, name: &'static str, day: Date) -> Self {
        self.arguments.push((name, Argument::Day(day)));
        self
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn text<'a>(&self, voice: impl Into<Voice<'a>>) -> String {
        let voice = voice.into();
        voice.replacement(self).unwrap_or_else(|| self.our_text(voice.language))
    }

    fn our_text(&self, language: Language) -> String {
        let arguments = self.arguments.iter().map(|(name, argument)| {
            let value = match argument {
                Argument::Text(text) => FluentValue::from(text.as_str()),
                Argument::Number(number) => FluentValue::from(*number),
                Argument::Day(day) => FluentValue::from(language.day(*day)),
            };
            (Cow::Borrowed(*name), value)
        });
        LOCALES.lookup_with_args(&language.identifier(), &self.id, &arguments.collect::<HashMap<_, _>>())
    }
}

/// A text of a form: the same for everybody, or one for each language.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(untagged, expecting = r#"write a text, or one for each language: { en = "…", ja = "…", ru = "…" }"#)]
pub enum Wording {
    Same(String),
    Each(IndexMap<Language, String>),
}

impl Wording {
    /// The text in `language`, or else the first one that the operator wrote.
    pub fn text(&self, language: Language) -> &str {
        match self {
            Self::Same(text) => text,
            Self::Each(texts) => texts.get(&language).or(texts.values().next()).map_or("", String::as_str),
        }
    }
}
