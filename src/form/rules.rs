//! Judges content by a form's rules, and names every field that breaks one.

use std::cmp::Ordering;
use std::fmt;

use jiff::Timestamp;

use super::kinds::{Bound, Problem, Setting};
use super::{Attachment, Content, Field, FieldType, Form, Pool, SUBJECT, Value};
use crate::language::{Language, Message};

/// One invalid field. It displays as the message that an English visitor would read.
#[derive(Clone, Debug)]
pub struct FieldError {
    field: String,
    code: &'static str,
    pub(crate) message: Message,
}

impl FieldError {
    /// The field's name; empty when the error is about the whole form.
    pub fn field(&self) -> &str {
        &self.field
    }

    /// The stable code that the HTTP API gives, such as `required` or `too_long`.
    pub fn code(&self) -> &str {
        self.code
    }

    pub(crate) fn files_missing(field: &str, names: &[&str]) -> Self {
        Self::new(field, "file_missing").with("names", names.join(", "))
    }

    /// For a pool of one field that has no room.
    pub(crate) fn no_place(form: &Form, pool: &Pool, language: Language) -> Option<Self> {
        let name = pool.field()?;
        Some(match form.field(name).and_then(|field| field.choice(&pool.value)) {
            Some(choice) if !pool.is_one_per() => Self::new(name, "option_full").with("option", choice.label(language)),
            _ => Self::new(name, "already_used"),
        })
    }

    fn new(field: &str, code: &'static str) -> Self {
        Self::of(field, Problem::new(code))
    }

    fn of(field: &str, Problem { code, message }: Problem) -> Self {
        Self { field: field.to_owned(), code, message }
    }

    fn with(self, name: &'static str, text: impl ToString) -> Self {
        Self { message: self.message.with(name, text), ..self }
    }
}

impl fmt::Display for FieldError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message.text(Language::En))
    }
}

impl Form {
    /// At most one error for each field. `language` is that of the labels which messages quote.
    pub fn errors(&self, content: &Content, language: Language) -> Vec<FieldError> {
        let shown = self.fields.iter().filter(|field| self.shows(field, &content.fields));
        let mut errors: Vec<_> = shown.filter_map(|field| self.error(field, content, language)).collect();

        let is_given = |name: &&String| {
            content.fields.contains_key(*name) || content.attachments.iter().any(|file| file.field == **name)
        };
        let one_of: Vec<_> =
            self.require_one_of.iter().filter(|name| self.shows_named(name, &content.fields)).collect();
        if let Some(first) = one_of.first()
            && !one_of.iter().any(is_given)
        {
            let labels: Vec<_> = one_of.iter().map(|name| self.label(name, language)).collect();
            errors.push(FieldError::new(first, "one_of_required").with("labels", labels.join(" / ")));
        }

        // A file is refused rather than ignored: its sender would believe that it had arrived.
        for file in content.attachments.iter().filter(|_| !self.fields.is_empty()) {
            if self.field(&file.field).is_none() && !errors.iter().any(|error| error.field == file.field) {
                errors.push(FieldError::new(&file.field, "file_unexpected"));
            }
        }

        if errors.is_empty() && content.fields.keys().all(|name| name == SUBJECT) && content.attachments.is_empty() {
            errors.push(FieldError::new("", "empty"));
        }
        errors
    }

    /// Whether this file can be part of a submission, whatever else comes with it.
    pub fn takes(&self, file: &Attachment) -> bool {
        let field = self.field(&file.field);
        self.fields.is_empty() || field.is_some_and(|field| field.kind == FieldType::File && field.accepts(file))
    }

    fn error(&self, field: &Field, content: &Content, language: Language) -> Option<FieldError> {
        let texts = content.fields.get(&field.name).map_or(&[][..], Value::texts);
        let files: Vec<_> = content.attachments.iter().filter(|file| file.field == field.name).collect();
        let problem = match (field.kind == FieldType::File, texts.len(), files.len()) {
            (_, 0, 0) if field.required => Problem::new("required"),
            (true, 1.., _) => Problem::new("file_expected"),
            (false, _, 1..) => Problem::new("file_unexpected"),
            (_, 2.., _) | (_, _, 2..) if !field.multiple => Problem::new("one_value_only"),
            (true, ..) => {
                let refused = files.into_iter().find(|file| !field.accepts(file))?;
                let error = FieldError::new(&field.name, "file_type_refused").with("name", &refused.name);
                return Some(error.with("types", field.accepted_types(self.voice(language))));
            }
            (false, ..) => {
                let unreadable =
                    || content.unreadable.iter().find(|(name, _)| *name == field.name).map(|it| it.1.clone());
                (texts.iter().find_map(|text| length_problem(field, text)))
                    .or_else(unreadable)
                    .or_else(|| texts.iter().find_map(|text| self.value_problem(field, text, language)))
                    .or_else(|| self.repetition_problem(field, content, language))?
            }
        };
        Some(FieldError::of(&field.name, problem))
    }

