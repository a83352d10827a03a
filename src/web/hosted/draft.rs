//! One filling-in of a form as a page carries it: its key, its controls and its hidden fields.

use std::borrow::Cow;

use http::request::Parts;
use indexmap::IndexMap;
use uuid::Uuid;

use super::address::{self, POSTED_FROM};
use super::control::{Control, USUAL};
use crate::form::{FieldType, Form, Key, Posted, is_context};
use crate::language::Language;
use crate::web::App;
use crate::web::post::Post;

/// Followed by a field's name, it carries the names of the files that are still to be attached again.
const LOST_FILES: &str = "_onceform_files:";

/// Leaves room for our own fields among those that don't count toward a form's limit.
const MAX_UTM_VALUES: usize = 16;

pub struct Draft<'a> {
    pub key: String,
    pub hidden: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub controls: Vec<Control<'a>>,
    /// No page can hand a file back to the browser.
    pub lost_files: Vec<&'a str>,
}

impl<'a> Draft<'a> {
    pub fn blank(app: &App, form: &'a Form, request: &'a Parts, user: Option<String>, language: Language) -> Self {
        let mut draft = Self::new(new_key(), user, language);
        let path = request.uri.path_and_query().map_or("", |path| path.as_str());
        draft.hide("_page", address::absolute(app, request, path));
        draft
            .hidden
            .extend(address::parameters(request).filter(|(name, _)| name.starts_with("utm_")).take(MAX_UTM_VALUES));
        for field in &form.fields {
            draft.add(Control::declared(form, field, field.value.as_deref().into_iter().collect(), language));
        }
        if form.fields.is_empty() {
            USUAL.into_iter().for_each(|(name, _)| draft.add(Control::undeclared(name, Vec::new(), language)));
        }
        draft
    }

    /// Gives back what was posted, under the same key if that is usable. `recalls_files` keeps asking for
    /// the files that an earlier page asked for.
    pub fn returned(app: &App, post: &'a Post, recalls_files: bool) -> Self {
        let Post { form, posted, language, .. } = post;
        let key = post.key().and_then(|text| Key::parse(&text)).filter(|key| key.has_format(form.key_format));
        let signed_in = post.sender.as_ref().ok().and_then(|sender| sender.user.as_deref());
        let user = signed_in.or(posted.first("_user")).map(str::to_owned);
        let mut draft = Self::new(key.map_or_else(new_key, |key| key.as_str().to_owned()), user, *language);

        if let Some(next) = address::next(app, post) {
            draft.hide(POSTED_FROM, next.origin().ascii_serialization());
            draft.hide("_next", String::from(next));
        }
        let honeypot = form.filled_honeypot(posted);
        for (name, texts) in posted.iter().filter(|(name, _)| is_context(name) || honeypot == Some(name)) {
            texts.iter().for_each(|text| draft.hide(name, text));
        }

        let mut files = files_by_field(posted, recalls_files);
        draft.lost_files = files.values().flatten().copied().collect();
        draft.lost_files.extend(posted.dropped_files.iter().map(String::as_str));
        for (field, names) in &files {
            names.iter().for_each(|name| draft.hide(format!("{LOST_FILES}{field}"), *name));
        }
        for field in &form.fields {
            let mut values = texts_of(posted, &field.name);
            if field.kind == FieldType::File {
                values.extend(files.shift_remove(field.name.as_str()).unwrap_or_default());
            }
            draft.add(Control::declared(form, field, values, *language));
        }
        draft.add_undeclared_texts(app, post);
        if form.fields.is_empty() {
            if files.is_empty() && !posted.dropped_files.is_empty() {
                files.insert("attachment", Vec::new());
            }
            files.into_iter().for_each(|(field, names)| draft.add(Control::undeclared_files(field, names)));
        }
        draft
    }

    pub fn renew_key(&mut self) {
        self.key = new_key();
    }

    pub fn enctype(&self) -> &'static str {
        let takes_files = self.controls.iter().any(|control| control.kind == FieldType::File);
        if takes_files { "multipart/form-data" } else { "application/x-www-form-urlencoded" }
    }

    /// Carries a control's values where the visitor doesn't see them.
    pub fn conceal(&mut self, control: &Control<'a>) {
        control.values.iter().for_each(|value| self.hide(control.name, *value));
    }

    fn new(key: String, user: Option<String>, language: Language) -> Self {
        let mut draft = Self { key, hidden: Vec::new(), controls: Vec::new(), lost_files: Vec::new() };
        // Our pages are UTF-8, whatever the form expects from the operator's own.
        draft.hide("_charset_", "utf-8");
        draft.hide("_language", language.code());
        if let Some(user) = user {
            draft.hide("_user", user);
        }
        draft
    }

    fn add_undeclared_texts(&mut self, app: &App, post: &'a Post) {
        let Post { form, posted, language, .. } = post;
        let names = posted.iter().map(|(name, _)| name);
        let mut names: Vec<_> = names.filter(|name| form.is_content(name) && form.field(name).is_none()).collect();
        // A field that was left empty is not posted, but our own page should not shrink for that.
        let usual = USUAL.map(|(name, _)| name);
        let is_from_our_page = app.is_own_origin(&post.request) && names.iter().all(|name| usual.contains(name));
        if form.fields.is_empty() && (names.is_empty() || is_from_our_page) {
            names = usual.to_vec();
        }
        for name in names {
            let control = Control::undeclared(name, texts_of(posted, name), *language);
            if form.keeps_undeclared_fields() { self.add(control) } else { self.conceal(&control) }
        }
    }

    fn add(&mut self, control: Control<'a>) {
        if control.kind == FieldType::Hidden {
            self.conceal(&control);
        } else {
            self.controls.push(Control { id: format!("field-{}", self.controls.len() + 1), ..control });
        }
    }

    fn hide(&mut self, name: impl Into<Cow<'a, str>>, value: impl Into<Cow<'a, str>>) {
        self.hidden.push((name.into(), value.into()));
    }
}

fn new_key() -> String {
    Uuid::new_v4().to_string()
}

fn texts_of<'a>(posted: &'a Posted, name: &str) -> Vec<&'a str> {
    posted.all(name).iter().map(String::as_str).collect()
}

fn files_by_field(posted: &Posted, recalls_files: bool) -> IndexMap<&str, Vec<&str>> {
    let mut files = IndexMap::<_, Vec<_>>::new();
    for file in posted.uploads.iter().map(|upload| &upload.attachment) {
        files.entry(file.field.as_str()).or_default().push(file.name.as_str());
    }
    for (name, _) in posted.iter().filter(|_| recalls_files) {
        if let Some(field) = name.strip_prefix(LOST_FILES) {
            files.entry(field).or_insert_with(|| texts_of(posted, name));
        }
    }
    files
}
