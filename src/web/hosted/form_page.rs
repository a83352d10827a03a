//! The page with the form: blank, turned to another step, or handed back with a refusal.

use std::borrow::Cow;
use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use http::StatusCode;
use http::request::Parts;

use super::browser::Browser;
use super::control::Control;
use super::draft::Draft;
use super::shell::{Shell, Widget};
use super::steps::{self, Part, Step};
use super::{address, rules, words};
use crate::form::{FieldError, FieldType, Form, Pool};
use crate::intake::{Reason, Refusal, check_open, full_pools};
use crate::language::Message;
use crate::web::App;
use crate::web::post::{FormId, Post};

#[derive(Template)]
#[template(path = "visitor/form.html")]
struct FormPage<'a> {
    shell: Shell<'a>,
    form: &'a Form,
    draft: Draft<'a>,
    /// The one that is shown.
    step: usize,
    /// The script takes over only a blank form. Any other already carries its key beside its text.
    is_blank: bool,
    intro: Option<&'a str>,
    notice: Option<String>,
    advice: Option<String>,
    errors: Vec<ListedError>,
    /// `None` where sending from this page could not help.
    button: Option<String>,
    reviews: bool,
    /// Then the button should not invite a press.
    is_likely_repeat: bool,
}

pub enum Turn {
    Next,
    Back,
    /// From the review page.
    ToStart,
}

struct ListedError {
    /// The id of the control that it is about.
    control: Option<String>,
    text: String,
}

pub async fn blank(State(app): State<Arc<App>>, FormId(form): FormId, request: Parts) -> Response {
    // A page could not send to a form with a secret without giving the secret away.
    let form =
        app.form(&form).and_then(|form| if form.secret.is_none() { Ok(form) } else { Err(Reason::FormUnknown.into()) });
    let shell = Shell::new(&app, form.as_deref().ok(), &request);
    let opening = async {
        let form = form.as_deref().map_err(Clone::clone)?;
        let (user, full) = (app.admit(form, &request).await?, full_pools(&app.store, form).await);
        let no_room = full.contains(&Pool::of_form()).then(|| Reason::FormFull.into());
        match check_open(form, shell.language).err().or(no_room) {
            // Whoever has been here may have sent it in time, and needs the form to get the receipt.
            Some(refusal) if !Browser::of(&request).is_known => Err(refusal),
            refusal => Ok((form, user, full, refusal)),
        }
    };
    match opening.await {
        Ok((form, user, full, refusal)) => {
            let start = address::starting_values(form, &request);
            let draft = Draft::blank(&app, form, &request, &start, user, shell.language);
            let notice = refusal.as_ref().map(|refusal| refusal.message(shell.voice()));
            let status = refusal.map_or(StatusCode::OK, |refusal| refusal.reason().status());
            FormPage { is_blank: true, notice, ..FormPage::new(shell, form, draft, &full) }.respond(status)
        }
        Err(refusal) => {
            let message = match refusal.reason() {
                Reason::SignInRequired => shell.text("sign-in"),
                Reason::Unavailable => shell.text("cannot-open"),
                _ => refusal.message(shell.voice()),
            };
            shell.notice(refusal.reason().status(), message)
        }
    }
}

/// The blank page as an editor sees it: open, and with every place free.
pub fn previewed(app: &App, shell: Shell<'_>, form: &Form, request: &Parts) -> Response {
    let start = address::starting_values(form, request);
    let draft = Draft::blank(app, form, request, &start, None, shell.language);
    FormPage { is_blank: true, ..FormPage::new(shell, form, draft, &[]) }.respond(StatusCode::OK)
}

/// Passes over a step that conditions leave empty, unless it is the first or the last.
pub async fn turned(app: &App, post: &Post, turn: Turn) -> Response {
    let full = full_pools(&app.store, &post.form).await;
    let mut page = FormPage::new(Shell::answering(app, post), &post.form, Draft::returned(app, post), &full);
    let (steps, from) = (page.steps(), steps::pressed_on(post));
    let is_needed = |step: &usize| steps[*step].shows_anything();
    page.step = match turn {
        Turn::Next => (from + 1..steps.len()).find(is_needed).unwrap_or(post.form.page.last_step()),
        Turn::Back => (0..from).rfind(is_needed).unwrap_or(0),
        Turn::ToStart => 0,
    };
    page.respond(StatusCode::OK)
}