    fn value_problem(&self, field: &Field, text: &str, language: Language) -> Option<Problem> {
        if !field.options.is_empty() {
            return field.choice(text).is_none().then(|| Problem::new("choice_invalid"));
        }
        let [min, max] = self.range(field);
        let order = |limit: &str| match field.min.as_ref().or(field.max.as_ref())? {
            Bound::Number(_) => text.parse::<f64>().ok()?.partial_cmp(&limit.parse().ok()?),
            _ => Some(text.cmp(limit)),
        };
        let is_unmatched = field.pattern.as_ref().is_some_and(|pattern| !pattern.matches(text));
        (self.has_visitors().then(|| (field.kind.described().doubt)(text)).flatten())
            .or(min.filter(|(limit, _)| order(limit) == Some(Ordering::Less)).map(|(_, problem)| problem))
            .or(max.filter(|(limit, _)| order(limit) == Some(Ordering::Greater)).map(|(_, problem)| problem))
            .or(is_unmatched.then(|| Problem::because("pattern_mismatch", pattern_message(field, language))))
    }

    fn repetition_problem(&self, field: &Field, content: &Content, language: Language) -> Option<Problem> {
        let other = field.same_as.as_ref().filter(|other| self.shows_named(other, &content.fields))?;
        let value = |name: &String| {
            Vec::from_iter(
                content.fields.get(name).into_iter().flat_map(Value::texts).map(|text| self.comparable(other, text)),
            )
        };
        (value(&field.name) != value(other))
            .then(|| Problem::because("not_same", self.same_as_message(other, language)))
    }

    /// The least and the most that a field takes today, each with what is said of a value beyond it.
    pub fn range(&self, field: &Field) -> [Option<(String, Problem)>; 2] {
        let end = |side: usize, bound: &Option<Bound>| {
            let limit = match bound.as_ref()? {
                Bound::Number(number) => number.to_string(),
                Bound::Fixed(text) => text.clone(),
                Bound::FromToday(span) => {
                    self.time_zone.to_datetime(Timestamp::now()).date().saturating_add(*span).to_string()
                }
            };
            let messages = field.kind.described().settings.iter().find_map(|setting| match setting {
                Setting::Range { messages, .. } => Some(messages),
                _ => None,
            })?;
            let message = match limit.parse() {
                Ok(day) if field.kind == FieldType::Date => Message::new(messages[side]).with_day("limit", day),
                _ => Message::new(messages[side]).with("limit", &limit),
            };
            Some((limit, Problem::because(["below_min", "above_max"][side], message)))
        };
        [end(0, &field.min), end(1, &field.max)]
    }

    /// All that a browser may have to say of a field's text.
    pub fn messages(&self, field: &Field, language: Language) -> Vec<Message> {
        let mut messages = (field.kind.described().messages)();
        messages.extend(field.required.then(|| Problem::new("required").message));
        messages.extend(field.min_length.map(|limit| length("too_short", limit).message));
        messages.extend(field.max_length.map(|limit| length("too_long", limit).message));
        messages.extend(field.same_as.as_ref().map(|other| self.same_as_message(other, language)));
        messages
    }

    fn same_as_message(&self, other: &str, language: Language) -> Message {
        Message::new("field-not_same").with("label", self.label(other, language))
    }
}

fn length_problem(field: &Field, text: &str) -> Option<Problem> {
    // Counted as a browser's `maxlength` counts.
    let units = text.encode_utf16().count();
    match (field.min_length, field.max_length) {
        (Some(limit), _) if units < limit => Some(length("too_short", limit)),
        (_, Some(limit)) if units > limit => Some(length("too_long", limit)),
        _ => None,
    }
}

fn length(code: &'static str, limit: usize) -> Problem {
    Problem::because(code, Problem::new(code).message.with_count("limit", limit))
}

pub fn pattern_message(field: &Field, language: Language) -> Message {
    match field.pattern.as_ref().and_then(|pattern| pattern.message.as_ref()) {
        Some(own) => Message::new("verbatim").with("text", own.text(language)),
        None => Message::new("field-pattern_mismatch"),
    }
}
