//! The data that the checker sends, in its given order, reordered or changed.

use std::{cmp::Reverse, str::FromStr};

use anyhow::{Context, bail};
use indexmap::IndexMap;
use serde_json::{Value, value::RawValue};

/// A JSON object whose members keep their order, and whose numbers keep their spelling.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct Content(IndexMap<String, Box<RawValue>>);

/// How content is written into a request.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Encoding {
    /// application/json
    Json,
    /// application/x-www-form-urlencoded
    Form,
}

impl Encoding {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Form => "application/x-www-form-urlencoded",
        }
    }
}

impl FromStr for Content {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        serde_json::from_str(text)
            .map_err(|error| anyhow::anyhow!(r#"{error}; write an object, as in {{"name":"Ann"}}"#))
    }
}

impl Content {
    pub fn from_fields<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let raw = |value| serde_json::value::to_raw_value(&value).expect("a value is JSON");
        let fields = fields.into_iter();
        Self(fields.map(|(name, value)| (name.into(), raw(value))).collect())
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.keys().map(String::as_str).collect()
    }

    /// This content with the fields of `change` replaced or added.
    pub fn with(&self, change: &Self) -> Self {
        let mut fields = self.0.clone();
        fields.extend(change.0.clone());
        Self(fields)
    }

    pub fn reversed(&self) -> Self {
        Self(self.0.clone().into_iter().rev().collect())
    }

    pub fn encode(&self, encoding: Encoding) -> anyhow::Result<String> {
        if let Encoding::Json = encoding {
            return Ok(serde_json::to_string(&self.0)?);
        }
        let mut form = url::form_urlencoded::Serializer::new(String::new());
        for (name, value) in &self.0 {
            let items = serde_json::from_str(value.get()).unwrap_or_else(|_| vec![&**value]);
            for item in items {
                let text = match serde_json::from_str(item.get()).context("in --data")? {
                    Value::String(text) => text,
                    Value::Null => String::new(),
                    Value::Bool(_) | Value::Number(_) => item.get().to_owned(),
                    _ => bail!("a form body cannot nest: name the field as in \"{name}[city]\""),
                };
                form.append_pair(name, &text);
            }
        }
        Ok(form.finish())
    }

    /// One-field edits that probably stay valid, the likeliest first: prose, then other values.
    pub fn small_changes(&self) -> Vec<Self> {
        let mut changes: Vec<_> = self
            .0
            .iter()
            // By convention these steer the endpoint or track the visit, and are not compared.
            .filter(|(name, _)| !name.starts_with('_') && !name.starts_with("utm_"))
            .filter_map(|(name, raw)| {
                let changed = nudged(serde_json::from_str(raw.get()).ok()?)?;
                let rank = Reverse((raw.get().contains(' '), raw.get().len()));
                Some((rank, Self::from_fields([(name.as_str(), changed)])))
            })
            .collect();
        changes.sort_by_key(|(rank, _)| *rank);
        changes.into_iter().map(|(_, change)| change).collect()
    }
}

/// A neighbouring value of the same length and shape, so that an address stays an address.
fn nudged(value: Value) -> Option<Value> {
    Some(match value {
        Value::Bool(ticked) => (!ticked).into(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.checked_add(1)?.into(),
            None => (number.as_f64()? + 1.0).into(),
        },
        Value::String(mut text) => {
            let mut characters = text.char_indices();
            let (at, old) = match characters.clone().find(|(_, c)| c.is_alphabetic()) {
                Some(_) if text.contains("://") => characters.rfind(|(_, c)| c.is_alphabetic())?,
                Some(letter) => letter,
                None => characters.rfind(|(_, c)| c.is_numeric())?,
            };
            let new = match old {
                '1' => "2",
                'x' | 'X' => "y",
                digit if digit.is_numeric() => "1",
                _ => "x",
            };
            text.replace_range(at..at + old.len_utf8(), new);
            text.into()
        }
        Value::Array(mut items) => {
            let first = items.first_mut()?;
            *first = nudged(first.take())?;
            items.into()
        }
        Value::Object(mut members) => {
            let mut values = members.values_mut();
            let (new, old) = values.find_map(|old| Some((nudged(old.clone())?, old)))?;
            *old = new;
            members.into()
        }
        Value::Null => return None,
    })
}
