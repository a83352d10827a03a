//! A submission's fields in the words that people see on the form.

use super::{Fields, Form, Value};
use crate::language::Language;

pub struct Labelled<'a> {
    pub label: &'a str,
    pub value: String,
}

impl Form {
    pub fn labelled<'a>(&'a self, fields: &'a Fields, language: Language) -> Vec<Labelled<'a>> {
        let labelled = fields.iter().map(|(name, value)| Labelled {
            label: self.label(name, language),
            value: self.worded(name, value, language),
        });
        labelled.filter(|field| !field.value.is_empty()).collect()
    }

    fn worded(&self, name: &str, value: &Value, language: Language) -> String {
        let field = self.field(name);
        let words = value.texts().iter().map(|text| match field.and_then(|field| field.choice(text)) {
            Some(choice) => choice.label(language),
            None => text,
        });
        words.collect::<Vec<_>>().join(", ")
    }
}
