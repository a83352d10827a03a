//! Reads one TOML table key by key, so that every error can name its line.
//!
//! Errors never quote the file: a line may hold a secret, and errors end up in logs.

use std::fmt::Display;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct ConfigError {
    line: usize,
    problem: String,
}

pub type Result<T> = std::result::Result<T, ConfigError>;

pub struct Section<'a> {
    source: &'a str,
    /// Such as `forms.contact.`; empty at the top.
    path: String,
    offset: usize,
    table: DeTable<'a>,
    /// Every key asked for so far. Any other is unknown.
    known: Vec<&'static str>,
}

impl<'a> Section<'a> {
    /// Parses a file and hands its top level to `read`.
    pub fn read_file<T>(source: &'a str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let table = DeTable::parse(source).map_err(|error| ConfigError {
            line: line_at(source, error.span().map_or(0, |span| span.start)),
            problem: format!("this is not valid TOML: {}", error.message()),
        })?;
        Self { source, path: String::new(), offset: 0, table: table.into_inner(), known: Vec::new() }.read(read)
    }

    pub fn optional<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<Option<T>> {
        let Some(mut value) = self.take(key) else { return Ok(None) };
        expand_environment(value.get_mut()).map_err(|problem| self.error(key, problem))?;
        T::deserialize(value.into_deserializer()).map(Some).map_err(|error| self.error(key, plain(error.message())))
    }

    pub fn required<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<T> {
        self.optional(key)?.ok_or_else(|| self.missing(key))
    }

    pub fn or_default<T: DeserializeOwned + Default>(&mut self, key: &'static str) -> Result<T> {
        Ok(self.optional(key)?.unwrap_or_default())
    }

    /// Reads a value and converts it. `parse` says what to write instead of a bad one.
    pub fn parsed<S: DeserializeOwned, T, E: Display>(
        &mut self,
        key: &'static str,
        parse: impl FnOnce(S) -> std::result::Result<T, E>,
    ) -> Result<Option<T>> {
        self.optional(key)?.map(parse).transpose().map_err(|problem| self.error(key, problem))
    }

    pub fn required_parsed<S: DeserializeOwned, T, E: Display>(
        &mut self,
        key: &'static str,
        parse: impl FnOnce(S) -> std::result::Result<T, E>,
    ) -> Result<T> {
        self.parsed(key, parse)?.ok_or_else(|| self.missing(key))
    }

    /// Reads the address of an outside service, for which we know the usual one.
    pub fn url_or(&mut self, key: &'static str, usual: &str) -> Result<url::Url> {
        let text = self.optional(key)?.unwrap_or_else(|| usual.to_owned());
        super::values::web_url(text).map_err(|problem| self.error(key, problem))
    }

    /// Reads the table `[key]`.
    pub fn table<T>(&mut self, key: &'static str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        self.take(key).map(|value| self.child(key, value)?.read(read)).transpose()
    }

    /// Reads every table `[key.NAME]`. Names end up in URLs and logs, so they are plain.
    pub fn named_tables<T>(
        &mut self,
        key: &'static str,
        mut read: impl FnMut(&str, &mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let Some(value) = self.take(key) else { return Ok(Vec::new()) };
        let parent = self.child(key, value)?;
        let tables = parent.table.iter().map(|(name, value)| {
            let name: &str = name.get_ref();
            let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
            if !is_plain || !(1..=64).contains(&name.len()) {
                return Err(parent.error(name, "a name takes 1 to 64 Latin letters, digits, hyphens and underscores"));
            }
            parent.child(name, value.clone())?.read(|section| read(name, section))
        });
        tables.collect()
    }

    /// Reads every table of the list `key = [{ … }, { … }]`.
    pub fn listed_tables<T>(
        &mut self,
        key: &'static str,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        match self.take(key).map(Spanned::into_inner) {
            None => Ok(Vec::new()),
            Some(DeValue::Array(items)) => {
                items.into_iter().map(|item| self.child(key, item)?.read(&mut read)).collect()
            }
            Some(_) => Err(self.error(key, format!("write a list of tables: {key} = [{{ … }}, {{ … }}]"))),
        }
    }

    /// An error at the line of `key`, or of this table if it has no such key.
    pub fn error(&self, key: &str, problem: impl Display) -> ConfigError {
        let offset = self.table.get(key).map_or(self.offset, |value| value.span().start);
        ConfigError { line: line_at(self.source, offset), problem: format!("{}{key}: {problem}", self.path) }
    }

    pub fn missing(&self, key: &str) -> ConfigError {
        match closest(key, self.unknown_keys()) {
            Some(misspelt) => self.error(misspelt, format!("unknown key; did you mean `{key}`?")),
            None => self.error(key, "this setting is required"),
        }
    }

    fn take(&mut self, key: &'static str) -> Option<Spanned<DeValue<'a>>> {
        self.known.push(key);
        self.table.get(key).cloned()
    }

    fn child(&self, key: &str, value: Spanned<DeValue<'a>>) -> Result<Self> {
        let offset = value.span().start;
        let path = format!("{}{key}.", self.path);
        match value.into_inner() {
            DeValue::Table(table) => Ok(Self { source: self.source, path, offset, table, known: Vec::new() }),
            other => {
                Err(self.error(key, format!("write a table here, such as {{ key = … }}; found {}", other.type_str())))
            }
        }
    }

    fn read<T>(mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let settings = read(&mut self)?;
        let Some(unknown) = self.unknown_keys().next() else { return Ok(settings) };
        Err(match closest(unknown, self.known.iter().copied()) {
            Some(known) => self.error(unknown, format!("unknown key; did you mean `{known}`?")),
            None => self.error(unknown, format!("unknown key; the keys here are {}", self.known.join(", "))),
        })
    }

    fn unknown_keys(&self) -> impl Iterator<Item = &str> {
        self.table.keys().map(|key| key.get_ref().as_ref()).filter(|key| !self.known.contains(key))
    }
}

