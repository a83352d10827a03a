//! The `[forms.ID.follow_ups.NAME]` tables.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;

use super::{Result, Section, values};
use crate::follow_up::{FollowUp, Service};
use crate::form::{ExtraFields, Form, Trigger, normalise};
use crate::outbox::DEFAULT_PAUSES;

/// The follow-ups of all forms.
pub struct FollowUps {
    pub all: Vec<Arc<FollowUp>>,
}

impl FollowUps {
    /// Reads the top-level tables that follow-ups share.
    pub(super) fn read(_top: &mut Section) -> Result<Self> {
        Ok(Self { all: Vec::new() })
    }

    /// Reads one form's follow-ups, and gives back when each applies.
    pub(super) fn read_form(&mut self, form: &Form, section: &mut Section) -> Result<Vec<Trigger>> {
        section.named_tables("follow_ups", |name, section| {
            self.all.push(Arc::new(FollowUp {
                form: form.id.clone(),
                name: name.to_owned(),
                service: Service::read(section)?,
                pauses: section.parsed("retry", values::each(values::duration))?.unwrap_or(DEFAULT_PAUSES.to_vec()),
            }));
            let when = section.parsed("when", |when| condition(form, when))?.unwrap_or_default();
            Ok(Trigger { follow_up: name.to_owned(), when })
        })
    }

    /// Checks what can be checked only once every form is read.
    pub(super) fn check(&mut self, _top: &mut Section) -> Result<()> {
        Ok(())
    }

    pub fn find(&self, form: &str, name: &str) -> Option<&Arc<FollowUp>> {
        self.all.iter().find(|follow_up| follow_up.form == form && follow_up.name == name)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = r#"write when = { field = "value" } or when = { field = ["one", "another"] }"#)]
enum Wanted {
    One(String),
    AnyOf(Vec<String>),
}

/// A condition that can never hold would lose its follow-ups in silence, so it is refused.
fn condition(
    form: &Form,
    when: IndexMap<String, Wanted>,
) -> std::result::Result<IndexMap<String, Vec<String>>, String> {
    let checked = when.into_iter().map(|(name, wanted)| {
        let wanted: Vec<_> = match wanted {
            Wanted::One(value) => vec![normalise(&value)],
            Wanted::AnyOf(values) => values.iter().map(|value| normalise(value)).collect(),
        };
        let takes_any_field = form.fields.is_empty() || form.extra_fields == ExtraFields::Keep;
        match form.field(&name) {
            None if !takes_any_field || !form.is_content(&name) => Err(format!("the form has no field `{name}`")),
            Some(field) if !field.options.is_empty() => {
                match wanted.iter().find(|value| !value.is_empty() && field.choice(value).is_none()) {
                    Some(value) => Err(format!("`{value}` is not among the options of `{name}`")),
                    None => Ok((name, wanted)),
                }
            }
            _ => Ok((name, wanted)),
        }
    });
    checked.collect()
}
