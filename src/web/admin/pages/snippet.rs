//! The HTML that puts a form on another site.

use askama::Template;

use crate::form::{FieldType, Form};
use crate::language::Language;
use crate::web::hosted::control::{Control, USUAL};

#[derive(Template)]
#[template(path = "inbox/snippet.html")]
struct Snippet<'a> {
    form: &'a Form,
    home: &'a str,
    language: Language,
    controls: Vec<Control<'a>>,
    button: String,
}

pub fn of(form: &Form, home: &str, language: Language) -> String {
    let controls = match &form.fields[..] {
        [] => USUAL.map(|(name, _)| Control::undeclared(name, Vec::new(), language)).into(),
        fields => fields
            .iter()
            .map(|field| Control::declared(form, field, Vec::from_iter(field.value.as_deref()), language))
            .collect(),
    };
    let button = form
        .page
        .submit_label
        .as_ref()
        .map_or_else(|| language.text("page-button-send"), |label| label.text(language).into());
    Snippet { form, home, language, controls, button }.to_string()
}