fn line_at(source: &str, offset: usize) -> usize {
    source.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
}

fn closest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let scored = candidates
        .map(|candidate| (strsim::normalized_damerau_levenshtein(&word.to_lowercase(), candidate), candidate));
    scored.filter(|(score, _)| *score > 0.7).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}

/// Rewords serde's complaint for an operator, and drops the value that it quotes.
fn plain(message: &str) -> String {
    let Some((_, expected)) = message.rsplit_once(", expected ") else { return message.to_owned() };
    let advice = match expected {
        "a boolean" => "true or false, without quotes",
        "a string" => "a text in quotes",
        "a sequence" => r#"a list in brackets, such as ["a", "b"]"#,
        "usize" | "u32" | "u64" => "a whole number that is not negative, without quotes",
        "f64" | "i64" => "a number, without quotes",
        other => other,
    };
    format!("write {advice}")
}

/// Replaces `${NAME}` in every text. `$${` stands for a literal `${`.
fn expand_environment(value: &mut DeValue<'_>) -> std::result::Result<(), String> {
    match value {
        DeValue::Array(items) => items.iter_mut().try_for_each(|item| expand_environment(item.get_mut())),
        DeValue::Table(table) => table.iter_mut().try_for_each(|(_, item)| expand_environment(item.get_mut())),
        DeValue::String(text) => {
            let mut expanded = String::new();
            let mut rest: &str = text;
            while let Some((before, after)) = rest.split_once("${") {
                expanded.push_str(before);
                rest = after;
                if before.ends_with('$') {
                    expanded.push('{');
                    continue;
                }
                let (name, after) =
                    after.split_once('}').ok_or("a `${` is not closed; write `$${` for those two characters")?;
                expanded += &std::env::var(name).map_err(|_| format!("the environment variable {name} is not set"))?;
                rest = after;
            }
            *text = (expanded + rest).into();
            Ok(())
        }
        _ => Ok(()),
    }
}
