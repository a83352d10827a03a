//! A `[forms.ID]` table.

use std::time::Duration;

use encoding_rs::Encoding;
use serde::Deserialize;

use super::{FollowUps, Result, Section, field, page, values};
use crate::form::{Captcha, Form, Rate, SharedSecret, Source};

const DEFAULT_RATE: Rate = Rate { most: 30, period: Duration::from_secs(60) };

pub fn read(id: &str, section: &mut Section, has_identity: bool, follow_ups: &mut FollowUps) -> Result<Form> {
    let source: Option<Source> = section.optional("source")?;
    let mut ignore_fields: Vec<String> = section.or_default("ignore_fields")?;
    ignore_fields.extend(source.map(|source| source.cookies_field().to_owned()));

    let mut form = Form {
        id: id.to_owned(),
        page: page::read(section)?,
        language: section.optional("language")?,
        closed: section.or_default("closed")?,
        retain: section.parsed("retain", values::duration)?,
        fields: section.listed_tables("fields", field::read)?,
        require_one_of: section.or_default("require_one_of")?,
        extra_fields: section.or_default("extra_fields")?,
        ignore_fields,
        charset: section.parsed("charset", charset)?,
        source,
        key_format: section.or_default("key_format")?,
        key_field: section.optional("key_field")?.or(source.map(|source| source.key_field().to_owned())),
        without_key: section.or_default("without_key")?,
        sign_in: section.or_default("sign_in")?,
        allowed_origins: section.parsed("allowed_origins", values::each(values::origin))?,
        redirect: section.parsed("redirect", values::web_url)?,
        secret: shared_secret(section)?,
        rate_limit: section.parsed("rate_limit", values::rate)?.unwrap_or(Some(DEFAULT_RATE)),
        honeypot: section.optional("honeypot")?,
        captcha: section.table("captcha", captcha)?,
        triggers: Vec::new(),
    };
    if form.sign_in && !has_identity {
        return Err(section.error("sign_in", "add an [identity] table that says how to tell who is signed in"));
    }
    if form.secret.is_some() && form.captcha.is_some() {
        return Err(section.error("captcha", "a form with a `secret` takes posts from servers, which cannot solve one"));
    }
    check_field_names(&form, section)?;
    form.triggers = follow_ups.read_form(&form, section)?;
    Ok(form)
}

fn check_field_names(form: &Form, section: &Section) -> Result<()> {
    for (position, field) in form.fields.iter().enumerate() {
        let name = &field.name;
        if form.fields[..position].iter().any(|earlier| earlier.name == *name) {
            return Err(section.error("fields", format!("`{name}` is declared twice")));
        }
        if !form.is_content(name) {
            return Err(section
                .error("fields", format!("`{name}` has a special meaning and is never content; rename or remove it")));
        }
    }
    match form.require_one_of.iter().find(|name| form.field(name).is_none()) {
        Some(name) => Err(section.error("require_one_of", format!("`{name}` is not one of the form's `fields`"))),
        None => Ok(()),
    }
}

fn shared_secret(section: &mut Section) -> Result<Option<SharedSecret>> {
    match (section.parsed("secret", values::secret)?, section.optional::<String>("secret_name")?) {
        (None, Some(_)) => Err(section.missing("secret")),
        (value, name) => Ok(value.map(|value| SharedSecret { name: name.unwrap_or("onceform-secret".into()), value })),
    }
}

fn captcha(section: &mut Section) -> Result<Captcha> {
    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Kind {
        Altcha,
        Turnstile,
    }
    Ok(match section.required("type")? {
        Kind::Altcha => Captcha::Altcha { cost: section.optional("cost")?.map_or(5000, std::num::NonZeroU32::get) },
        Kind::Turnstile => Captcha::Turnstile {
            site_key: section.required("site_key")?,
            secret: section.required_parsed("secret", values::secret)?,
            base_url: section.url_or("base_url", "https://challenges.cloudflare.com")?,
        },
    })
}

fn charset(label: String) -> std::result::Result<&'static Encoding, &'static str> {
    let encoding = Encoding::for_label_no_replacement(label.as_bytes());
    encoding.ok_or(r#"write a WHATWG label, such as "shift_jis", "euc-jp" or "windows-1251""#)
}
