//! A form's rules as the hosted page's script reads them, to tell of a mistake before anything is sent.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::Serialize;

use super::showing;
use crate::form::{Bound, Choice, Field, FieldType, Form, pattern_message};
use crate::language::{Language, Voice};

/// `Rules` in js/src/hosted/fields/rules.ts.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Rules<'a> {
    name: &'a str,
    #[serde(rename = "type")]
    kind: FieldType,
    /// By their names. A rule that the field does not have has no message.
    messages: IndexMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_length: Option<usize>,
    /// Each with its message.
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<[String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<[String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<[String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    same_as: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    options: Vec<&'a str>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    show_if: IndexMap<&'a str, Vec<String>>,
}

/// They are written once, unless a limit moves with the day.
pub fn as_json<'a>(form: &'a Form, language: Language) -> Cow<'a, str> {
    let mut limits = form.fields.iter().flat_map(|field| [&field.min, &field.max]);
    if limits.any(|limit| matches!(limit, Some(Bound::FromToday(_)))) {
        return write(form, form.voice(language)).into();
    }
    form.page.rules_as_json[language as usize].get_or_init(|| write(form, form.voice(language))).into()
}

fn write(form: &Form, voice: Voice<'_>) -> String {
    let rules: Vec<_> = form.fields.iter().map(|field| of_field(form, field, voice)).collect();
    serde_json::to_string(&rules).expect("texts, lists and maps with text keys always serialise")
}

fn of_field<'a>(form: &Form, field: &'a Field, voice: Voice<'_>) -> Rules<'a> {
    let [min, max] = form.range(field).map(|end| end.map(|(limit, problem)| [limit, problem.message.text(voice)]));
    let messages = form.messages(field, voice.language).into_iter();
    Rules {
        name: &field.name,
        kind: field.kind,
        messages: messages.map(|it| (it.id().trim_start_matches("field-").to_owned(), it.text(voice))).collect(),
        min_length: field.min_length,
        max_length: field.max_length,
        min,
        max,
        pattern: field
            .pattern
            .as_ref()
            .map(|it| [it.for_browsers.clone(), pattern_message(field, voice.language).text(voice)]),
        same_as: field.same_as.as_deref(),
        options: field.options.iter().map(Choice::value).collect(),
        show_if: showing::for_script(form, &field.show_if),
    }
}