pub async fn refused(app: &App, post: &Post, refusal: &Refusal) -> Response {
    let shell = Shell::answering(app, post);
    // In an outage, the visitor would wait for the database once more.
    let full = if refusal.field_errors().is_empty() { Vec::new() } else { full_pools(&app.store, &post.form).await };
    let mut page = FormPage::new(shell, &post.form, Draft::returned(app, post), &full);
    page.notice = Some(words::refusal(refusal, shell.voice()));
    // Another review would only cost the visitor their files once more.
    page.reviews &= address::parameter(&post.request, "step").as_deref() != Some("send");
    refusal.field_errors().iter().for_each(|error| page.mark(error));
    let first_mistake = page.draft.controls.iter().filter(|control| control.error.is_some()).map(|it| it.step).min();
    page.step = first_mistake.unwrap_or_else(|| steps::pressed_on(post));

    match refusal.reason() {
        Reason::KeyReused | Reason::SubmissionErased => {
            page.draft.become_new(&post.posted);
            page.is_likely_repeat = refusal.has_cause();
            page.offer("button-send-as-new");
        }
        Reason::KeyMissing | Reason::KeyInvalid => page.notice = Some(shell.text("key-renewed")),
        // Only a post that had a key can be promised not to arrive twice.
        Reason::Unavailable if post.key().is_some() => {
            page.notice = Some(shell.text("unconfirmed"));
            page.offer("button-resend");
        }
        Reason::Unavailable | Reason::RateLimited | Reason::ChallengeFailed | Reason::SignInRequired => {
            page.offer("button-resend");
        }
        Reason::TooLarge if !post.posted.dropped_files.is_empty() => {}
        Reason::TooLarge | Reason::TooSlow | Reason::BodyInvalid | Reason::MediaTypeUnsupported => {
            page.advice = Some(shell.text("partly-read"));
        }
        // A button here would carry a refused site's post past the check.
        Reason::OriginRefused | Reason::FormClosed | Reason::FormFull => page.button = None,
        Reason::FieldsInvalid | Reason::SecretInvalid | Reason::FormUnknown => {}
    }
    page.respond(refusal.reason().status())
}

impl<'a> FormPage<'a> {
    fn new(shell: Shell<'a>, form: &'a Form, mut draft: Draft<'a>, full: &[Pool]) -> Self {
        for control in draft.controls.iter_mut().filter(|_| !full.is_empty()) {
            let name = control.name;
            control.mark_full(|value| full.contains(&Pool::of_option(name, value)), shell.voice());
        }
        Self {
            shell,
            form,
            draft,
            step: 0,
            is_blank: false,
            intro: form.page.intro.as_ref().map(|intro| intro.text(shell.language)),
            notice: None,
            advice: None,
            errors: Vec::new(),
            button: form.secret.is_none().then(|| shell.submit_label()),
            reviews: form.page.review,
            is_likely_repeat: false,
        }
    }

    fn respond(&self, status: StatusCode) -> Response {
        (self.draft.browser.cookies(self.shell.path()), self.shell.respond(status, self)).into_response()
    }

    fn steps(&self) -> Vec<Step<'_>> {
        steps::of(self.form, &self.draft, self.shell.voice())
    }

    fn is_on_last_step(&self) -> bool {
        self.step == self.form.page.last_step()
    }

    /// Files are asked for on the last step.
    fn asks_for_files(&self) -> bool {
        self.is_on_last_step() && !self.draft.lost_files.is_empty()
    }

    fn rules(&self) -> Cow<'a, str> {
        rules::as_json(self.form, self.shell.language)
    }

    /// Renames the button, which then sends at once: the content has had its review.
    fn offer(&mut self, label: &str) {
        self.button = self.button.as_ref().map(|_| self.shell.text(label));
        self.reviews = false;
    }

    fn mark(&mut self, error: &FieldError) {
        // An error about the whole form is the notice itself.
        if error.field().is_empty() {
            return;
        }
        let voice = self.shell.voice();
        let text = error.message.text(voice);
        let labelled = Message::new("page-labelled")
            .with("label", self.form.label(error.field(), voice.language))
            .with("text", &text);
        let control = self.draft.controls.iter_mut().find(|control| control.name == error.field());
        let control = control.map(|control: &mut Control| {
            control.error = Some(text);
            control.id.clone()
        });
        self.errors.push(ListedError { control, text: labelled.text(voice) });
    }
}
