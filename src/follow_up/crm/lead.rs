//! What goes into a CRM: the contact details, a title, the whole text, and the operator's own mapping.

use indexmap::IndexMap;
use serde_json::{Map, Value};

use crate::config::{self, Section};
use crate::follow_up::Step;
use crate::follow_up::summary::{Summary, one_line, paragraphs, shortened};
use crate::follow_up::template::{Format, Template};
use crate::form::{FieldType, Form, is_context, is_email_address};
use crate::language::Wording;

/// The CRMs refuse or cut a one-line field of more than 255.
const LONGEST_LINE: usize = 250;
/// HubSpot and Bitrix24 keep 64 KiB in a text field, and a character takes up to three bytes.
const LONGEST_TEXT: usize = 20_000;

pub struct Lead<'a> {
    pub reference: &'a str,
    pub title: String,
    pub name: Option<String>,
    pub phone: Option<String>,
    pub email: Option<String>,
    /// Every field, the receipt and the link, so that nothing depends on the mapping.
    pub details: String,
    /// By the CRM's names for its fields.
    pub mapped: Map<String, Value>,
    pub summary: &'a Summary<'a>,
}

pub struct Mapping {
    contact: ContactFields,
    title: Option<Template>,
    sources: Vec<(String, Source)>,
}

/// Unset, each is found by its usual name or its type.
#[derive(Default)]
struct ContactFields {
    name: Option<String>,
    phone: Option<String>,
    email: Option<String>,
}

enum Source {
    Field(String),
    Template(Box<Template>),
    Constant(Value),
}

pub fn any_name(_: &str) -> Result<(), &'static str> {
    Ok(())
}

impl Mapping {
    pub fn read(
        section: &mut Section,
        form: &Form,
        check_name: fn(&str) -> Result<(), &'static str>,
    ) -> config::Result<Self> {
        let field = |name: String| if is_context(&name) { Ok(name) } else { form.check_name(&name).map(|()| name) };
        let contact = section.table("contact", |table| {
            Ok(ContactFields {
                name: table.parsed("name", field)?,
                phone: table.parsed("phone", field)?,
                email: table.parsed("email", field)?,
            })
        })?;
        let fields = section.parsed("fields", |fields: IndexMap<String, String>| {
            let sources = fields.into_iter().map(|(theirs, ours)| {
                check_name(&theirs)?;
                Ok((theirs, Source::Field(field(ours)?)))
            });
            sources.collect::<Result<Vec<_>, String>>()
        })?;
        let values = section.parsed("values", |values: IndexMap<String, Value>| {
            let sources = values.into_iter().map(|(theirs, value)| {
                check_name(&theirs)?;
                let Value::String(text) = value else { return Ok((theirs, Source::Constant(value))) };
                let template = Template::new("values", &Wording::Same(text), Format::Text, form)?;
                Ok((theirs, Source::Template(template.into())))
            });
            sources.collect::<Result<Vec<_>, String>>()
        })?;
        Ok(Self {
            contact: contact.unwrap_or_default(),
            title: Template::read(section, "title", Format::Text, form)?,
            sources: fields.into_iter().chain(values).flatten().collect(),
        })
    }

    pub fn lead<'a>(&self, reference: &'a str, summary: &'a Summary<'a>) -> Step<Lead<'a>> {
        let line = |text: String| shortened(&one_line(&text), LONGEST_LINE);
        let detail = |chosen: &Option<String>, usual, kind| match chosen {
            Some(field) => summary.value(field).map(line),
            None => summary.value_like(usual, kind).map(line),
        };
        let name = detail(&self.contact.name, "name", None);
        let title = match &self.title {
            Some(title) => title.render(summary)?,
            None => [Some(summary.title()), name.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(": "),
        };
        let mut mapped = Map::new();
        for (theirs, source) in &self.sources {
            let value = match source {
                Source::Field(ours) => summary.value(ours).map(Value::from),
                Source::Template(template) => {
                    Some(template.render(summary)?).filter(|it| !it.is_empty()).map(Value::from)
                }
                Source::Constant(value) => Some(value.clone()),
            };
            mapped.extend(value.map(|value| (theirs.clone(), value)));
        }
        Ok(Lead {
            title: line(format!("{} {title}", summary.test_tag())),
            phone: detail(&self.contact.phone, "phone", Some(FieldType::Tel)),
            // A CRM would refuse the whole lead for it; it is still in the details.
            email: detail(&self.contact.email, "email", Some(FieldType::Email)).filter(|it| is_email_address(it)),
            details: paragraphs([shortened(&summary.details(), LONGEST_TEXT), summary.footer()]),
            reference,
            name,
            mapped,
            summary,
        })
    }
}
